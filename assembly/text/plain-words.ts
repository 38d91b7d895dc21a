// Where a value of plain words ends: one word, or a passphrase of several.

import { CharKind } from '../layout';
import { Ascii, byteAt, Char, peek } from '../memory/bytes';
import { isListed } from './labelled-values';
import { ALGORITHMS, PASSWORD_STATES, SENTENCE_WORDS, URL_PLACEHOLDERS } from './secret-table';
import { isHidden, isNoBreakSpace, textEnd } from './secret-text';
import { hasSign, JUDGED_BYTES } from './secret-values';
import { codePointOf, decode, isEmoji, kindOf, widthOf, ZERO_WIDTH_JOINER } from './unicode';

const EMOJI_SELECTOR: u32 = 0xfe0f;
const MIN_PASSPHRASE_WORDS = 3;
/** The longest seed phrase of a wallet. More words are prose. */
const MAX_PASSPHRASE_WORDS = 24;
/** A value is a sentence if one in so many of its words is in `SENTENCE_WORDS`. Seed phrases have a few of those too. */
const WORDS_PER_SENTENCE_WORD = 5;
export const MAX_VALUE_BYTES: usize = 96;

/** Letters of two bytes are those of alphabets. Scripts with longer ones write whole sentences without a space. */
function isWideLetter(at: usize): bool {
  return at + 2 <= textEnd && byteAt(at) - 0xc3 < 0x1d;
}

export function wordEnd(from: usize): usize {
  let at = from;
  while (at < textEnd && at < from + MAX_VALUE_BYTES) {
    const byte = byteAt(at);
    if (isWideLetter(at)) at += 2;
    else if (Ascii.isAlphanumeric(byte)) at++;
    else if (at > from && (byte === Char.Dash || byte === Char.Underscore || hasSign(at, at + 1))) at++;
    else if (at > from && byte === Char.Apostrophe && Ascii.isLetter(peek(at + 1, textEnd))) at++;
    else if (at > from && isEmojiAt(at)) at += widthOf(decode(at, textEnd));
    else break;
  }
  return at;
}

/** The characters that join and style emoji count too. */
export function isEmojiAt(at: usize): bool {
  const codePoint: u32 = at < textEnd ? codePointOf(decode(at, textEnd)) : 0;
  return isEmoji(codePoint) || codePoint === ZERO_WIDTH_JOINER || codePoint === EMOJI_SELECTOR;
}

/** The end of a run of emoji, or of letters that `wordEnd` does not take, such as Chinese ones. */
function ideogramsEnd(from: usize): usize {
  let at = from;
  while (at < textEnd && at < from + MAX_VALUE_BYTES) {
    const char = decode(at, textEnd);
    if (widthOf(char) < 3 || (kindOf(char) === CharKind.Separator && !isEmojiAt(at))) break;
    at += widthOf(char);
  }
  return at;
}

/**
 * The end of three words or more that form no sentence, such as `maple otter lantern`, or 0. The first may be hidden
 * already. Three words with a state among them, as in `reset each month`, are a sentence too. Emoji and words
 * of a script without spaces belong to the passphrase, but do not count, since one of them may be a sentence.
 */
export function passphraseEnd(from: usize): usize {
  let hasState = false;
  let sentenceWords = 0;
  let count = 0;
  for (let at = from, parts = 0; parts < MAX_PASSPHRASE_WORDS; parts++) {
    let end = wordEnd(at);
    while (end < from + JUDGED_BYTES && isHidden(peek(end, textEnd))) end++;
    if (end > at) count++;
    if (isSentenceWord(at, end)) sentenceWords++;
    if (isListed(at, end, PASSWORD_STATES)) hasState = true;
    end = ideogramsEnd(end);
    if (end === at) return 0;
    at = isNoBreakSpace(end) ? end + 2 : peek(end, textEnd) === Char.Space ? end + 1 : end;
    if (at > end && ideogramsEnd(wordEnd(at)) > at) continue;
    return count >= MIN_PASSPHRASE_WORDS + i32(hasState) && count > sentenceWords * WORDS_PER_SENTENCE_WORD ? end : 0;
  }
  return 0;
}

function isSentenceWord(from: usize, to: usize): bool {
  return isListed(from, to, SENTENCE_WORDS) || isListed(from, to, URL_PLACEHOLDERS) || isListed(from, to, ALGORITHMS);
}
