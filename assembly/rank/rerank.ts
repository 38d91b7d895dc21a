// Reorders the best hits by evidence that postings do not hold:
//
//   (section + note + lead + closeness) × exp(line + label + links²)
//
// The first four are BM25 scores, and the other three are shares from 0 to 1. No term of it depends on the other hits, so the
// scores of several indexes can be compared. Scores only grow, so the hits behind the window stay there.

import { Table, Vec } from '../memory/vec';
import { files, sections } from '../store/tables';
import { chooseAspects } from './aspect';
import { bestLineOf } from './best-line';
import { K1 } from './bm25';
import { weighWordings } from './coverage';
import { addFeedback } from './feedback';
import { Hit, sortHits } from './hit';
import { labelsOf } from './labels';
import { leadScoreOf } from './lead';
import { linkingLinesScore } from './linking-lines';
import { noteScores, scoreNotes } from './note-scores';
import { closenessOf } from './proximity';
import { soughtImportance } from './query';
import { tiersOf } from './scorer';
import { notes, openWindow, placeOf } from './window';

/** These two go by a file's place in `notes`. */
const leadScores = new Vec<f32>();
const linkShares = new Vec<f32>();

/**
 * Reorders the first `window` hits, which are in order. `incoming` has, for each of their distinct files, how many
 * numbers follow, and then a source and a link for each link to it.
 */
export function rerank(hits: Table<Hit>, window: u32, incoming: Vec<u32>, usesFeedback: bool): void {
  openWindow(hits, window);
  for (let i: u32 = 0; i < notes.length; i++) sections.at(files.at(notes.get(i)).firstSection).prefetch();
  weighWordings();
  chooseAspects(hits, window);
  for (let i: u32 = 0; i < window; i++) sections.at(hits.at(i).section).prefetch();
  weighNotes(incoming);
  for (let i: u32 = 0; i < window; i++) rescore(hits.at(i));
  sortHits(hits, window);
  if (!usesFeedback) return;
  addFeedback(hits, window);
  sortHits(hits, window);
}

function weighNotes(incoming: Vec<u32>): void {
  scoreNotes();
  leadScores.length = linkShares.length = 0;
  const highestScore = soughtImportance() * (K1 + 1);
  for (let i: u32 = 0, at = incoming.start; i < notes.length; i++) {
    const end = at + 4 + load<u32>(at) * 4;
    leadScores.push(leadScoreOf(notes.get(i)));
    linkShares.push(linkingLinesScore(at + 4, end) / highestScore);
    at = end;
  }
}

/** What a whole name or sentence has earned stays as it is. */
function rescore(hit: Hit): void {
  const place = placeOf(hit.file);
  const tiers = tiersOf(hit.score);
  const line = bestLineOf(hit);
  const closeness = closenessOf(hit);
  const text = max<f32>(hit.score - tiers, 0) + noteScores.get(place) + leadScores.get(place) + closeness;
  const links = linkShares.get(place);
  hit.score = tiers + text * Mathf.exp(line + labelsOf(hit) + links * links);
}
