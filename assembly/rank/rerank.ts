import { prefetch, prefetchRange } from '../memory/prefetch';
import { Table } from '../memory/vec';
import { files, sections, tokens } from '../store/tables';
import { addFeedback } from './feedback';
import { Hit, sortHits } from './hit';
import { addLabelMatch } from './labels';
import { findMatches } from './matches';
import { addCloseness } from './proximity';
import { clauses } from './query';

/** Further on, the processor's own prefetcher has caught up. */
const PREFETCHED_TOKENS: u32 = 128;

/** Reorders the first `window` hits by evidence that postings do not hold. Scores only grow, so the rest stay behind. */
export function rerank(hits: Table<Hit>, window: u32, usesFeedback: bool): void {
  for (let i: u32 = 0; i < window; i++) {
    const section = sections.at(hits.at(i).section);
    prefetchRange(
      tokens.address(section.firstToken),
      tokens.address(min(section.tokenEnd, section.firstToken + PREFETCHED_TOKENS)),
    );
    prefetch(tokens.address(sections.at(files.at(hits.at(i).file).firstSection).firstToken));
  }
  for (let i: u32 = 0; i < window; i++) {
    const section = sections.at(hits.at(i).section);
    findMatches(tokens.address(section.firstToken), tokens.address(section.tokenEnd));
    addLabelMatch(hits.at(i));
    if (clauses.length > 1) addCloseness(hits.at(i));
  }
  sortHits(hits, window);
  if (!usesFeedback) return;
  addFeedback(hits, window);
  sortHits(hits, window);
}
