// How much a value must look like a secret, given how clearly its label says that it is one.

import { Ascii, byteAt, Char, countByte, peek, skipRun, startsWith } from '../memory/bytes';
import { charAt, charEnd, hide, textEnd } from './secret-text';
import {
  isCodeOrAddress,
  isQuote,
  JUDGED_BYTES,
  looksLikePassword,
  looksRandom,
  Shape,
  valueEnd,
} from './secret-values';
import { digitsEnd } from './token-shapes';

/** What the label says. */
export enum Evidence {
  Password,
  /** `pass`, which may be a ticket or the result of a test. */
  Pass,
  /** What follows the scheme of an `Authorization` header. */
  Credentials,
  Token,
  /** `key` alone, which may name a citation, a record or a setting. */
  Key,
  /** Only a few digits count. */
  Pin,
}

const ZERO: u32 = 0x30;
const MIN_PIN_DIGITS: usize = 4;
/** More digits make a telephone number, and after capitals a ticket. */
export const MAX_PIN_DIGITS: usize = 8;
const MIN_VALUE_BYTES: usize = 6;
const MIN_CREDENTIALS_BYTES: usize = 8;
const MIN_TOKEN_BYTES: usize = 12;
/** For a value whose label is unclear, or only stands near it. */
const MIN_LOOSE_BYTES: usize = 20;
const UUID_BYTES: usize = 36;

/**
 * Hides the value at `from` if it is a secret, and says whether it was. Without `isAssigned` only blanks part it from its
 * label. With `isAlone` nothing else may follow it on its line, or before `to`.
 */
export function hideValue(from: usize, to: usize, evidence: Evidence, isAssigned: bool, isAlone: bool): bool {
  const limit = min(to, from + JUDGED_BYTES);
  let end = evidence === Evidence.Pin ? pinEnd(from, limit) : valueEnd(from, limit);
  if (evidence === Evidence.Password) end = accentedEnd(from, end, limit);
  if (!isSecret(from, end, evidence, isAssigned)) return false;
  if (limit < to && end + 8 > limit) end = valueEnd(from, to);
  if (isAlone && !endsLine(end, to)) return false;
  hide(from, end);
  return true;
}

/** A password may go on past `end` with accented letters. Only a digit then tells it from a word. */
function accentedEnd(from: usize, end: usize, to: usize): usize {
  let at = end;
  while (isAccentedLetter(at, to)) at = valueEnd(at + 2, to);
  if (at === end) return end;
  Shape.measure(from, at);
  return Shape.digits > 0 ? at : end;
}

/** The first byte in UTF-8 of U+00C0 to U+017F. */
function isAccentedLetter(at: usize, to: usize): bool {
  return at + 2 <= to && byteAt(at) - 0xc3 < 3;
}

/** False for a short value and for a plain word, whatever its label. */
export function mayBeSecret(from: usize): bool {
  let end = from;
  while (end < from + MIN_TOKEN_BYTES && peek(end, textEnd) - 0x21 < 0x5e) end++;
  if (end - from < MIN_VALUE_BYTES) return isAccentedLetter(end, textEnd);
  let at = from + 1;
  while (at < end && byteAt(at) - 0x61 < 26) at++;
  return at < end || end - from === MIN_TOKEN_BYTES || !Ascii.isLetter(byteAt(from));
}

function isSecret(from: usize, to: usize, evidence: Evidence, isAssigned: bool): bool {
  const length = to - from;
  if (evidence === Evidence.Pin) return length > 0;
  if (length < MIN_VALUE_BYTES || isCodeOrAddress(from, to)) return false;
  if (evidence === Evidence.Password || evidence === Evidence.Pass) {
    if (!looksLikePassword(from, to)) return false;
    if (isAssigned && evidence === Evidence.Password) return true;
    return length >= MIN_CREDENTIALS_BYTES && (Shape.breaks >= 3 || isQuoted(to));
  }
  const assignedBytes = evidence === Evidence.Credentials ? MIN_CREDENTIALS_BYTES : MIN_TOKEN_BYTES;
  if (length < (isAssigned && evidence !== Evidence.Key ? assignedBytes : MIN_LOOSE_BYTES)) return false;
  if (isParameter(from, to) || !looksRandom(from, to)) return false;
  // A list of abbreviations, such as `MD,PhD,FRCP`.
  if (Shape.digits === 0 && countByte(from, to, Char.Comma) > 0) return false;
  if (evidence !== Evidence.Key) return isAssigned || Shape.breaks >= 3;
  const isUuid = length === UUID_BYTES && countByte(from, to, Char.Dash) === 4;
  if (Shape.isHex) return isAssigned && !isUuid;
  return Shape.breaks * 6 >= Shape.letters + Shape.digits;
}

/**
 * The end of a PIN, which spaces may group and a spreadsheet may write as `4,711` or `4711.00`. Further PINs of its length
 * may follow, as in `4711/0815`. `from` for any other number or word.
 */
function pinEnd(from: usize, to: usize): usize {
  const first = digitsEnd(from, to);
  const width = first - from;
  if (width === 0 || width > MAX_PIN_DIGITS) return from;
  if (width < MIN_PIN_DIGITS && peek(first, to) === Char.Comma && digitsEnd(first + 1, to) === first + 4)
    return numberGoesOn(first + 4, to) ? from : first + 4;
  let pin = from;
  for (let group = from, digits = width; digitsEnd(group, to) === group + width; digits += width) {
    let end = group + width;
    if (startsWith(end, to, '.0')) end = skipRun(end + 1, to, ZERO);
    if (digits >= MIN_PIN_DIGITS && !numberGoesOn(end, to)) pin = end;
    const mark = peek(end, to);
    const isList = width >= MIN_PIN_DIGITS && (mark === Char.Slash || mark === Char.Comma);
    if (!isList && (mark !== Char.Space || width > MIN_PIN_DIGITS)) break;
    group = skipRun(end + 1, to, Char.Space);
  }
  return pin;
}

/** As in `4711a`, `2026-03-04`, `2024/25` and `1200.50`. */
function numberGoesOn(end: usize, to: usize): bool {
  const next = peek(end, to);
  if (next === Char.Dash || next === Char.Slash || next === Char.Dot) return Ascii.isDigit(peek(end + 1, to));
  return Ascii.isAlphanumeric(next);
}

function isQuoted(end: usize): bool {
  return Shape.digits > 0 && isQuote(peek(end, textEnd));
}

/** `name=value`. Base64 has `=` only at its end. */
function isParameter(from: usize, to: usize): bool {
  let at = from;
  while (at < to && Ascii.isLetter(byteAt(at))) at++;
  return at < to - 2 && byteAt(at) === Char.Equals;
}

function endsLine(at: usize, to: usize): bool {
  for (; at < to; at = charEnd) {
    const char = charAt(at);
    if (char === Char.LineFeed) break;
    if (char > 0x7e || Ascii.isAlphanumeric(char)) return false;
  }
  return true;
}
