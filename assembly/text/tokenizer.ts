// A word is a run of letters, digits and marks, or one character of an unspaced script.
// Its term is its folded form; when that lost an accent, the separator and the caseless spelling follow.
//
// `Sink` is any class with `word(term, termEnd, from, to, isPart)`. Each sink gets its own compiled loop.
// A part (`soma` and `total` of `somaTotal`, `c` of `C++`) follows its word and takes no position in a phrase.

import { CharKind, SPELLING_SEPARATOR } from '../layout';
import { Ascii, byteAt, Char, Lanes, peek, sameBytes, startsWith } from '../memory/bytes';
import { decode, Form, kindOf, widthOf, writeForm } from './unicode';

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
      if (first >= 0x80) at = takeAnyWord(at, to, sink);
      else at = first === Char.Semicolon ? skipBase64(at, to) : at + 1;
      continue;
    }
    // Nearly every word is short ASCII with no capital after the first, and is done with one load.
    const bytes = v128.load(at);
    const lowered = Lanes.withLowerBit(bytes);
    const plain = i8x16.bitmask(v128.or(Lanes.inRange(bytes, 0x61, 26), Lanes.inRange(bytes, 0x30, 10)));
    const length = <usize>ctz(~(plain | 1));
    const end = at + length;
    const next = byteAt(end);
    if (end > to || next >= 0x80 || Ascii.isAlphanumeric(next) || next === Char.Plus || next === Char.Hash) {
      at = takeAnyWord(at, to, sink);
      continue;
    }
    v128.store(TERM, lowered);
    sink.word(TERM, TERM + length, at, end, false);
    at = next === Char.Space ? end + 1 : end;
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

/** Takes the word at `from`, or steps over the character there. Returns the position after it. */
function takeAnyWord<Sink>(from: usize, to: usize, sink: Sink): usize {
  const first = decode(from, to);
  const firstKind = kindOf(first);
  let end = from + widthOf(first);
  if (firstKind < CharKind.Unspaced) return end;

  const isUnspaced = firstKind === CharKind.Unspaced;
  let hasInnerCapital = false;
  while (end < to) {
    const char = decode(end, to);
    const kind = kindOf(char);
    if (kind !== CharKind.Mark && (isUnspaced || kind < CharKind.Lower)) break;
    if (kind === CharKind.Upper) hasInnerCapital = true;
    end += widthOf(char);
  }

  const nameEnd = isUnspaced ? end : skipLanguageSuffix(from, end, to);
  emit(from, nameEnd, !isUnspaced, false, sink);
  if (nameEnd > end) emit(from, end, true, true, sink);
  else if (hasInnerCapital && end - from <= MAX_SPLIT_BYTES) emitCamelParts(from, end, sink);
  return nameEnd;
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
      if (at - partStart >= MIN_PART_BYTES) emit(partStart, at, true, true, sink);
      partStart = at;
    }
    if (kind !== CharKind.Mark) previous = kind;
    at = next;
  }
  if (partStart > from && to - partStart >= MIN_PART_BYTES) emit(partStart, to, true, true, sink);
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

function emit<Sink>(from: usize, to: usize, keepsSpelling: bool, isPart: bool, sink: Sink): void {
  let end = writeWord(from, to, Form.Folded, TERM);
  const length = <u32>(end - TERM);
  if (length === 0) return;
  if (keepsSpelling && length < MAX_WORD_BYTES && !isAscii(from, to)) {
    const spelling = end + 1;
    const spellingEnd = writeWord(from, to, Form.Caseless, spelling);
    if (spellingEnd - spelling !== length || !sameBytes(TERM, spelling, length)) {
      store<u8>(end, SPELLING_SEPARATOR);
      end = spellingEnd;
    }
  }
  sink.word(TERM, end, from, to, isPart);
}

function writeWord(from: usize, to: usize, form: Form, out: usize): usize {
  const limit = out + MAX_WORD_BYTES;
  while (from < to && out < limit) {
    const char = decode(from, to);
    out = writeForm(char, form, out);
    from += widthOf(char);
  }
  return out;
}

function isAscii(from: usize, to: usize): bool {
  while (from < to && byteAt(from) < 0x80) from++;
  return from === to;
}
