import { Role } from '../layout';
import { prefetch } from '../memory/prefetch';
import { Table, Vec } from '../memory/vec';
import { files, sections, totals } from '../store/tables';
import { inverseFrequency } from './bm25';
import { addFeedback } from './feedback';
import { Hit, sortHits } from './hit';
import { labelsOf } from './labels';
import { findMatches, matchedImportance, matchedWords } from './matches';
import { closenessOf, surroundingsOf } from './proximity';
import { clauses, sectionsElsewhere, soughtImportance } from './query';

/** The sections of the window that earn nothing here. */
const passedOver = new Vec<u32>();

/** Reorders the first `window` hits by evidence that postings do not hold. Scores only grow, so the rest stay behind. */
export function rerank(hits: Table<Hit>, window: u32, usesFeedback: bool): void {
  for (let i: u32 = 0; i < window; i++) {
    sections.at(hits.at(i).section).prefetch();
    prefetch(sections.at(files.at(hits.at(i).file).firstSection).start);
  }
  let isQuestion = false;
  for (let i: u32 = 0; i < clauses.length; i++) if (clauses.at(i).role === Role.Sentence) isQuestion = true;
  passedOver.length = 0;
  for (let i: u32 = 0; i < window; i++) addCredit(hits.at(i), isQuestion);
  sortHits(hits, window);
  if (!usesFeedback) return;
  addFeedback(hits, window, passedOver);
  sortHits(hits, window);
}

function addCredit(hit: Hit, isQuestion: bool): void {
  if (clauses.length > 1) {
    const importance = importanceIn(hit);
    // One word of a question, and not its main one, is no answer, even if it is all of a heading.
    if (isQuestion && matchedWords <= 1 && importance < soughtImportance() / 2) {
      passedOver.push(hit.section);
      return;
    }
    hit.score += closenessOf(hit);
    hit.score += surroundingsOf(hit);
  }
  hit.score += labelsOf(hit);
}

/** Of the clauses that the hit's section has. It leaves their matches in `matches`. */
function importanceIn(hit: Hit): f32 {
  const section = sections.at(hit.section);
  findMatches(section.start, section.end);
  return matchedImportance();
}

/** The share of the query that the hit has, by rarity. A word that is nowhere is as rare as can be. */
export function coverageOf(hit: Hit): f32 {
  const rarest = inverseFrequency(1, totals.liveSections + sectionsElsewhere);
  let whole = soughtImportance();
  for (let i: u32 = 0; i < clauses.length; i++) {
    if (clauses.at(i).isSought && clauses.at(i).importance === 0) whole += clauses.at(i).weight * rarest;
  }
  return importanceIn(hit) / whole;
}
