// Finds where the query matches in a piece of text, with the same tokenizer and forms that ranked it.

import { NONE } from '../ids';
import { Field } from '../layout';
import { MarkupCursor } from '../markdown/markup';
import { Dictionary } from '../memory/dictionary';
import { Table, Vec } from '../memory/vec';
import { Token, terms } from '../store/tables';
import { tokenize } from '../text/tokenizer';
import { utf16Length } from '../text/unicode';
import { findMatches, matches } from './matches';
import { Form, forms, queryCount } from './query';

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
let knownQuery: u32 = 0;

function learnQueryTerms(): void {
  if (knownQuery === queryCount) return;
  knownQuery = queryCount;
  queryTerms.clear();
  termsOfQuery.reset(forms.length + 1);
  for (let i: u32 = 0; i < forms.length; i++) {
    const term = Form.term(forms.get(i));
    termsOfQuery.set(queryTerms.intern(terms.startOf(term), terms.endOf(term)), term);
  }
}

class LookupSink {
  @inline word(term: usize, termEnd: usize, from: usize, to: usize, isPart: bool): void {
    const id = queryTerms.find(term, termEnd);
    markup.moveTo(from);
    textTokens.push(Token.of(id === NONE ? 0 : termsOfQuery.get(id), Field.Body, isPart, markup.isInside));
    const place = places.add();
    place.from = from;
    place.to = to;
  }
}

const sink = new LookupSink();

/**
 * Fills `out` with the start, end and clause of each match, and 1 if it lies in markup. They come by start.
 * Offsets count UTF-16 units, as JavaScript does.
 */
export function highlight(from: usize, to: usize, out: Vec<u32>): void {
  textTokens.length = places.length = out.length = 0;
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
  }
}

function placeOf(token: usize): Place {
  return places.at(<u32>((token - textTokens.start) >> 2));
}
