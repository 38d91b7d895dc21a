import type { FileId } from '../../core/records.js';
import type { Reached } from '../graph/network.js';
import type { Matches } from './match.js';
import type { Territory } from './territory.js';
import type { NodeSearchArguments } from './tool.js';

/** The first `count` of `files` under `order`, which must be total. Most files cost one comparison. */
export function firstInOrder(
  files: Iterable<FileId>,
  count: number,
  order: (a: FileId, b: FileId) => number,
): FileId[] {
  const best: FileId[] = [];
  let bar: FileId | undefined;
  for (const file of count > 0 ? files : []) {
    if (bar !== undefined && order(file, bar) > 0) continue;
    if (best.push(file) < 2 * count) continue;
    best.sort(order).length = count;
    bar = best[count - 1];
  }
  return best.sort(order).slice(0, count);
}

/** Filters give every match the same points, so only the query's decide. */
export function pageOfMatches({ network }: Territory, { files, query }: Matches, args: NodeSearchArguments): FileId[] {
  const order = query
    ? (a: FileId, b: FileId) =>
        query.pointsOf(b) - query.pointsOf(a) || query.relevanceOf(b) - query.relevanceOf(a) || network.byPath(a, b)
    : network.byPath;
  return firstInOrder(files, args.offset + args.limit, order).slice(args.offset);
}

/** Nearest first. A match is never a neighbour: it has its own place, on this page or another. */
export function neighboursOfPage(
  { network, reachable }: Territory,
  matches: Matches,
  page: readonly FileId[],
  { depth, expand }: NodeSearchArguments,
): Reached[] {
  if (depth === 0) return [];
  const isMatch = new Uint8Array(reachable.length);
  for (const file of matches.files) isMatch[file] = 1;
  const levels: Reached[][] = [];
  for (const level of network.levelsFrom(page, expand, (file) => reachable[file] !== 0)) {
    if (levels.push(level.filter(({ file }) => !isMatch[file])) === depth) break;
  }
  return levels.flat();
}
