// The one definition of a secret token. Text is redacted as it enters, so nothing behind it holds one.

import { REDACTION_MARK } from '../layout';
import { Ascii, byteAt, Char, countByte, Lanes, peek, startsWithAnyCase } from '../memory/bytes';
import { bearerValueEnd, bearerValueStart } from './bearer';
import { privateKeyEnd } from './private-key';
import { afterEscape, isSlug } from './token-shapes';

/** No secret is shorter than its mark, so redaction works in place. */
const MARK_BYTES: u32 = 3;

/** Whether the last `redact` replaced anything. */
export let foundSecret = false;

let textStart: usize = 0;
let textEnd: usize = 0;
/** Where the secret that was just matched begins. */
let secretStart: usize = 0;
/** Where the prefix that `has` last found ends. */
let prefixEnd: usize = 0;
/** What a failed search has learned, which keeps the scan linear. */
let noJwtBefore: usize = 0;

/** Replaces each secret by the mark and the line breaks that it held. Returns the new end. */
export function redact(from: usize, to: usize): usize {
  textStart = from;
  textEnd = to;
  noJwtBefore = 0;
  let read = from;
  let write = from;
  for (let at = findOpening(from, to); at < to; at = findOpening(at, to)) {
    secretStart = at;
    const end = matchSecret(at);
    if (end === 0) {
      at++;
      continue;
    }
    const lineBreaks = countByte(secretStart, end, Char.LineFeed);
    memory.copy(write, read, secretStart - read);
    write = writeMark(write + secretStart - read);
    memory.fill(write, <u8>Char.LineFeed, lineBreaks);
    write += lineBreaks;
    // Bytes before `end` are overwritten now, so no later match may look at them.
    textStart = at = read = end;
  }
  foundSecret = read !== from;
  if (write !== read) memory.copy(write, read, to - read);
  return write + to - read;
}

function writeMark(at: usize): usize {
  store<u8>(at, 0xe0 | (REDACTION_MARK >> 12));
  store<u8>(at, 0x80 | ((REDACTION_MARK >> 6) & 0x3f), 1);
  store<u8>(at, 0x80 | (REDACTION_MARK & 0x3f), 2);
  return at + MARK_BYTES;
}

class Opening {
  /** Lanes where `first` stands with `other` in the same lane of `ahead`. */
  @inline static pair(here: v128, first: u32, ahead: v128, other: u32): v128 {
    return v128.and(Lanes.equal(here, first), Lanes.equal(ahead, other));
  }

  /** The same where a backslash may stand in the place of `mark`, to escape it. */
  @inline static marked(here: v128, first: u32, ahead: v128, mark: u32): v128 {
    return v128.and(Lanes.equal(here, first), v128.or(Lanes.equal(ahead, mark), Lanes.equal(ahead, Char.Backslash)));
  }
}

/** The next place where a secret might begin. Each pair of bytes is rare in prose. */
function findOpening(from: usize, to: usize): usize {
  for (let at = from; at < to; at += 16) {
    const here = v128.load(at);
    const plus2 = v128.load(at, 2);
    const plus3 = v128.load(at, 3);
    const plus6 = v128.load(at, 6);
    let found = Opening.marked(here, 0x73, plus2, Char.Dash); // sk-
    found = v128.or(found, Opening.marked(here, 0x67, plus3, Char.Underscore)); // ghp_
    found = v128.or(found, Opening.marked(here, 0x67, plus6, Char.Underscore)); // github_pat_
    found = v128.or(found, Opening.pair(here, 0x41, plus3, 0x41)); // AKIA
    found = v128.or(found, Opening.marked(here, 0x78, v128.load(at, 4), Char.Dash)); // xoxb-
    found = v128.or(found, Opening.pair(here, 0x65, plus2, 0x4a)); // eyJ
    found = v128.or(found, Opening.pair(here, Char.Dash, plus3, 0x47)); // -BEGIN
    found = v128.or(found, Opening.pair(Lanes.withLowerBit(here), 0x62, Lanes.withLowerBit(plus3), 0x72)); // bearer
    const lanes = i8x16.bitmask(found);
    if (lanes !== 0) return min(at + ctz(lanes), to);
  }
  return to;
}

/** The end of the secret that opens at `at`, or 0. */
function matchSecret(at: usize): usize {
  const first = byteAt(at);
  if (first === Char.Dash) return matchPrivateKey(at);
  if ((first | 0x20) === 0x62) return startsWithAnyCase(at, textEnd, 'bearer') ? matchBearerValue(at) : 0;
  if (has(at, 'sk-')) return matchApiKey(at);
  if (has(at, 'github_pat_')) return tokenOfAtLeast(at, 19);
  if (has(at, 'ghp_') || has(at, 'gho_') || has(at, 'ghu_') || has(at, 'ghs_') || has(at, 'ghr_')) {
    return alphanumericEnd(prefixEnd) - prefixEnd >= (isWordStart(at) ? 10 : 30) ? tokenEnd(at) : 0;
  }
  if (has(at, 'AKIA') || has(at, 'ASIA')) return matchAwsKeyId(at);
  if (has(at, 'xapp-')) return Ascii.isDigit(peek(prefixEnd, textEnd)) ? tokenOfAtLeast(at, 15) : 0;
  // `xoxo-` is hugs and kisses.
  if (has(at, 'xox') && has(at + 4, '-')) return has(at, 'xoxo') ? 0 : tokenOfAtLeast(at, 15);
  return has(at, 'eyJ') ? matchJwt(at) : 0;
}

/** The marks in `prefix` may be escaped. */
function has(at: usize, prefix: string): bool {
  for (let i = 0; i < prefix.length; i++) {
    at = afterEscape(at, textEnd);
    if (peek(at++, textEnd) !== <u32>prefix.charCodeAt(i)) return false;
  }
  prefixEnd = at;
  return true;
}

function isWordStart(at: usize): bool {
  return at === textStart || !Ascii.isAlphanumeric(byteAt(at - 1));
}

function alphanumericEnd(at: usize): usize {
  while (Ascii.isAlphanumeric(peek(at, textEnd))) at++;
  return at;
}

function isTokenByte(byte: u32): bool {
  return Ascii.isAlphanumeric(byte) || byte === Char.Dash || byte === Char.Underscore;
}

function tokenEnd(at: usize): usize {
  while (isTokenByte(peek(afterEscape(at, textEnd), textEnd))) at = afterEscape(at, textEnd) + 1;
  return at;
}

function tokenOfAtLeast(at: usize, length: usize): usize {
  const end = tokenEnd(at);
  return end - at >= length ? end : 0;
}

/** After a letter, as in `task-proj-plan` or an escaped line break, only a long one counts. So it is for a slug. */
function matchApiKey(at: usize): usize {
  const body = prefixEnd;
  const isNamed = has(at, 'sk-ant-') || has(at, 'sk-proj-') || has(at, 'sk-svcacct-') || has(at, 'sk-admin-');
  if (!isNamed && !has(at, 'sk-or-v1-'))
    return isWordStart(at) && alphanumericEnd(body) - body >= 32 ? tokenEnd(at) : 0;
  return tokenOfAtLeast(at, isWordStart(at) && !isSlug(at, tokenEnd(at)) ? 14 : 48);
}

/** `at` is the dash before `BEGIN`, which stands there however the others are escaped. */
function matchPrivateKey(at: usize): usize {
  secretStart = at - 4;
  return secretStart >= textStart ? privateKeyEnd(secretStart, textEnd) : 0;
}

function matchBearerValue(at: usize): usize {
  secretStart = bearerValueStart(at, textEnd);
  return bearerValueEnd(textStart, at, secretStart, textEnd);
}

function matchAwsKeyId(at: usize): usize {
  const end = at + 20;
  for (let next = at + 4; next < end; next++) {
    const byte = peek(next, textEnd);
    if (!Ascii.isUpper(byte) && !Ascii.isDigit(byte)) return 0;
  }
  return Ascii.isAlphanumeric(peek(end, textEnd)) ? 0 : end;
}

function matchJwt(at: usize): usize {
  if (at < noJwtBefore) return 0;
  const headerEnd = tokenEnd(at);
  noJwtBefore = headerEnd;
  if (headerEnd - at < 8 || !has(headerEnd, '.')) return 0;
  const payloadEnd = tokenEnd(prefixEnd);
  return payloadEnd - headerEnd > 2 && has(payloadEnd, '.') ? tokenEnd(prefixEnd) : 0;
}
