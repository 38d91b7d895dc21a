import { Table, Vec } from '../memory/vec';
import { files } from '../store/tables';
import { fileFilter, Hit, selectBest } from './hit';
import { rerank } from './rerank';
import { scoreSections } from './scorer';

/** The result of the last search. */
export const hits = new Table<Hit>();

const matches = new Table<Hit>();
/** By file. Zero between calls. */
const countInFile = new Vec<u32>();

/**
 * Leaves the best `wanted` sections in `hits`, at most `perFile` of a file, and returns how many there are in all.
 * The first `window` by BM25 are reranked. That number does not depend on `wanted`, so every page is a slice of one order.
 */
export function search(wanted: u32, perFile: u32, window: u32, usesFeedback: bool): u32 {
  scoreSections(fileFilter, matches);
  countInFile.resize(files.length);
  const total = keepWithinQuota(matches, perFile, false);
  const needed = min(max(wanted, window), total);
  // Hits over their file's quota are rare among the best, so try a short list first.
  for (let listed = needed + (needed >> 2); ; listed *= 4) {
    selectBest(matches, listed, hits);
    if (keepWithinQuota(hits, perFile, true) >= needed) break;
  }
  if (min(window, needed) > 0) rerank(hits, min(window, needed), usesFeedback);
  hits.length = min(wanted, total);
  return total;
}

/** Counts the hits that are among the first `perFile` of their file, and with `dropsOthers` keeps only those. */
function keepWithinQuota(list: Table<Hit>, perFile: u32, dropsOthers: bool): u32 {
  let kept: u32 = 0;
  const length = list.length;
  for (let i: u32 = 0; i < length; i++) {
    const hit = list.at(i);
    const earlier = countInFile.get(hit.file);
    countInFile.set(hit.file, earlier + 1);
    if (dropsOthers) list.at(kept).copyFrom(hit);
    kept += <u32>(earlier < perFile);
  }
  if (dropsOthers) list.length = kept;
  if (list.length > countInFile.length >> 4) countInFile.reset(countInFile.length);
  else for (let i: u32 = 0; i < list.length; i++) countInFile.set(list.at(i).file, 0);
  return kept;
}

/** Leaves in `hits`, at each file's id, its best section by BM25. A file without a match has the score 0. */
export function scoreFiles(): void {
  scoreSections(fileFilter, matches);
  hits.reset(files.length);
  for (let i: u32 = 0; i < matches.length; i++) {
    const match = matches.at(i);
    const best = hits.at(match.file);
    if (match.score > best.score || (match.score === best.score && match.section < best.section)) best.copyFrom(match);
  }
}
