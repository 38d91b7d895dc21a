import { Table } from '../memory/vec';
import { addFeedback } from './feedback';
import { Hit, sortHits } from './hit';
import { addLabelMatch } from './labels';
import { addCloseness } from './proximity';
import { clauses } from './query';

/** Reorders the first `window` hits by evidence that postings do not hold. Scores only grow, so the rest stay behind. */
export function rerank(hits: Table<Hit>, window: u32, usesFeedback: bool): void {
  for (let i: u32 = 0; i < window; i++) {
    addLabelMatch(hits.at(i));
    if (clauses.length > 1) addCloseness(hits.at(i));
  }
  sortHits(hits, window);
  if (!usesFeedback) return;
  addFeedback(hits, window);
  sortHits(hits, window);
}
