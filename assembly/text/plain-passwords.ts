// Passwords that look like nothing: `wifi_password: sunshine`. Only the place gives one away, so its key must leave no
// doubt, and it must be the key's whole value.

import { Ascii, afterLast, byteAt, Char, findByte, peek, startsWith } from '../memory/bytes';
import { beginsWord, isAlsoAWord, isListed, nextWord, phraseEnd, withoutSign, wordBefore } from './labelled-values';
import { isEmojiAt, MAX_VALUE_BYTES, passphraseEnd, wordEnd } from './plain-words';
import {
  ALGORITHMS,
  LENGTH_UNITS,
  PASSWORD_ERRORS,
  PASSWORD_OWNERS,
  PASSWORD_STATES,
  PASSWORD_VERBS,
  Rule,
  SECRET_QUALIFIERS,
  TOKEN_OWNERS,
  TYPE_NAMES,
  URL_PLACEHOLDERS,
} from './secret-table';
import { byteBefore, hide, isNoBreakSpace, textEnd } from './secret-text';
import { isPlaceholder, isQuote, isSmallLetter, listedWordEnd, looksLikePassword } from './secret-values';

const MIN_PASSWORD_CHARS = 4;
/** Shorter ones name a coin or a piece in a game. */
const MIN_TOKEN_CHARS = 6;
const MAX_KEY_BYTES: usize = 64;
const MAX_PADDING_BYTES: usize = 64;
const MAX_HEADING_BYTES: usize = 128;

/** Hides the word or passphrase that is assigned to the label at `label`. */
export function hidePlainValue(label: usize, anchorEnd: usize, rule: Rule): void {
  anchorEnd = withoutSign(anchorEnd);
  const isPassword = rule === Rule.PasswordLabel;
  const sign = signAfter(isPassword ? ownerEnd(anchorEnd) : anchorEnd);
  if (sign === 0 || followsVerb(label)) return;
  const isEquals = byteAt(sign) === Char.Equals;
  const signEnd = sign + (byteAt(sign) > 0x7f ? 3 : startsWith(sign, textEnd, '::') ? 2 : 1);
  const value = valueStart(signEnd);
  const isChosen = isListed(label, anchorEnd, 'secret') && isChosenSecret(value);
  if (!isChosen && !namesSecret(label, anchorEnd, rule)) return;
  const isMemorable = isPassword || isChosen;
  const passphrase: usize = isPassword && !follows(label, PASSWORD_ERRORS) ? passphraseEnd(value) : 0;
  const end = passphrase === 0 ? wordEnd(value) : passphrase;
  if (passphrase === 0 && !isPlainSecret(value, end, isMemorable)) return;
  const opener = byteAt(value - 1);
  if (isQuote(opener) ? peek(end, textEnd) !== opener : !endsValue(end) && !endsItem(label, end)) return;
  if (!isEquals && isInHeading(label)) return;
  // Code assigns variables as a file of settings assigns words, and a path or an address has colons too.
  const mayBeCode = isEquals && !isQuote(opener) && !isVariable(sign, value);
  if (mayBeCode && !(isMemorable && isSetting(label, value, end))) return;
  if (value === signEnd && byteAt(sign) === Char.Colon && !beginsLine(keyStart(label))) return;
  hide(value, end);
}

/** Hides the cell `[from, to)` of a column of passwords, if it is one word or a passphrase. */
export function hidePlainCell(from: usize, to: usize): void {
  const passphrase = passphraseEnd(from);
  const end = passphrase === 0 ? wordEnd(from) : passphrase;
  if (skipMarkup(end) >= to && (passphrase !== 0 || isPlainSecret(from, end, true))) hide(from, end);
}

/** Whether the key is a step or a question, as `Reset password` and `has_password` are. */
export function followsVerb(label: usize): bool {
  return follows(label, PASSWORD_VERBS);
}

export function follows(label: usize, words: string): bool {
  return isListed(wordBefore(label), Ascii.isLetter(byteBefore(label)) ? label : label - 1, words);
}

/** Whether the key that ends in this label can mean nothing but a secret. */
function namesSecret(label: usize, end: usize, rule: Rule): bool {
  const isQualified = follows(label, SECRET_QUALIFIERS);
  if (rule === Rule.PasswordLabel) {
    // `access pass` is a ticket, and `first_pass` a step.
    if (isAlsoAWord(label, end)) return follows(label, PASSWORD_OWNERS);
    return end - label > 3 || beginsWord(label) || isQualified;
  }
  if (rule === Rule.KeyLabel) return isQualified && isListed(label, end, 'key');
  // A bare `token` may be a parser's, and a bare `secret` the name of one.
  return isListed(label, end, 'secret token') && (isQualified || follows(label, TOKEN_OWNERS));
}

/** Whether the word reads like `hunter2`. The name of a secret has marks between its parts, as `db-tls-2` has. */
function isChosenSecret(value: usize): bool {
  const end = wordEnd(value);
  if (findByte(value, end, Char.Dash) < end || findByte(value, end, Char.Underscore) < end) return false;
  return looksLikePassword(value, end);
}

/** One `#` before a small letter is taken for a comment in a file of settings. */
function isInHeading(label: usize): bool {
  let line = label;
  while (label - line < MAX_HEADING_BYTES && byteBefore(line) >= <u32>Char.Space) line--;
  if (byteBefore(line) === Char.Tab) return false;
  return startsWith(line, label, '##') || (startsWith(line, label, '# ') && !isSmallLetter(byteAt(line + 2)));
}

/** Steps over what says whose password it is, as in `password2`, `password_wifi` and `password for the router`. */
function ownerEnd(at: usize): usize {
  if (Ascii.isDigit(peek(at, textEnd))) return at + 1;
  const owner = nextWord(at);
  if (owner === at) return at;
  let end = listedWordEnd(owner, textEnd, PASSWORD_OWNERS);
  if (end === 0 && byteAt(at) === Char.Space) end = phraseEnd(owner);
  return end === 0 ? at : end;
}

/** Where the `:` or `=` stands that follows a key, or 0. */
function signAfter(keyEnd: usize): usize {
  const at = skipMarkup(keyEnd);
  const byte = peek(at, textEnd);
  return byte === Char.Colon || byte === Char.Equals || listedWordEnd(at, textEnd, '：') !== 0 ? at : 0;
}

/** Steps over blanks, quotes and the marks of bold text. */
function skipMarkup(from: usize): usize {
  let at = from;
  while (at < from + MAX_PADDING_BYTES) {
    const byte = peek(at, textEnd);
    if (byte === Char.Space || byte === Char.Star || isQuote(byte)) at++;
    else if (isNoBreakSpace(at)) at += 2;
    else break;
  }
  return at;
}

/** YAML may also give the value as the only item of a list, which is how Obsidian writes a property of that type. */
function valueStart(signEnd: usize): usize {
  const at = skipMarkup(peek(signEnd, textEnd) === Char.Tab ? signEnd + 1 : signEnd);
  if (!startsWith(at, textEnd, '\n  - ')) return at;
  const lineEnd = findByte(at + 1, min(textEnd, at + MAX_VALUE_BYTES), Char.LineFeed);
  return startsWith(lineEnd, textEnd, '\n  ') ? at : skipMarkup(at + 5);
}

function isPlainSecret(from: usize, to: usize, isPassword: bool): bool {
  let chars = 0;
  for (let at = from; at < to; at++) chars += i32(byteAt(at) >> 6 !== 2);
  const least = isPassword ? MIN_PASSWORD_CHARS : MIN_TOKEN_CHARS;
  if (chars < least || isPlaceholder(from, to)) return false;
  const hasDash = findByte(from, to, Char.Dash) < to;
  // A count of tokens, or a date or a length.
  if (Ascii.isDigit(byteAt(from)) && (!isPassword || (hasDash && isDateOrLength(from, to)))) return false;
  if (listedWordEnd(from, to, ALGORITHMS) !== 0 || isListed(from, to, PASSWORD_STATES)) return false;
  // Code has many tokens in camel case. Other names say by their last word what they are: `SecureString`, `API_KEY`.
  const last = hasDash ? from : lastWordStart(from, to);
  if (!isPassword && last > from && byteAt(last - 1) !== Char.Underscore) return false;
  return !isListed(last, to, TYPE_NAMES) && !isListed(last, to, URL_PLACEHOLDERS);
}

/** As `2026-03-04` and `12-character` are, and `4711-blue` is not. */
function isDateOrLength(from: usize, to: usize): bool {
  const last = afterLast(from, to, Char.Dash);
  return Ascii.isDigit(peek(last, to)) || isListed(last, to, LENGTH_UNITS);
}

function lastWordStart(from: usize, to: usize): usize {
  let at = to - 1;
  while (at > from && byteAt(at - 1) !== Char.Underscore) {
    if (Ascii.isUpper(byteAt(at)) && !Ascii.isUpper(byteAt(at - 1))) break;
    at--;
  }
  return at;
}

/** Whether the line, the field or the cell ends at `from`, or only a remark or the next field follows. */
function endsValue(from: usize): bool {
  let at = peek(from, textEnd) === Char.Dot ? from + 1 : from;
  // An apostrophe may go on, as in `Ann's birthday`.
  if (isQuote(peek(at, textEnd))) return !Ascii.isLetter(peek(at + 1, textEnd));
  while (peek(at, textEnd) === Char.Star) at++;
  const marksEnd = at;
  while (at < from + MAX_PADDING_BYTES && Ascii.isBlank(peek(at, textEnd))) at++;
  const byte = peek(at, textEnd);
  if (byte < <u32>Char.Space || byte === Char.Pipe || byte === Char.CloseParen || byte === Char.CloseBrace) return true;
  if (byte === Char.CloseBracket) return peek(at + 1, textEnd) !== Char.CloseBracket;
  if (byte === Char.Comma || byte === Char.Semicolon) return isKeyAt(skipMarkup(at + 1));
  if (listedWordEnd(at, textEnd, '<br --> %% ~~ ， 。') !== 0 || startsWith(at, textEnd, '</')) return true;
  return at > marksEnd && (isEmojiAt(at) || byte === Char.Hash || byte === Char.OpenParen || byte === Char.Caret);
}

/** A line `password: sunshine,`. Code ends its fields so too, but indents them. */
function endsItem(label: usize, end: usize): bool {
  if (peek(end, textEnd) !== Char.Comma || peek(skipMarkup(end + 1), textEnd) >= <u32>Char.Space) return false;
  const key = keyStart(label);
  const before = byteBefore(byteBefore(key) === Char.Space && byteBefore(key - 1) === Char.Dash ? key - 2 : key);
  return before === 0 || before === Char.LineFeed;
}

function isKeyAt(at: usize): bool {
  const end = wordEnd(at);
  return end > at && signAfter(end) !== 0;
}

/** As in `DB_PASSWORD=blue_sky`. */
function isVariable(sign: usize, value: usize): bool {
  return value === sign + 1 && Ascii.isUpper(byteAt(sign - 1));
}

/** A line `password = sunshine`. Not `self.password = hashed`, `f(password=given)` or `password = given || other`. */
function isSetting(label: usize, value: usize, end: usize): bool {
  const isOneWord = lastWordStart(value, end) === value && findByte(value, end, Char.Dash) === end;
  return isOneWord && peek(end, textEnd) < <u32>Char.Space && beginsLine(keyStart(label));
}

/** Where the name begins that ends in the label. */
function keyStart(label: usize): usize {
  let at = label;
  for (; label - at < MAX_KEY_BYTES; at--) {
    const byte = byteBefore(at);
    if (!Ascii.isAlphanumeric(byte) && byte !== Char.Underscore && byte !== Char.Dash) break;
  }
  return at;
}

/** Only indentation, bullets and the marks of quotations and bold text precede it. */
function beginsLine(key: usize): bool {
  for (let at = key; key - at < MAX_PADDING_BYTES; at--) {
    const byte = byteBefore(at);
    if (Ascii.isBlank(byte) || byte === Char.Dash || byte === Char.Star || byte === Char.Greater) continue;
    return byte < <u32>Char.Space;
  }
  return false;
}
