// Where the query's sought words and phrases stand in a run of tokens. Reranking and highlighting both start from this.

import { FULL_WEIGHT } from '../layout';
import { Table, Vec } from '../memory/vec';
import { Token } from '../store/tables';
import { matchPhraseAt } from './phrase';
import { clauses, Mark, markOfTerm, OPENS_PHRASE, soughtPhrases, variants } from './query';

@unmanaged
export class Match {
  clause: u32;
  /** 1 for the word as it was typed, and less for its other forms. */
  weight: f32;
  /** The addresses of its tokens. */
  from: usize;
  to: usize;

  @inline get firstToken(): u32 {
    return load<u32>(this.from);
  }
}

/** By start, and a phrase before the word that it starts with. They may overlap. */
export const matches = new Table<Match>();

export function findMatches(from: usize, to: usize): void {
  matches.length = 0;
  const marks = markOfTerm.start;
  for (let at = from; at < to; at += 4) {
    const mark = load<u32>(marks + Token.term(load<u32>(at)) * 4);
    if (mark === 0) continue;
    for (let i: u32 = 0; mark >= OPENS_PHRASE && i < soughtPhrases.length; i++) {
      const phrase = variants.at(soughtPhrases.get(i));
      const end = matchPhraseAt(phrase, at, to);
      if (end !== 0) addMatch(phrase.clause, FULL_WEIGHT, at, end);
    }
    if (mark !== OPENS_PHRASE) addMatch(Mark.clause(mark), Mark.weight(mark), at, at + 4);
  }
}

function addMatch(clause: u32, weight: u32, from: usize, to: usize): void {
  const match = matches.add();
  match.clause = clause;
  match.weight = <f32>weight / <f32>FULL_WEIGHT;
  match.from = from;
  match.to = to;
}

/** By clause: 1 if it matches in prose. */
const isMatched = new Vec<u8>();
/** Set by `matchedImportance`: how many of the query's words match. One that counts only in part is that part of a word. */
export let matchedWords: f32 = 0;

/** Of the clauses that have a match in prose, each taken once. */
export function matchedImportance(): f32 {
  isMatched.reset(clauses.length);
  let sum: f32 = 0;
  matchedWords = 0;
  for (let i: u32 = 0; i < matches.length; i++) {
    const match = matches.at(i);
    if (isMatched.get(match.clause) !== 0 || Token.isMarkup(match.firstToken)) continue;
    isMatched.set(match.clause, 1);
    sum += clauses.at(match.clause).importance;
    matchedWords += min<f32>(clauses.at(match.clause).weight, 1);
  }
  return sum;
}
