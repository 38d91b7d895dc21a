// Rewards a section whose query words stand close together (after Büttcher, Clarke and Lushman's BM25TP),
// and one whose neighbours in the file speak of them too.

import { NONE } from '../ids';
import { Vec } from '../memory/vec';
import { files, sections, Token, tokenPages, tokens } from '../store/tables';
import { Bm25, halfSaturation } from './bm25';
import { Hit } from './hit';
import { findMatches, matches } from './matches';
import { clauses } from './query';

/** By clause: what its words have earned in the hit at hand. */
const earned = new Vec<f32>();

/** `matches` are those of the hit's section. */
export function closenessOf(hit: Hit): f32 {
  earned.reset(clauses.length);
  let previous = NONE;
  let previousEnd: usize = 0;
  for (let i: u32 = 0; i < matches.length; i++) {
    const match = matches.at(i);
    // A phrase has been paid for its own words standing together.
    if (Token.isMarkup(match.firstToken) || Token.isExtra(match.firstToken) || match.from < previousEnd) continue;
    const clause = match.clause;
    if (previous !== NONE && previous !== clause) {
      const nearness: f32 = 1 / (1 + <f32>wordsBetween(previousEnd, match.from));
      earned.set(clause, earned.get(clause) + clauses.at(previous).importance * nearness);
      earned.set(previous, earned.get(previous) + clauses.at(clause).importance * nearness);
    }
    previous = clause;
    previousEnd = match.to;
  }
  const half = halfSaturation(sections.at(hit.section).wordCount);
  let sum: f32 = 0;
  for (let i: u32 = 0; i < clauses.length; i++)
    sum += min<f32>(clauses.at(i).importance, 1) * Bm25.saturate(earned.get(i), half);
  return sum;
}

function wordsBetween(from: usize, to: usize): u32 {
  let count: u32 = 0;
  for (let at = from; at < to; at += 4)
    count += <u32>!Token.isExtra(load<u32>(at)) & <u32>!Token.isMarkup(load<u32>(at));
  return count;
}

/** How far the surroundings reach on each side. That is all of most notes, and it bounds the work in a book. */
const SURROUNDING_TOKENS: u32 = 300;
const SURROUNDINGS_WEIGHT: f32 = 0.5;
/** In sections: the length of surroundings that neither gain nor lose by their length. */
const USUAL_SURROUNDINGS: f32 = 4;

/** BM25 of the section together with the text around it. It leaves `matches` changed. */
export function surroundingsOf(hit: Hit): f32 {
  const file = files.at(hit.file);
  const section = sections.at(hit.section);
  const before = min(SURROUNDING_TOKENS, section.firstToken - sections.at(file.firstSection).firstToken);
  const after = min(SURROUNDING_TOKENS, sections.at(file.sectionEnd - 1).tokenEnd - section.tokenEnd);
  tokenPages.need(section.firstToken - before, section.tokenEnd + after);
  findMatches(tokens.address(section.firstToken - before), tokens.address(section.tokenEnd + after));
  earned.reset(clauses.length);
  for (let i: u32 = 0; i < matches.length; i++) {
    const match = matches.at(i);
    earned.set(match.clause, earned.get(match.clause) + match.weight * <f32>Token.weight(match.firstToken));
  }
  const half = halfSaturation(<u32>(<f32>(before + section.wordCount + after) / USUAL_SURROUNDINGS));
  let sum: f32 = 0;
  for (let i: u32 = 0; i < clauses.length; i++) sum += clauses.at(i).importance * Bm25.saturate(earned.get(i), half);
  return SURROUNDINGS_WEIGHT * sum;
}
