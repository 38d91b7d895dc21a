// The digits behind the label `PIN`, or in a table's column with that header.

import { Ascii, Char, findByte, peek, startsWith } from '../memory/bytes';
import { beginsWord, isAssigned, isBelow, nextWord, phraseEnd, valueAfterLabel } from './labelled-values';
import { follows, followsVerb } from './plain-passwords';
import { hideColumn } from './secret-columns';
import { Evidence, hideValue } from './secret-evidence';
import { COPULAS, PIN_KINDS, PIN_SUFFIXES, PREPOSITIONS, SENTENCE_WORDS } from './secret-table';
import { textEnd } from './secret-text';
import { listedWordEnd } from './secret-values';

export function hidePin(label: usize, anchorEnd: usize): void {
  if (!beginsWord(label) || followsVerb(label)) return;
  const suffixEnd = listedWordEnd(nextWord(anchorEnd), textEnd, PIN_SUFFIXES);
  const end = max(anchorEnd, suffixEnd);
  const isSure = startsWith(label, end, 'PIN') || suffixEnd !== 0;
  if (!isSure && (follows(label, PIN_KINDS) || beginsOtherName(end))) return;
  const remark = peek(end + 1, textEnd) === Char.OpenParen ? phraseEnd(end + 1) : 0;
  hideColumn(label, max(end, remark), Evidence.Pin, false);
  let value = valueAfterLabel(end);
  if (value === 0 || !isAssigned) return;
  while (hideValue(value, textEnd, Evidence.Pin, true, isBelow) && isBelow) value = nextItem(value);
}

/** Where the text of the next line begins, behind its indentation and bullet. */
function nextItem(from: usize): usize {
  let at = min(textEnd, findByte(from, textEnd, Char.LineFeed) + 1);
  while (Ascii.isBlank(peek(at, textEnd)) || peek(at, textEnd) === Char.Dash || peek(at, textEnd) === Char.Star) at++;
  return at;
}

/** As in `Pin-Priority` and `Pin the agenda`, but not `Pin Visa`. */
function beginsOtherName(end: usize): bool {
  const word = nextWord(end);
  if (!Ascii.isLetter(peek(word, textEnd))) return false;
  if (peek(end, textEnd) === Char.Space && listedWordEnd(word, textEnd, SENTENCE_WORDS) === 0) return false;
  return listedWordEnd(word, textEnd, COPULAS) === 0 && listedWordEnd(word, textEnd, PREPOSITIONS) === 0;
}
