import { posix } from 'node:path';
import type { Stamp } from '../../core/file-reader.js';
import { realPathFinder } from '../../guard/real-path.js';
import { isSameStamp, lstatOrUndefined, racyFlag } from './stamps.js';

/** Tells whether any of many paths may have come or gone, by the times of the few folders that would hold them. */
export class FolderStamps {
  private readonly stamps = new Map<string, Stamp>();
  private readonly seen = new Set<string>();
  private readonly detours = new Map<string, string>();
  private isRacy = false;

  /** Takes the stamp of the nearest folder above a real path that exists. */
  addFolderOf(real: string): void {
    for (let folder = posix.dirname(real); !this.seen.has(folder); folder = posix.dirname(folder)) {
      this.seen.add(folder);
      // On Windows, `C:` alone is the drive's current folder.
      const stats = lstatOrUndefined(`${folder}/`);
      if (!stats) continue;
      this.stamps.set(`${folder}/`, { size: stats.size, mtimeMs: stats.mtimeMs, ctimeMs: stats.ctimeMs });
      this.isRacy ||= racyFlag(stats) !== 0;
      return;
    }
  }

  /** Notes a path with a symlink on its way. The symlink can change, or gain a target, while no stamped folder does. */
  addDetour(lexical: string, real: string): void {
    this.detours.set(lexical, real);
  }

  areUnchanged(): boolean {
    const realPathOf = realPathFinder();
    return (
      !this.isRacy &&
      [...this.stamps].every(([folder, stamp]) => isSameStamp(lstatOrUndefined(folder), stamp)) &&
      [...this.detours].every(([lexical, real]) => realPathOf(lexical).real === real)
    );
  }
}
