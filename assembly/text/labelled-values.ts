// Values that a label gives away: `API_KEY=…`, `"token": "…"`, `**Password:** …`, `the secret is …`.

import { Ascii, byteAt, Char, findByte, peek, skipSpace, startsWith, startsWithAnyCase } from '../memory/bytes';
import { hideQuotedKey } from './quoted-keys';
import { endsCell, hideColumn } from './secret-columns';
import { Evidence, hideValue, mayBeSecret } from './secret-evidence';
import { COPULAS, PREPOSITIONS, PUBLIC_QUALIFIERS, PUBLIC_SUFFIXES, Rule, SECRET_QUALIFIERS } from './secret-table';
import { byteBefore, charAt, charEnd, isWordStart, textEnd, textStart } from './secret-text';
import { isQuote, isTokenChar, listedWordEnd } from './secret-values';

const SMALL_S: u32 = 0x73;
const MAX_WORD_BYTES: usize = 16;
const MAX_SUFFIX_BYTES: usize = 32;
const MAX_PHRASE_BYTES: usize = 48;
const MAX_GAP_BYTES: usize = 96;
const MAX_ADDRESS_BYTES: usize = 512;
const MAX_HEADER_BYTES: usize = 400;
const MAX_COOKIES_BYTES: usize = 4096;
const MAX_NAME_WORDS = 2;
const MAX_LINE_BREAKS = 4;
/** Shorter labels occur inside words, as in `monkey` and `compass`. */
const MIN_INNER_LABEL_BYTES: usize = 5;

/** Of the gap that `gapEnd` last read: whether it assigns, as `:` and `is` do, and whether it leaves the line. */
export let isAssigned = false;
export let isBelow = false;
/** How far the last header was read. A line that says `cookie` often is still read once. */
let parametersEnd: usize = 0;

export function forgetParameters(): void {
  parametersEnd = 0;
}

export function hideLabelledValue(label: usize, anchorEnd: usize, rule: Rule): void {
  anchorEnd = withoutSign(anchorEnd);
  const end = labelEnd(anchorEnd);
  if (end === 0) return;
  const named = nameEnd(end);
  if (named === end && isFollowedByProse(end)) return;
  if (hideQuotedKey(end)) return;
  const from = argumentEnd(label, end);
  const next = gapEnd(from);
  const phrase: usize = isAssigned || isBelow ? 0 : phraseEnd(next);
  if (phrase === 0 && named === end && from === end && !mayBeSecret(next) && !endsCell(label, end)) return;
  const qualifier = wordBefore(label);
  const qualifierEnd = Ascii.isLetter(byteBefore(label)) || qualifier === label ? label : label - 1;
  const isQualified = isListed(qualifier, qualifierEnd, SECRET_QUALIFIERS);
  if (anchorEnd - label < MIN_INNER_LABEL_BYTES && !beginsWord(label) && !isQualified) return;
  const isVariable = byteBefore(label) === Char.Underscore && Ascii.isUpper(byteAt(label));
  let evidence = rule === Rule.PasswordLabel ? Evidence.Password : Evidence.Token;
  if (rule === Rule.KeyLabel && !isQualified && !isVariable) {
    if (peek(anchorEnd, textEnd) === SMALL_S) return;
    evidence = Evidence.Key;
  }
  if (isAlsoAWord(label, anchorEnd) && !isVariable && !isQualified) evidence = Evidence.Pass;
  if (isListed(qualifier, qualifierEnd, PUBLIC_QUALIFIERS) && rule !== Rule.PasswordLabel) return;
  const cellEnd = phrase !== 0 && byteAt(phrase) === Char.Pipe ? phrase : end;
  hideColumn(label, cellEnd, evidence, evidence === Evidence.Password && end === anchorEnd);
  const isVague = evidence === Evidence.Key || evidence === Evidence.Pass;
  const value = gapEnd(phrase === 0 || isVague ? from : phrase);
  if (value > end && hideValue(value, textEnd, evidence, isAssigned || from > end, isBelow)) {
    if (isBelow) hideItems(value, evidence);
  } else if (named > end && !isVague) {
    // The name may as well change the subject, as in `Password hotline:`, so the value must speak for itself.
    const namedValue = gapEnd(named);
    hideValue(namedValue, textEnd, evidence, false, isBelow);
  }
}

/** `pw` is too short for an anchor and `user` too frequent, so they are listed with their sign. */
export function withoutSign(anchorEnd: usize): usize {
  return Ascii.isPunctuation(byteAt(anchorEnd - 1)) ? anchorEnd - 1 : anchorEnd;
}

/** Where the value of a label begins, also after a name or a phrase such as `for the router`. 0 if it is no label. */
export function valueAfterLabel(anchorEnd: usize): usize {
  const end = labelEnd(withoutSign(anchorEnd));
  if (end === 0) return 0;
  const value = gapEnd(nameEnd(end));
  const phrase: usize = isAssigned || isBelow ? 0 : phraseEnd(value);
  return phrase === 0 ? value : gapEnd(phrase);
}

/** The end of a name of a word or two between a label and its sign, as in `API key GitHub:`. Otherwise `end`. */
function nameEnd(end: usize): usize {
  let at = end;
  for (let words = 0; words < MAX_NAME_WORDS && peek(at, textEnd) === Char.Space; words++) {
    const word = peek(at + 1, textEnd) === Char.OpenBracket ? at + 2 : at + 1;
    at = word;
    while (at < word + MAX_WORD_BYTES && Ascii.isAlphanumeric(peek(at, textEnd))) at++;
    if (at === word) break;
    const sign = peek(at, textEnd) === Char.CloseBracket ? at + 1 : at;
    if (startsWith(sign, textEnd, ': ') || startsWith(sign, textEnd, ':*') || startsWith(sign, textEnd, ' - '))
      return isListed(word, at, PUBLIC_SUFFIXES) ? end : sign;
  }
  return end;
}

/** For a label that is a call's first argument, as in `define('DB_PASSWORD', …)`: the end of its comma. Otherwise `end`. */
function argumentEnd(label: usize, end: usize): usize {
  if (!isQuote(peek(end, textEnd)) || peek(end + 1, textEnd) !== Char.Comma) return end;
  let at = label;
  while (label - at < MAX_SUFFIX_BYTES && isTokenChar(byteBefore(at))) at--;
  if (!isQuote(byteBefore(at))) return end;
  const isFirst = byteBefore(byteBefore(at - 1) === Char.Space ? at - 2 : at - 1) === Char.OpenParen;
  return isFirst && isQuote(peek(skipSpace(end + 2, textEnd), textEnd)) ? end + 2 : end;
}

/** The further items of a list whose first, at `item`, was a secret. */
function hideItems(item: usize, evidence: Evidence): void {
  do {
    const dash = skipSpace(findByte(item, textEnd, Char.LineFeed), textEnd);
    if (!startsWith(dash, textEnd, '- ')) return;
    item = gapEnd(dash);
  } while (hideValue(item, textEnd, evidence, true, true));
}

/** Most labels are words in a sentence. This tells so before any list is read. */
function isFollowedByProse(end: usize): bool {
  if (peek(end, textEnd) !== Char.Space) return false;
  let at = end + 1;
  while (at < end + MAX_WORD_BYTES && peek(at, textEnd) - 0x61 < 26) at++;
  if (at === end + 1 || peek(at, textEnd) !== Char.Space) return false;
  return at > end + 4 || (!isListed(end + 1, at, COPULAS) && !isListed(end + 1, at, PREPOSITIONS));
}

/** `pass` and `passe`, as in `boarding pass`. */
export function isAlsoAWord(label: usize, end: usize): bool {
  return (
    end - label <= 5 && startsWithAnyCase(label, end, 'pass') && !startsWith(max(textStart, label - 3), label, 'de ')
  );
}

/** The credentials of any scheme, and each random parameter of schemes such as Digest. */
export function hideAuthorization(nameEnd: usize): void {
  const scheme = gapEnd(nameEnd);
  if (!isAssigned || isBelow) return;
  let at = scheme;
  while (at < scheme + MAX_SUFFIX_BYTES && (Ascii.isAlphanumeric(charAt(at)) || charAt(at) === Char.Dash)) at = charEnd;
  if (charAt(at) !== Char.Space) {
    hideValue(scheme, textEnd, Evidence.Token, false, false);
    return;
  }
  const credentials = gapEnd(at);
  if (isBelow || hideValue(credentials, textEnd, Evidence.Credentials, true, false)) return;
  if (!hideValue(scheme, textEnd, Evidence.Token, false, false)) hideParameters(credentials, MAX_HEADER_BYTES);
}

/** Each random value of a header such as `Cookie: a=…; b=…`. */
export function hideCookies(nameEnd: usize): void {
  const first = gapEnd(nameEnd);
  if (!isAssigned || isBelow) return;
  let at = first;
  while (at < first + MAX_PHRASE_BYTES && isTokenChar(peek(at, textEnd)) && byteAt(at) !== Char.Equals) at++;
  if (peek(at, textEnd) === Char.Equals) hideParameters(at, MAX_COOKIES_BYTES);
}

/** Each random value behind `=` in the rest of the line. */
function hideParameters(from: usize, maxBytes: usize): void {
  const limit = min(textEnd, from + maxBytes);
  let at = max(from, parametersEnd);
  for (; at < limit && byteAt(at) !== Char.LineFeed; at++) {
    if (byteAt(at) === Char.Equals) hideValue(gapEnd(at), textEnd, Evidence.Token, true, isBelow);
  }
  parametersEnd = at;
}

export function isListed(from: usize, to: usize, words: string): bool {
  return to > from && listedWordEnd(from, to, words) === to;
}

export function beginsWord(at: usize): bool {
  return isWordStart(at) || (Ascii.isUpper(byteAt(at)) && !Ascii.isUpper(byteBefore(at)));
}

/** Steps over the space, dash or underscore that joins the word that ends at `end` to the next. */
export function nextWord(end: usize): usize {
  const joint = peek(end, textEnd);
  return joint === Char.Space || joint === Char.Dash || joint === Char.Underscore ? end + 1 : end;
}

/** Where the word begins that stands before `label`, joined to it or one mark away. `label` if there is none. */
export function wordBefore(label: usize): usize {
  const before = byteBefore(label);
  const isApart = before === Char.Space || before === Char.Underscore || before === Char.Dash || before === Char.Dot;
  const end = isApart ? label - 1 : label;
  let at = end;
  while (end - at < MAX_WORD_BYTES && Ascii.isLetter(byteBefore(at))) {
    at--;
    // `PublicKey` before `Token` is read as one word.
    if (beginsWord(at) && !startsWith(at, end, 'Key')) break;
  }
  return at === end ? label : at;
}

/** The end of a label with its plural and suffixes, as in `API_KEY_PROD`. 0 if it is another word or names no secret. */
function labelEnd(anchorEnd: usize): usize {
  let at = peek(anchorEnd, textEnd) === SMALL_S ? anchorEnd + 1 : anchorEnd;
  const isSameCase = Ascii.isUpper(peek(at, textEnd)) === Ascii.isUpper(byteAt(at - 1));
  if (Ascii.isLetter(peek(at, textEnd)) && byteAt(at - 1) < 0x80 && (isSameCase || !Ascii.isUpper(byteAt(at))))
    return 0;
  let suffix = at;
  while (at < anchorEnd + MAX_SUFFIX_BYTES && byteAt(anchorEnd - 1) < 0x80) {
    const char = charAt(at);
    if (char === Char.Underscore || char === Char.Dash) {
      const next = charEnd;
      if (!Ascii.isAlphanumeric(peek(next, textEnd))) break;
      suffix = at = next;
    } else if (Ascii.isAlphanumeric(char)) {
      if (beginsWord(at)) suffix = at;
      at = charEnd;
    } else break;
  }
  return at >= anchorEnd + MAX_SUFFIX_BYTES || isListed(suffix, at, PUBLIC_SUFFIXES) ? 0 : at;
}

/** The end of `(staging)` or `for the router` at `from`, if a value is assigned right after it. Otherwise 0. */
export function phraseEnd(from: usize): usize {
  if (peek(from, textEnd) !== Char.OpenParen && listedWordEnd(from, textEnd, PREPOSITIONS) === 0) return 0;
  const limit = min(textEnd, from + MAX_PHRASE_BYTES);
  for (let at = from; at < limit; at++) {
    const byte = byteAt(at);
    if (byte === Char.Slash && byteAt(at - 1) === Char.Slash) break;
    if (byte === Char.Colon ? peek(at + 1, textEnd) !== Char.Slash : byte === Char.Equals || byte === Char.Pipe)
      return at;
    if (byte === Char.LineFeed || byte === Char.Comma || (byte === Char.Dot && peek(at + 1, limit) <= 0x20)) break;
    if (byte === Char.Space && listedWordEnd(at + 1, textEnd, COPULAS) !== 0) return at;
  }
  return 0;
}

/** Steps over the marks, markup and little words between a label and its value. */
function gapEnd(from: usize): usize {
  isAssigned = isBelow = false;
  let at = from;
  let limit = from + MAX_GAP_BYTES;
  for (let lineBreaks = 0; at < limit; ) {
    const char = charAt(at);
    let next = charEnd;
    if (char === Char.LineFeed) {
      if (++lineBreaks > MAX_LINE_BREAKS) break;
      isBelow = true;
      next = afterFence(next);
    } else if (char === Char.Less) next = afterTag(next);
    else if (char === Char.CloseBracket && at <= from + 2) {
      next = afterAddress(next);
      limit += next - at - 1;
    } else if (!isDecoration(char)) {
      next = assignmentEnd(at, char, next);
      if (next !== 0) isAssigned = true;
      else if (char > 0x7f) next = typographyEnd(at);
    }
    if (next === 0) break;
    at = next;
  }
  return at;
}

/** Steps over the `(address)` of a link whose text is a label. `from` if there is none. */
function afterAddress(from: usize): usize {
  if (peek(from, textEnd) !== Char.OpenParen) return from;
  const limit = min(textEnd, from + MAX_ADDRESS_BYTES);
  let depth = 0;
  for (let at = from; at < limit && byteAt(at) !== Char.LineFeed; at++) {
    if (byteAt(at) === Char.OpenParen) depth++;
    else if (byteAt(at) === Char.CloseParen && --depth === 0) return at + 1;
  }
  return from;
}

/** The end of a typographic quote or a no-break space at `at`, or 0. */
function typographyEnd(at: usize): usize {
  return listedWordEnd(at, textEnd, '“ ” „ ‘ ’ « » 「 \u00a0 \u202f');
}

function isDecoration(char: u32): bool {
  return Ascii.isBlank(char) || isQuote(char) || char === Char.Star;
}

/** The end of the sign or word at `at` that assigns a value, or 0. `char` is what stands there, up to `next`. */
function assignmentEnd(at: usize, char: u32, next: usize): usize {
  if (char === Char.Colon || char === Char.Equals || char === Char.Pipe || char === Char.Greater) return next;
  const after = peek(next, textEnd);
  if (char === Char.Dash || char === Char.Underscore)
    return after <= 0x20 || after === Char.Greater || after === char ? next : 0;
  if (char > 0x7f) {
    const sign = listedWordEnd(at, textEnd, '： – — →');
    if (sign !== 0) return sign;
  }
  // A setting may be a pair, as in `<add key="Token" value="…">`.
  if (startsWithAnyCase(at, textEnd, 'value:') || startsWithAnyCase(at, textEnd, 'value=')) return at + 6;
  // A type stands between a variable and its value, as in `token: string = "…"`.
  const type: usize = isAssigned ? listedWordEnd(at, textEnd, 'string str') : 0;
  if (type !== 0 && startsWith(type, textEnd, ' =')) return type;
  const word: usize = isAssigned ? 0 : listedWordEnd(at, textEnd, COPULAS);
  return word !== 0 && (char > 0x7f || !Ascii.isAlphanumeric(peek(word, textEnd))) ? word : 0;
}

/** Steps over a line that opens a block of code. */
function afterFence(line: usize): usize {
  if (!startsWith(line, textEnd, '```') && !startsWith(line, textEnd, '~~~')) return line;
  let at = line + 3;
  while (Ascii.isLetter(peek(at, textEnd))) at++;
  return at;
}

/** The end of a closing tag, or of one that wraps a value. 0 for anything else, such as `<token>`. */
function afterTag(name: usize): usize {
  let at = peek(name, textEnd) === Char.Slash ? name + 1 : name;
  at = listedWordEnd(at, textEnd, 'b i u em strong mark font code span td th dt dd kbd');
  if (at !== 0 && peek(at, textEnd) === Char.Space) at = findByte(at, min(textEnd, at + MAX_GAP_BYTES), Char.Greater);
  return at !== 0 && peek(at, textEnd) === Char.Greater ? at + 1 : 0;
}
