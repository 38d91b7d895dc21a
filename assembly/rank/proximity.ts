// Rewards a section whose query words stand close together (after Büttcher, Clarke and Lushman's BM25TP),
// and one whose file's name supplies a word that the section itself leaves unsaid.

import { NONE } from '../ids';
import { Field } from '../layout';
import { Vec } from '../memory/vec';
import { files, sections, Token, tokens } from '../store/tables';
import { Bm25, halfSaturation } from './bm25';
import { Hit } from './hit';
import { findMatches, matches } from './matches';
import { clauses } from './query';

/** By clause: how near its words came to those of other clauses. Negative until the clause is seen. */
const closeness = new Vec<f32>();

/** `matches` are those of the hit's section, until this returns. */
export function addCloseness(hit: Hit): void {
  const section = sections.at(hit.section);
  closeness.setLength(clauses.length);
  for (let clause: u32 = 0; clause < clauses.length; clause++) closeness.set(clause, -1);
  measureCloseness();

  const half = halfSaturation(section.wordCount);
  for (let clause: u32 = 0; clause < clauses.length; clause++) {
    const weight = min<f32>(clauses.at(clause).importance, 1);
    if (closeness.get(clause) > 0) hit.score += weight * Bm25.saturate(closeness.get(clause), half);
  }
  addNameContext(hit);
}

function measureCloseness(): void {
  let previous = NONE;
  let previousEnd: usize = 0;
  for (let i: u32 = 0; i < matches.length; i++) {
    const match = matches.at(i);
    const clause = match.clause;
    if (Token.isMarkup(match.firstToken)) continue;
    closeness.set(clause, max<f32>(closeness.get(clause), 0));
    // A phrase has been paid for its own words standing together.
    if (Token.isExtra(match.firstToken) || match.from < previousEnd) continue;
    if (previous !== NONE && previous !== clause) {
      const nearness: f32 = 1 / (1 + <f32>wordsBetween(previousEnd, match.from));
      closeness.set(clause, closeness.get(clause) + clauses.at(previous).importance * nearness);
      closeness.set(previous, closeness.get(previous) + clauses.at(clause).importance * nearness);
    }
    previous = clause;
    previousEnd = match.to;
  }
}

function wordsBetween(from: usize, to: usize): u32 {
  let count: u32 = 0;
  for (let at = from; at < to; at += 4)
    count += <u32>!Token.isExtra(load<u32>(at)) & <u32>!Token.isMarkup(load<u32>(at));
  return count;
}

/** A file's name and title are tokens of its first section only, where they come before the text. */
function addNameContext(hit: Hit): void {
  const first = sections.at(files.at(hit.file).firstSection);
  let end = first.firstToken;
  for (; end < first.tokenEnd; end++) {
    const field = Token.field(tokens.get(end));
    if (tokens.get(end) !== 0 && field !== Field.Name && field !== Field.Title) break;
  }
  findMatches(tokens.address(first.firstToken), tokens.address(end));
  for (let i: u32 = 0; i < matches.length; i++) {
    const clause = matches.at(i).clause;
    if (closeness.get(clause) >= 0) continue;
    closeness.set(clause, 0);
    hit.score += clauses.at(clause).importance;
  }
}
