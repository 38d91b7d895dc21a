// The `[label]: destination` lines of the note being scanned.

import { NONE } from '../ids';
import { Ascii, byteAt, Char, findByte, peek, skipSpace, startsWith } from '../memory/bytes';
import { Dictionary } from '../memory/dictionary';
import { Vec } from '../memory/vec';
import { appendCaseless } from '../text/unicode';
import { destination } from './destination';

const MAX_LABEL_BYTES: usize = 999;

const labels = new Dictionary();
/** The two ends of each label's destination, from label 1 on. */
const destinations = new Vec<usize>();
const label = new Vec<u8>();

export function clearDefinitions(): void {
  if (destinations.length > 0) labels.clear();
  destinations.length = 0;
}

function setLabel(from: usize, to: usize): void {
  label.length = 0;
  // Any white space between two words is one space.
  for (let word = skipSpace(from, to); word < to; ) {
    let end = word;
    while (!Ascii.isSpace(peek(end, to))) end++;
    if (label.length > 0) label.push(<u8>Char.Space);
    appendCaseless(word, end, label);
    word = skipSpace(end, to);
  }
}

/** Returns whether the line is a definition. The first one of a label wins. */
export function takeDefinition(from: usize, lineEnd: usize): bool {
  if (byteAt(from) !== Char.OpenBracket) return false;
  const labelEnd = findByte(from, lineEnd, Char.CloseBracket);
  if (startsWith(from, lineEnd, '[[') || peek(labelEnd + 1, lineEnd) !== Char.Colon) return false;
  if (destination.parse(labelEnd + 2, lineEnd) !== lineEnd || destination.from === destination.to) return false;
  // `[source]: [[Note]]` is a wikilink with a caption.
  if (startsWith(destination.from, lineEnd, '[[')) return false;
  setLabel(from + 1, labelEnd);
  if (labels.intern(label.start, label.end) * 2 > destinations.length) {
    destinations.push(destination.from);
    destinations.push(destination.to);
  }
  return true;
}

/** Sets `destination` when the label is defined. */
export function lookUpReference(from: usize, to: usize): bool {
  if (destinations.length === 0 || to - from > MAX_LABEL_BYTES) return false;
  setLabel(from, to);
  const id = labels.find(label.start, label.end);
  if (id === NONE || id === 0) return false;
  destination.from = destinations.get(id * 2 - 2);
  destination.to = destinations.get(id * 2 - 1);
  return true;
}
