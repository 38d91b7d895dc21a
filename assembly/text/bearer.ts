// Tells the credential after `Bearer` from the next word of a sentence. Only `secrets.ts` asks.

import { Ascii, byteAt, Char, countByte, peek, startsWith, startsWithAnyCase } from '../memory/bytes';

/** What the redaction mark needs. */
const MIN_VALUE_BYTES: usize = 3;
const MIN_CODE_BYTES: usize = 6;
const LONG_WORD_BYTES: usize = 16;
const LONGER_THAN_A_WORD: usize = 20;
const LONGER_THAN_A_COMPOUND: usize = 28;
/** Past this anything is a credential, so no stretch of text is measured more than a few times. */
const LONGER_THAN_A_PATH: usize = 64;

/** Of the value that `measure` last read. A run is letters and digits with nothing between them. */
let longestRun: usize = 0;
/** A run of some length has letters and digits, or several capitals inside: `a1b2c3`, but not `McGregor`. */
let hasRandomRun = false;
/** A digit, an underscore or padding. */
let hasCodeByte = false;

function isQuote(byte: u32): bool {
  return byte === Char.Quote || byte === Char.Apostrophe || byte === Char.Backtick;
}

function isBetween(byte: u32): bool {
  const isMarkup = isQuote(byte) || byte === Char.Star || byte === Char.Less || byte === Char.Greater;
  return isMarkup || Ascii.isBlank(byte) || byte === Char.LineFeed || byte === Char.Colon || byte === Char.Equals;
}

/** `word` is where `bearer` stands. */
export function bearerValueStart(word: usize, to: usize): usize {
  let at = startsWith(word + 6, to, '%20') ? word + 9 : word + 6;
  while (isBetween(peek(at, to))) at++;
  return at;
}

/** The end of the value that begins at `start`, or 0 when it is prose. The text is `[from, to)`. */
export function bearerValueEnd(from: usize, word: usize, start: usize, to: usize): usize {
  if (start === word + 6) return 0;
  const end = measure(start, to);
  const length = end - start;
  if (length >= LONGER_THAN_A_PATH || longestRun >= LONGER_THAN_A_WORD) return end;
  if (!standsAsInHeader(word + 6, start)) return hasRandomRun && length >= LONG_WORD_BYTES ? end : 0;
  if (hasRandomRun || length >= LONGER_THAN_A_COMPOUND) return end;
  const looksLikeCode = length >= (hasCodeByte ? MIN_CODE_BYTES : LONG_WORD_BYTES);
  if (looksLikeCode && Ascii.isUpper(byteAt(word))) return end;
  return length >= MIN_VALUE_BYTES && followsAuthorization(from, word) ? end : 0;
}

/** Only blanks, and perhaps an opening quote, part the word from the value. */
function standsAsInHeader(wordEnd: usize, start: usize): bool {
  let at = wordEnd;
  while (at < start && Ascii.isBlank(byteAt(at))) at++;
  return at > wordEnd && (at === start || (at + 1 === start && isQuote(byteAt(at))));
}

function followsAuthorization(from: usize, word: usize): bool {
  let end = word;
  while (end > from && word - end < 8 && !Ascii.isAlphanumeric(byteAt(end - 1))) end--;
  const isAssigned = countByte(end, word, Char.Colon) + countByte(end, word, Char.Equals) > 0;
  return isAssigned && end >= from + 13 && startsWithAnyCase(end - 13, end, 'authorization');
}

/** Returns the value's end, without a full stop. */
function measure(start: usize, to: usize): usize {
  longestRun = 0;
  hasRandomRun = hasCodeByte = false;
  let end = measureRun(start, to);
  while (end < to && joinsRuns(start, end, to)) {
    if (byteAt(end) === Char.Underscore || byteAt(end) === Char.Equals) hasCodeByte = true;
    end = measureRun(end + 1, to);
  }
  while (end > start && byteAt(end - 1) === Char.Dot) end--;
  return end;
}

function measureRun(from: usize, to: usize): usize {
  let digits: usize = 0;
  let innerCapitals = 0;
  let at = from;
  for (; Ascii.isAlphanumeric(peek(at, to)); at++) {
    if (Ascii.isDigit(byteAt(at))) digits++;
    else if (at > from && Ascii.isUpper(byteAt(at)) && !Ascii.isUpper(byteAt(at - 1))) innerCapitals++;
  }
  const length = at - from;
  longestRun = max(longestRun, length);
  if (digits > 0) hasCodeByte = true;
  const isMixed = (digits > 0 && digits < length) || innerCapitals > 1;
  if ((length >= MIN_CODE_BYTES && isMixed) || digits >= LONG_WORD_BYTES / 2) hasRandomRun = true;
  return at;
}

/** RFC 6750's marks, and inside a value those that services use all the same: `%2F`, `id:key`, `org!key`, `7|key`. */
function joinsRuns(start: usize, at: usize, to: usize): bool {
  switch (byteAt(at)) {
    case Char.Dash:
    case Char.Dot:
    case Char.Underscore:
    case Char.Tilde:
    case Char.Plus:
    case Char.Slash:
    case Char.Equals:
      return true;
    case Char.Percent:
    case Char.Colon:
    case Char.Bang:
      return Ascii.isAlphanumeric(peek(at + 1, to));
    case Char.Pipe:
      // Anywhere else it ends a table's cell.
      return at - start < MIN_CODE_BYTES && Ascii.isDigit(byteAt(start)) && Ascii.isAlphanumeric(peek(at + 1, to));
    default:
      return false;
  }
}
