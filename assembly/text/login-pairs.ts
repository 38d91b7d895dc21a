// A user and a password behind one label: `login: ann / Xk3$9vLq2`, `user/password: ann / hunter2`.

import { Ascii, byteAt, Char, findByte, peek } from '../memory/bytes';
import { beginsWord, isAssigned, isBelow, valueAfterLabel } from './labelled-values';
import { MAX_PIN_DIGITS } from './secret-evidence';
import { ADMINISTRATORS, LOGIN_METHODS, LOGIN_PREPOSITIONS, Rule, USER_WORDS } from './secret-table';
import { AT_SIGN, hide, isNoBreakSpace, textEnd, textStart } from './secret-text';
import {
  hasSign,
  isCodeOrAddress,
  isQuote,
  isSmallLetter,
  isTokenChar,
  JUDGED_BYTES,
  listedWordEnd,
  looksLikePassword,
  Shape,
  valueEnd,
} from './secret-values';

const MAX_USER_BYTES: usize = 64;
const MAX_PADDING_BYTES: usize = 8;
/** How far before `password` the word `user` may begin. */
const MAX_HEADING_BYTES: usize = 16;
const MAX_DIGITS_AFTER_CAPITALS: u32 = 4;

/** The label is `[label, labelEnd)`. */
export function hideLoginPassword(label: usize, labelEnd: usize, rule: Rule): void {
  const user = valueAfterLabel(labelEnd);
  const isStated = isAssigned && !isBelow;
  if (user === 0 || !beginsWord(label)) return;
  const userEnd = wordEnd(peek(user, textEnd) === Char.OpenParen ? user + 1 : user);
  // A name may have two words, as `Ann Lima` has, or follow one, as in `login with ann`.
  const mark = skipPadding(wordEnd(skipPadding(userEnd)));
  const isSlash = peek(mark, textEnd) === Char.Slash;
  if (userEnd === user || !(isSlash || peek(mark, textEnd) === Char.Colon)) return;
  // `GET /api2` and `note: text` have a space on one side only.
  const isSpaced = byteAt(mark - 1) === Char.Space || isNoBreakSpace(mark - 2);
  if (isSpaced !== (peek(mark + 1, textEnd) === Char.Space || isNoBreakSpace(mark + 1))) return;
  const password = skipPadding(mark + 1);
  const end = valueEnd(password, min(textEnd, password + JUDGED_BYTES));
  if (!isSpaced && findByte(password, end, Char.Slash) < end) return;
  if (isCodeOrAddress(password, end) || !looksLikePassword(password, end)) return;
  const isNamed = rule === Rule.PasswordLabel && followsUserWord(label);
  const isAccount =
    rule === Rule.LoginLabel && mark === skipPadding(userEnd) && Shape.letters > 0 && isAccountName(user, userEnd);
  // Without spaces the pair may be a path, whose names are often random but have no signs.
  const isEvident = (isSpaced || !isSlash || hasSign(password, end)) && isNoName(password, end);
  // In `log in with ann`, the user is the second word.
  const isInSentence = !isBelow && listedWordEnd(user, userEnd, LOGIN_PREPOSITIONS) !== 0;
  const isOneName =
    mark === skipPadding(userEnd) || (Ascii.isUpper(byteAt(user)) && Ascii.isUpper(byteAt(skipPadding(userEnd))));
  const isUsualPair = rule === Rule.LoginLabel && isSpaced && isSlash && (isOneName || isInSentence);
  const isTwoNumbers = Ascii.isDigit(byteAt(user)) && Shape.letters === 0;
  // Any other pair must be in small letters, as the names of products and chapters are not.
  const isSmall = isSmallLetter(byteAt(password)) && (rule === Rule.LoginLabel || isSmallLetter(byteAt(user)));
  const isLikely =
    (isStated || isInSentence) &&
    rule !== Rule.PasswordLabel &&
    (isUsualPair ? !isTwoNumbers : isSmall && isWordAndNumber(password, end)) &&
    isPlainPassword(password, end);
  if (isEvident || isLikely || (isStated && isSlash && (isNamed || isAccount))) hide(password, end);
}

/** Whether the value that `Shape` last measured is no telephone number, ticket, mail address or way to log in. */
function isPlainPassword(from: usize, to: usize): bool {
  if (Shape.letters === 0) return Shape.digits <= <u32>MAX_PIN_DIGITS;
  if (findByte(findByte(from, to, AT_SIGN), to, Char.Dot) < to || listedWordEnd(from, to, LOGIN_METHODS) !== 0)
    return false;
  for (let at = from; at < to; at++) if (isSmallLetter(byteAt(at))) return true;
  return Shape.digits <= MAX_DIGITS_AFTER_CAPITALS && isWordAndNumber(from, to);
}

/** Whether the value that `Shape` last measured is like `hunter2`. */
function isWordAndNumber(from: usize, to: usize): bool {
  return Shape.turns === 1 && Shape.letters + Shape.digits === <u32>(to - from);
}

function isUserByte(byte: u32): bool {
  return byte > 0x7f || byte === AT_SIGN || byte === Char.Backslash || (isTokenChar(byte) && byte !== Char.Slash);
}

function wordEnd(from: usize): usize {
  let at = from;
  while (at < from + MAX_USER_BYTES && isUserByte(peek(at, textEnd)) && !isNoBreakSpace(at)) at++;
  return at;
}

/** Steps over spaces, quotes and emphasis. */
function skipPadding(from: usize): usize {
  let at = from;
  while (at < from + MAX_PADDING_BYTES) {
    const byte = peek(at, textEnd);
    if (isNoBreakSpace(at)) at += 2;
    else if (byte === Char.Space || byte === Char.Star || isQuote(byte)) at++;
    else break;
  }
  return at;
}

/** As in `user/password` and `Login and password`. */
function followsUserWord(label: usize): bool {
  for (let at = label; at > textStart && label - at < MAX_HEADING_BYTES && byteAt(at - 1) !== Char.LineFeed; at--) {
    if (listedWordEnd(at - 1, label, USER_WORDS) !== 0) return true;
  }
  return false;
}

/** A mail address or an administrator, where `Google` in `Login: Google / Office365` is neither. */
function isAccountName(from: usize, to: usize): bool {
  return findByte(from + 1, to, AT_SIGN) < to || listedWordEnd(from, to, ADMINISTRATORS) === to;
}

/** Whether the value that `Shape` last measured is more mixed than a product, a ticket, a commit or `action@v3`. */
function isNoName(from: usize, to: usize): bool {
  let hasCapital = false;
  let hasSmall = false;
  for (let at = from; at < to; at++) {
    if (Ascii.isUpper(byteAt(at))) hasCapital = true;
    else if (Ascii.isLetter(byteAt(at))) hasSmall = true;
  }
  if (!hasSmall || Shape.digits === 0) return false;
  return hasSign(from, to) ? hasCapital || Shape.turns >= 2 || hasSign(to - 1, to) : hasCapital && Shape.breaks >= 4;
}
