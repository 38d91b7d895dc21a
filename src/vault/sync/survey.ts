import type { Stamp } from '../../core/file-reader.js';
import { joinPath } from '../../guard/paths.js';
import type { VaultRules } from '../rules.js';
import { type Caller, Pacer } from './pacer.js';
import { lstatOrUndefined } from './stamps.js';
import { type Found, Tree } from './tree.js';
import { Watcher } from './watcher.js';

/** The folders and files on the disk. It needs no index, so it is taken while another thread reads the snapshot. */
export interface Survey {
  readonly watcher: Watcher;
  readonly tree: Tree;
  readonly startedAt: number;
  readonly found: Found;
  /** Of the file at this place in `found`. */
  stampAt(index: number): Stamp;
}

export async function takeSurvey(rules: VaultRules, caller: Caller): Promise<Survey> {
  const startedAt = Date.now();
  const watcher = new Watcher(rules.top, rules.maxWatchers);
  const tree = new Tree(rules, watcher);
  const pacer = new Pacer(caller);
  const found: Found = new Map();
  try {
    await tree.scan('', found, pacer);
    // Flat, so that the garbage collector has nothing to copy. A file that has vanished keeps zeros, which match no stamp.
    const [sizes, mtimes, ctimes] = [
      new Float64Array(found.size),
      new Float64Array(found.size),
      new Float64Array(found.size),
    ];
    let index = 0;
    for (const path of found.keys()) {
      const stats = lstatOrUndefined(joinPath(rules.top, path));
      if (stats) {
        sizes[index] = stats.size;
        mtimes[index] = stats.mtimeMs;
        ctimes[index] = stats.ctimeMs;
      }
      if (++index % 256 === 0 && pacer.isDue) await pacer.pause();
    }
    const stampAt = (at: number) => ({ size: sizes[at] ?? 0, mtimeMs: mtimes[at] ?? 0, ctimeMs: ctimes[at] ?? 0 });
    return { watcher, tree, startedAt, found, stampAt };
  } catch (error) {
    watcher.close();
    throw error;
  }
}
