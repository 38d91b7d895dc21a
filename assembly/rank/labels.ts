// BM25 lets a word in a heading saturate together with the body's, so a long section that repeats the word does as well
// as one that is about it. This rewards a heading, name or title for the share of it that the query says.

import { NONE } from '../ids';
import { Field } from '../layout';
import { SectionRecord, sections, Token, tokens } from '../store/tables';
import { Hit } from './hit';
import { clauseOfTerm, clauses } from './query';

/** A label that the query covers whole earns this many times the importance of its words. */
const LABEL_WEIGHT: f32 = 2;

export function addLabelMatch(hit: Hit): void {
  const section = sections.at(hit.section);
  let best: f32 = 0;
  // A section's labels come before its body, each as one run of tokens.
  for (let index = section.firstToken; index < section.tokenEnd; ) {
    const token = tokens.get(index);
    const field = Token.field(token);
    if (Token.isBodyWord(token)) break;
    const end = runEnd(section, index);
    if (field === Field.Heading || field === Field.Name || field === Field.Title) best = max(best, worthOf(index, end));
    index = end;
  }
  hit.score += LABEL_WEIGHT * best;
}

function runEnd(section: SectionRecord, first: u32): u32 {
  let end = first + 1;
  const field = Token.field(tokens.get(first));
  while (field !== Field.Body && end < section.tokenEnd && Token.field(tokens.get(end)) === field) end++;
  return end;
}

function worthOf(first: u32, end: u32): f32 {
  let wordCount: f32 = 0;
  let saidCount: f32 = 0;
  let importance: f32 = 0;
  let countedClauses: u64 = 0;
  for (let index = first; index < end; index++) {
    const token = tokens.get(index);
    if (Token.isSpecial(token)) continue;
    wordCount++;
    const clause = <u32>clauseOfTerm.get(Token.term(token)) - 1;
    if (clause === NONE) continue;
    saidCount++;
    const bit = (<u64>1) << clause;
    if ((countedClauses & bit) === 0) importance += clauses.at(clause).importance;
    countedClauses |= bit;
  }
  const share = saidCount / max<f32>(wordCount, 1);
  return importance * share * sqrt(share);
}
