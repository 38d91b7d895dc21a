import type { FileId } from '../../core/records.js';
import { firstInOrder } from '../../support/order.js';
import type { Reached } from '../graph/network.js';
import type { SearchArea } from './filters.js';
import type { Matches } from './match.js';
import type { NodeSearchArguments } from './tool.js';

/** Filters give every match the same points, so only the query's decide. */
export function pageOfMatches({ network }: SearchArea, { files, query }: Matches, args: NodeSearchArguments): FileId[] {
  const order = query
    ? (a: FileId, b: FileId) =>
        query.pointsOf(b) - query.pointsOf(a) || query.relevanceOf(b) - query.relevanceOf(a) || network.byPath(a, b)
    : network.byPath;
  return firstInOrder(files, args.offset + args.limit, order).slice(args.offset);
}

/** Nearest first. A match is never a neighbour: it has its own place, on this page or another. */
export function neighboursOfPage(
  { network, reachable }: SearchArea,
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
