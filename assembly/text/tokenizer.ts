// A word is a run of letters, digits and marks, or one character of an unspaced script.
// Its term is its folded form; when that lost an accent, the separator and the caseless spelling follow.
//
// `Sink` is any class with `word(term, termEnd, from, to, isPart)`. Each sink gets its own compiled loop.
// A part (`soma` and `total` of `somaTotal`, `c` of `C++`) follows its word and takes no position in a phrase.

import { CharKind, SPELLING_SEPARATOR } from '../layout';
import { Ascii, byteAt, Char, Lanes, peek, sameBytes, startsWith } from '../memory/bytes';
import { decode, Folding, kindOf, Unicode, widthOf, writeForm } from './unicode';

/** A longer word is indexed, and searched, by its beginning. A SHA-256 in hex just fits. */
export const MAX_WORD_BYTES: u32 = 64;
/** Anything longer with mixed case is an id or a hash, whose parts are noise. */
const MAX_SPLIT_BYTES: u32 = 48;
const MIN_PART_BYTES: u32 = 2;
/** Two forms, each of which may overshoot by a character, and room for a 16-byte load. */
const TERM = memory.data(256, 16);

export function tokenize<Sink>(from: usize, to: usize, sink: Sink): void {
  let at = from;
  while (at < to) {
    const first = byteAt(at);
    if (!Ascii.isAlphanumeric(first)) {
      if (first >= 0x80) {
        at = takeUnspaced(at, to, sink);
        if (byteAt(at) >= 0x80) at = takeAnyWord(at, to, sink);
      } else at = first === Char.Semicolon ? skipBase64(at, to) : at + 1;
      continue;
    }
    // Nearly every word is short ASCII with no capital after the first. One load finds its end and the next one's start.
    const bytes = v128.load(at);
    const inWord = i8x16.bitmask(Lanes.isAlphanumeric(bytes));
    const length = <usize>ctz(~inWord);
    const end = at + length;
    const next = byteAt(end);
    if (length === 16 || end > to || next >= 0x80 || next === Char.Plus || next === Char.Hash) {
      at = takeAnyWord(at, to, sink);
      continue;
    }
    v128.store(TERM, Lanes.withLowerBit(bytes));
    sink.word(TERM, TERM + length, at, end, false);
    if (<usize>ctz(i8x16.bitmask(Lanes.isUpper(bytes)) & ~1) < length) emitCamelParts(at, end, sink);
    const stops = inWord | i8x16.bitmask(v128.or(bytes, Lanes.equal(bytes, Char.Semicolon))) | 0x10000;
    at = end + ctz(stops >> <i32>length);
  }
}

/** The payload of a `data:…;base64,` URL is not text. */
function skipBase64(at: usize, to: usize): usize {
  if (!startsWith(at, to, ';base64,')) return at + 1;
  for (at += 8; at < to; at++) {
    const byte = byteAt(at);
    if (!Ascii.isAlphanumeric(byte) && byte !== Char.Plus && byte !== Char.Slash) break;
  }
  return at;
}

/**
 * Takes the unspaced characters at `from` that are their own terms, as nearly all are, and returns the position after them.
 * It leaves the last character of the text, so that position is before `to`.
 */
function takeUnspaced<Sink>(from: usize, to: usize, sink: Sink): usize {
  let char = Unicode.decode(from, to);
  let entry = Unicode.entryOf(char);
  while (entry === <u32>CharKind.Unspaced && from + widthOf(char) < to) {
    const end = from + widthOf(char);
    if (!Unicode.isOwnForm(char, entry)) break;
    char = Unicode.decode(end, to);
    entry = Unicode.entryOf(char);
    if (Unicode.kindOf(entry) === CharKind.Mark) break;
    sink.word(from, end, from, end, false);
    from = end;
  }
  return from;
}

/** Takes the word at `from`, or steps over the character there. Returns the position after it. */
function takeAnyWord<Sink>(from: usize, to: usize, sink: Sink): usize {
  let char = Unicode.decode(from, to);
  let entry = Unicode.entryOf(char);
  if (Unicode.kindOf(entry) < CharKind.Unspaced) return from + widthOf(char);

  const isUnspaced = Unicode.kindOf(entry) === CharKind.Unspaced;
  let hasInnerCapital = false;
  let mayHaveSpelling = false;
  let end = from;
  let termEnd = TERM;
  for (;;) {
    if (termEnd < TERM + MAX_WORD_BYTES) {
      if (Unicode.isOwnForm(char, entry)) {
        store<u32>(termEnd, load<u32>(end));
        termEnd += widthOf(char);
      } else {
        termEnd = writeForm(char, Folding.Full, termEnd);
        if (widthOf(char) > 1) mayHaveSpelling = true;
      }
    }
    end += widthOf(char);
    if (end >= to) break;
    char = Unicode.decode(end, to);
    entry = Unicode.entryOf(char);
    const kind = Unicode.kindOf(entry);
    if (kind !== CharKind.Mark && (isUnspaced || kind < CharKind.Lower)) break;
    if (kind === CharKind.Upper) hasInnerCapital = true;
  }

  const nameEnd = isUnspaced ? end : skipLanguageSuffix(from, end, to);
  if (nameEnd > end) {
    emit(from, nameEnd, false, sink);
    emit(from, end, true, sink);
    return nameEnd;
  }
  if (termEnd > TERM)
    sink.word(TERM, mayHaveSpelling && !isUnspaced ? addSpelling(from, end, termEnd) : termEnd, from, end, false);
  if (hasInnerCapital && end - from <= MAX_SPLIT_BYTES) emitCamelParts(from, end, sink);
  return end;
}

/** `C++`, `g++`, `Notepad++`, `C#`, `F#`. */
function skipLanguageSuffix(from: usize, end: usize, to: usize): usize {
  if (!Ascii.isLetter(byteAt(end - 1))) return end;
  if (startsWith(end, to, '++') && !Ascii.isLetter(peek(end + 2, to))) return end + 2;
  const isSharp = end - from === 1 && peek(end, to) === Char.Hash && !Ascii.isAlphanumeric(peek(end + 1, to));
  return isSharp ? end + 1 : end;
}

function emitCamelParts<Sink>(from: usize, to: usize, sink: Sink): void {
  let partStart = from;
  let previous = CharKind.Separator;
  for (let at = from; at < to; ) {
    const char = decode(at, to);
    const kind = kindOf(char);
    const next = at + widthOf(char);
    // `HTTPServer` splits before its S; `URLs` does not split.
    const opensWord = previous === CharKind.Lower || (previous === CharKind.Upper && startsLowerCaseRun(next, to));
    if (kind === CharKind.Upper && opensWord) {
      if (at - partStart >= MIN_PART_BYTES) emit(partStart, at, true, sink);
      partStart = at;
    }
    if (kind !== CharKind.Mark) previous = kind;
    at = next;
  }
  if (partStart > from && to - partStart >= MIN_PART_BYTES) emit(partStart, to, true, sink);
}

function startsLowerCaseRun(at: usize, to: usize): bool {
  for (let count = 0; count < 2; count++) {
    if (at >= to || Ascii.isDigit(byteAt(at))) return false;
    const char = decode(at, to);
    if (kindOf(char) === CharKind.Upper) return false;
    at += widthOf(char);
  }
  return true;
}

function emit<Sink>(from: usize, to: usize, isPart: bool, sink: Sink): void {
  const bytes = v128.load(from);
  let termEnd = TERM + (to - from);
  if (<usize>ctz(i8x16.bitmask(bytes) | 0x10000) >= to - from) v128.store(TERM, Lanes.lower(bytes));
  else {
    termEnd = writeWord(from, to, Folding.Full, TERM);
    if (termEnd === TERM) return;
    termEnd = addSpelling(from, to, termEnd);
  }
  sink.word(TERM, termEnd, from, to, isPart);
}

/** Appends the word's spelling to its folded form in `TERM`, if the two differ. Returns the end of the term. */
function addSpelling(from: usize, to: usize, foldedEnd: usize): usize {
  const length = <u32>(foldedEnd - TERM);
  if (length >= MAX_WORD_BYTES) return foldedEnd;
  const spelling = foldedEnd + 1;
  const spellingEnd = writeWord(from, to, Folding.CaseOnly, spelling);
  if (spellingEnd - spelling === length && sameBytes(TERM, spelling, length)) return foldedEnd;
  store<u8>(foldedEnd, SPELLING_SEPARATOR);
  return spellingEnd;
}

function writeWord(from: usize, to: usize, folding: Folding, out: usize): usize {
  const limit = out + MAX_WORD_BYTES;
  while (from < to && out < limit) {
    const char = decode(from, to);
    out = writeForm(char, folding, out);
    from += widthOf(char);
  }
  return out;
}
