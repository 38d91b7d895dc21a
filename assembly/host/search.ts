import { highlight } from '../rank/highlight';
import { invertTargets } from '../rank/incoming-links';
import { loadQuery } from '../rank/query';
import { rerankWindow } from '../rank/top-k';
import { resetDfa } from '../regex/dfa';
import { loadMasks, loadNfa } from '../regex/nfa';
import { findMatchingLines, resumeScan } from '../regex/scan';
import { argument, numbers } from './buffers';

export function setQuery(fields: u32, sectionsElsewhere: u32): void {
  loadQuery(numbers, fields, sectionsElsewhere);
}

/** `numbers` has the targets of a link graph, and gets the incoming links of each file. */
export function findIncomingLinks(): void {
  invertTargets(numbers);
}

/** `numbers` has the incoming links of the window's files. */
export function rerankHits(usesFeedback: bool): void {
  rerankWindow(numbers, usesFeedback);
}

export function highlightArgument(): void {
  highlight(argument.start, argument.end, numbers);
}

/** `numbers` has the nodes of a pattern's NFA. */
export function setAutomaton(start: u32): void {
  loadNfa(numbers, start);
  resetDfa();
}

/** Fills `numbers` as `findMatchingLines` says. */
export function scanArgument(): i32 {
  return findMatchingLines(argument.start, argument.end, numbers);
}

/** Goes on with a scan that lacked this page. `numbers` has the page's ranges, as `loadMasks` takes them. */
export function scanWithPage(page: u32): i32 {
  loadMasks(page, numbers);
  return resumeScan(numbers);
}
