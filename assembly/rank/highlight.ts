// Finds where the query matches in a piece of text, with the same tokenizer and forms that ranked it.

import { NONE } from '../ids';
import { Field } from '../layout';
import { Table, Vec } from '../memory/vec';
import { Token, terms } from '../store/tables';
import { tokenize } from '../text/tokenizer';
import { utf16Length } from '../text/unicode';
import { matchPhraseAt } from './phrase';
import { clauseOfTerm, clauses, Form, forms, queryCount } from './query';

@unmanaged
class Place {
  from: usize;
  to: usize;
}

const textTokens = new Vec<u32>();
const places = new Table<Place>();
const phrases = new Vec<u32>();

/** Marks how the query's forms begin, which spares most words of a text the cache misses of the dictionary. */
const OPENINGS = memory.data(4096);
let openingsQuery: u32 = 0;

function openingOf(term: usize, termEnd: usize): u32 {
  const firstBytes = load<u32>(term) & (termEnd - term < 3 ? 0xff : 0xffffff);
  return (firstBytes * 0x9e3779b1) >> 20;
}

function markOpenings(): void {
  if (openingsQuery === queryCount) return;
  openingsQuery = queryCount;
  memory.fill(OPENINGS, 0, 4096);
  for (let i: u32 = 0; i < forms.length; i++) {
    const term = Form.term(forms.get(i));
    store<u8>(OPENINGS + openingOf(terms.startOf(term), terms.endOf(term)), 1);
  }
}

class LookupSink {
  word(term: usize, termEnd: usize, from: usize, to: usize, isPart: bool): void {
    const id = load<u8>(OPENINGS + openingOf(term, termEnd)) === 0 ? NONE : terms.find(term, termEnd);
    textTokens.push(Token.of(id === NONE ? 0 : id, Field.Body, isPart));
    const place = places.add();
    place.from = from;
    place.to = to;
  }
}

const sink = new LookupSink();

/** Fills `out` with start, end and clause of each match, by start. Offsets count UTF-16 units, as JavaScript does. */
export function highlight(from: usize, to: usize, out: Vec<u32>): void {
  textTokens.length = places.length = phrases.length = out.length = 0;
  for (let i: u32 = 0; i < clauses.length; i++) if (clauses.at(i).isPhrase && clauses.at(i).isSought) phrases.push(i);
  markOpenings();
  tokenize(from, to, sink);
  measured = from;
  measuredUnits = 0;
  for (let index: u32 = 0; index < textTokens.length; index++) {
    const start = places.at(index).from;
    for (let i: u32 = 0; i < phrases.length; i++) {
      const end = matchPhraseAt(clauses.at(phrases.get(i)), textTokens.address(index), textTokens.end);
      if (end !== 0) report(start, places.at(<u32>((end - textTokens.start) >> 2) - 1).to, phrases.get(i), out);
    }
    const clause = <u32>clauseOfTerm.get(Token.term(textTokens.get(index))) - 1;
    if (clause !== NONE) report(start, places.at(index).to, clause, out);
  }
}

let measured: usize = 0;
let measuredUnits: u32 = 0;

function report(from: usize, to: usize, clause: u32, out: Vec<u32>): void {
  measuredUnits += utf16Length(measured, from);
  measured = from;
  out.push(measuredUnits);
  out.push(measuredUnits + utf16Length(from, to));
  out.push(clause);
}
