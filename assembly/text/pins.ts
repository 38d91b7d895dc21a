// The digits behind the label `PIN`, or in a table's column with that header.

import { Ascii, Char, peek, startsWith } from '../memory/bytes';
import { beginsWord, isAssigned, isBelow, valueAfterLabel } from './labelled-values';
import { followsVerb } from './plain-passwords';
import { hideColumn } from './secret-columns';
import { Evidence, hideValue } from './secret-evidence';
import { COPULAS, PIN_SUFFIXES, PREPOSITIONS } from './secret-table';
import { textEnd } from './secret-text';
import { listedWordEnd } from './secret-values';

export function hidePin(label: usize, end: usize): void {
  if (!beginsWord(label) || namesOtherThing(label, end) || followsVerb(label)) return;
  hideColumn(label, end, Evidence.Pin, false);
  const value = valueAfterLabel(end);
  if (value !== 0 && isAssigned && !isBelow) hideValue(value, textEnd, Evidence.Pin, true, false);
}

/** As in `Pin-Priority` and `Pin the agenda`. Any word may follow capitals and a space, as in `PIN Visa`. */
function namesOtherThing(label: usize, end: usize): bool {
  const joint = peek(end, textEnd);
  if (joint === Char.Space && startsWith(label, end, 'PIN')) return false;
  const word = joint === Char.Space || joint === Char.Dash || joint === Char.Underscore ? end + 1 : end;
  if (!Ascii.isLetter(peek(word, textEnd)) || listedWordEnd(word, textEnd, PIN_SUFFIXES) !== 0) return false;
  return listedWordEnd(word, textEnd, COPULAS) === 0 && listedWordEnd(word, textEnd, PREPOSITIONS) === 0;
}
