import { joinPath, parentOf } from '../../guard/paths.js';
import { countEach } from '../../support/collections.js';
import { NodeSearchError } from '../../support/errors.js';
import type { IndexRules } from '../folder-index.js';

/** The files that a walk found. */
export class WalkedFiles {
  /** For each inner path, whether listings show it. */
  readonly all = new Map<string, boolean>();
  /** Only these count against the limit: the others are known by name alone, so that links reach them. */
  listedCount = 0;

  add(path: string, isListed: boolean): void {
    const { size } = this.all;
    this.all.set(path, isListed);
    if (isListed && this.all.size > size) this.listedCount++;
  }

  get listed(): string[] {
    return [...this.all].flatMap(([path, isListed]) => (isListed ? path : []));
  }
}

/** `listed` are the inner paths that were counted. */
export function tooManyFiles({ top, maxFiles }: IndexRules, listed: readonly string[]): NodeSearchError {
  const { folder, count } = fullestFolder(listed);
  const [limit, there] = [maxFiles, count].map((number) => number.toLocaleString('en'));
  const where = folder === '' ? '' : `, at least ${there} of them in ${joinPath(top, folder)}`;
  const repair = 'Choose a smaller folder, or set excluded_folders or excluded_patterns.';
  return new NodeSearchError('too_large', `${top} holds more than the limit of ${limit} files${where}. ${repair}`);
}

/** The deepest folder that holds most of the files, or else the fullest one at the top. Empty if there is no folder. */
function fullestFolder(paths: readonly string[]): { folder: string; count: number } {
  const direct = countEach(paths.map(parentOf));
  const totals = new Map<string, number>();
  for (const [folder, count] of direct) {
    for (let at = folder; at !== ''; at = parentOf(at)) totals.set(at, (totals.get(at) ?? 0) + count);
  }
  const folders = [...totals].map(([folder, count]) => ({ folder, count }));
  folders.sort((a, b) => b.count - a.count || a.folder.length - b.folder.length);
  const fullest = folders.findLast(({ count }) => count > paths.length / 2) ?? folders[0];
  return fullest && fullest.count >= (direct.get('') ?? 0) ? fullest : { folder: '', count: paths.length };
}
