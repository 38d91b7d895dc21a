// Rewards a section whose query words stand close together (after Büttcher, Clarke and Lushman's BM25TP),
// and one whose file's name supplies a word that the section itself leaves unsaid.

import { NONE } from '../ids';
import { Field } from '../layout';
import { Vec } from '../memory/vec';
import { files, sections, Token, tokens } from '../store/tables';
import { Bm25, halfSaturation } from './bm25';
import { Hit } from './hit';
import { clauseOfTerm, clauses } from './query';

/** By clause: how near its words came to those of other clauses. Negative until the clause is seen. */
const closeness = new Vec<f32>();

export function addCloseness(hit: Hit): void {
  const section = sections.at(hit.section);
  closeness.setLength(clauses.length);
  for (let clause: u32 = 0; clause < clauses.length; clause++) closeness.set(clause, -1);
  measureCloseness(tokens.address(section.firstToken), tokens.address(section.tokenEnd));

  const half = halfSaturation(section.wordCount);
  for (let clause: u32 = 0; clause < clauses.length; clause++) {
    const weight = min<f32>(clauses.at(clause).importance, 1);
    if (closeness.get(clause) > 0) hit.score += weight * Bm25.saturate(closeness.get(clause), half);
  }
  addNameContext(hit);
}

function measureCloseness(from: usize, to: usize): void {
  let previous = NONE;
  let distance: u32 = 0;
  for (let at = from; at < to; at += 4) {
    const token = load<u32>(at);
    const isExtra = Token.isExtra(token);
    distance += <u32>!isExtra;
    const clause = <u32>clauseOfTerm.get(Token.term(token)) - 1;
    if (clause === NONE) continue;
    closeness.set(clause, max<f32>(closeness.get(clause), 0));
    if (isExtra) continue;
    if (previous !== NONE && previous !== clause) {
      const nearness: f32 = 1 / <f32>distance;
      closeness.set(clause, closeness.get(clause) + clauses.at(previous).importance * nearness);
      closeness.set(previous, closeness.get(previous) + clauses.at(clause).importance * nearness);
    }
    previous = clause;
    distance = 0;
  }
}

/** A file's name and title are tokens of its first section only, where they come before the text. */
function addNameContext(hit: Hit): void {
  const first = sections.at(files.at(hit.file).firstSection);
  for (let index = first.firstToken; index < first.tokenEnd; index++) {
    const token = tokens.get(index);
    const field = Token.field(token);
    if (token !== 0 && field !== Field.Name && field !== Field.Title) break;
    const clause = <u32>clauseOfTerm.get(Token.term(token)) - 1;
    if (clause === NONE || closeness.get(clause) >= 0) continue;
    closeness.set(clause, 0);
    hit.score += clauses.at(clause).importance;
  }
}
