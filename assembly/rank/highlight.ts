// Finds where the query matches in a piece of text, with the same tokenizer and forms that ranked it.

import { NONE } from '../ids';
import { Field } from '../layout';
import { MarkupCursor } from '../markdown/markup';
import { byteAt } from '../memory/bytes';
import { Dictionary } from '../memory/dictionary';
import { Table, Vec } from '../memory/vec';
import { Token, terms } from '../store/tables';
import { tokenize } from '../text/tokenizer';
import { utf16Length } from '../text/unicode';
import { findMatches, matches } from './matches';
import { clauses, Form, forms, queryCount } from './query';

@unmanaged
class Place {
  from: usize;
  to: usize;
}

const textTokens = new Vec<u32>();
const places = new Table<Place>();
const markup = new MarkupCursor();

/** The query's own terms: far fewer than the index's, so a word of the text is looked up without a cache miss. */
const queryTerms = new Dictionary();
/** By id in `queryTerms`. */
const termsOfQuery = new Vec<u32>();
/** By `startKey`: a bit for each length, modulo 32, of the query's terms. It turns down nearly all other words. */
const lengthsByStart = new Vec<u32>();
let knownQuery: u32 = 0;

/** A hash, below 256, of the first byte and the fourth or last. The first alone is the same for most of an alphabet. */
function startKey(term: usize, termEnd: usize): u32 {
  return (byteAt(term) * 31 + byteAt(min(term + 3, termEnd - 1))) & 0xff;
}

function learnQueryTerms(): void {
  if (knownQuery === queryCount) return;
  knownQuery = queryCount;
  queryTerms.clear();
  termsOfQuery.reset(forms.length + 1);
  lengthsByStart.reset(256);
  for (let i: u32 = 0; i < forms.length; i++) {
    const term = Form.term(forms.get(i));
    termsOfQuery.set(queryTerms.intern(terms.startOf(term), terms.endOf(term)), term);
    const key = startKey(terms.startOf(term), terms.endOf(term));
    lengthsByStart.set(key, lengthsByStart.get(key) | (1 << (terms.lengthOf(term) & 31)));
  }
}

class LookupSink {
  /** The token that was written last. */
  last: u32 = 0;

  @inline word(term: usize, termEnd: usize, from: usize, to: usize, isPart: bool): void {
    const mayBeSought = (lengthsByStart.get(startKey(term, termEnd)) >> (<u32>(termEnd - term) & 31)) & 1;
    const id = mayBeSought ? queryTerms.find(term, termEnd) : NONE;
    markup.moveTo(from);
    const token = Token.of(id === NONE ? 0 : termsOfQuery.get(id), Field.Body, isPart, markup.isInside);
    // One token stands for a run of other words: it parts two phrases as well as all of them do.
    if (id === NONE && token === this.last) return;
    this.last = token;
    textTokens.push(token);
    const place = places.add();
    place.from = from;
    place.to = to;
  }
}

const sink = new LookupSink();

/**
 * Fills `out` with five numbers for each match: its start, end and clause, 1 if it lies in markup, and its weight in
 * thousandths. They come by start. Offsets count UTF-16 units, as JavaScript does. A weight includes the clause's
 * rarity only if the query has been scored since it was loaded.
 */
export function highlight(from: usize, to: usize, out: Vec<u32>): void {
  textTokens.length = places.length = out.length = 0;
  sink.last = 0;
  learnQueryTerms();
  markup.start(from, to, true);
  tokenize(from, to, sink);
  findMatches(textTokens.start, textTokens.end);
  let measured = from;
  let units: u32 = 0;
  for (let i: u32 = 0; i < matches.length; i++) {
    const match = matches.at(i);
    const start = placeOf(match.from).from;
    units += utf16Length(measured, start);
    measured = start;
    out.push(units);
    out.push(units + utf16Length(start, placeOf(match.to - 4).to));
    out.push(match.clause);
    out.push(<u32>Token.isMarkup(match.firstToken));
    const clause = clauses.at(match.clause);
    out.push(<u32>(match.weight * 1000 * (clause.importance > 0 ? clause.importance : clause.weight)));
  }
}

function placeOf(token: usize): Place {
  return places.at(<u32>((token - textTokens.start) >> 2));
}
