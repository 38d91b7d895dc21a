// The digits behind the label `PIN`, or in a table's column with that header.

import { Ascii, Char, peek, startsWith } from '../memory/bytes';
import { beginsWord, isAssigned, isBelow, phraseEnd, valueAfterLabel, wordBefore } from './labelled-values';
import { follows, followsVerb } from './plain-passwords';
import { hideColumn } from './secret-columns';
import { Evidence, hideValue } from './secret-evidence';
import { COPULAS, PIN_OWNERS, PIN_SUFFIXES, PREPOSITIONS } from './secret-table';
import { textEnd } from './secret-text';
import { listedWordEnd } from './secret-values';

export function hidePin(label: usize, anchorEnd: usize): void {
  const suffixEnd = listedWordEnd(nextWord(anchorEnd), textEnd, PIN_SUFFIXES);
  const end = max(anchorEnd, suffixEnd);
  if (!beginsWord(label) || followsVerb(label)) return;
  const isSure = startsWith(label, end, 'PIN') || suffixEnd !== 0;
  if (!isSure && (isOtherPin(label) || beginsOtherName(end))) return;
  const remark = peek(end + 1, textEnd) === Char.OpenParen ? phraseEnd(end + 1) : 0;
  hideColumn(label, max(end, remark), Evidence.Pin, false);
  const value = valueAfterLabel(end);
  if (value !== 0 && isAssigned) hideValue(value, textEnd, Evidence.Pin, true, isBelow);
}

function nextWord(end: usize): usize {
  const joint = peek(end, textEnd);
  return joint === Char.Space || joint === Char.Dash || joint === Char.Underscore ? end + 1 : end;
}

/** As in `rolling pin` and `current per pin`. */
function isOtherPin(label: usize): bool {
  return wordBefore(label) < label && !follows(label, PIN_OWNERS);
}

/** As in `Pin-Priority` and `Pin the agenda`. */
function beginsOtherName(end: usize): bool {
  const word = nextWord(end);
  if (!Ascii.isLetter(peek(word, textEnd))) return false;
  return listedWordEnd(word, textEnd, COPULAS) === 0 && listedWordEnd(word, textEnd, PREPOSITIONS) === 0;
}
