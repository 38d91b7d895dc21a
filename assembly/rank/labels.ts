// BM25 lets a word in a heading saturate together with the body's, so a long section that repeats the word does as well
// as one that is about it. This rewards a heading, name or title for the share of it that the query says.

import { Field } from '../layout';
import { sections, Token, tokens } from '../store/tables';
import { Hit } from './hit';
import { matches } from './matches';
import { clauses } from './query';

/** A label that the query covers whole earns this many times the importance of its words. */
const LABEL_WEIGHT: f32 = 2;

/** `matches` are those of the hit's section. */
export function addLabelMatch(hit: Hit): void {
  const section = sections.at(hit.section);
  const sectionEnd = tokens.address(section.tokenEnd);
  let best: f32 = 0;
  // A section's labels come before its body, each as one run of tokens.
  for (let at = tokens.address(section.firstToken); at < sectionEnd && !Token.isBodyWord(load<u32>(at)); ) {
    const field = Token.field(load<u32>(at));
    let end = at + 4;
    while (field !== Field.Body && end < sectionEnd && Token.field(load<u32>(end)) === field) end += 4;
    if (field === Field.Heading || field === Field.Name || field === Field.Title) best = max(best, worthOf(at, end));
    at = end;
  }
  hit.score += LABEL_WEIGHT * best;
}

function worthOf(from: usize, to: usize): f32 {
  let saidCount: u32 = 0;
  let saidEnd = from;
  let importance: f32 = 0;
  let countedClauses: u64 = 0;
  for (let i: u32 = 0; i < matches.length && matches.at(i).from < to; i++) {
    const match = matches.at(i);
    if (match.from < from || Token.isMarkup(match.firstToken)) continue;
    saidCount += wordCountOf(max(saidEnd, match.from), min(match.to, to));
    saidEnd = max(saidEnd, match.to);
    const bit = (<u64>1) << match.clause;
    if ((countedClauses & bit) === 0) importance += clauses.at(match.clause).importance;
    countedClauses |= bit;
  }
  const share = <f32>saidCount / <f32>max<u32>(wordCountOf(from, to), 1);
  return importance * share * sqrt(share);
}

function wordCountOf(from: usize, to: usize): u32 {
  let count: u32 = 0;
  for (let at = from; at < to; at += 4)
    count += <u32>!(Token.isSpecial(load<u32>(at)) || Token.isMarkup(load<u32>(at)));
  return count;
}
