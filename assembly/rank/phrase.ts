import { Token } from '../store/tables';
import { Clause, fields, hasForm, words } from './query';

/** If the phrase starts at the token at `at`, the address after its last token; else 0. */
export function matchPhraseAt(clause: Clause, at: usize, end: usize): usize {
  for (let word = clause.firstWord; word < clause.wordEnd; word++, at += 4) {
    while (word > clause.firstWord && at < end && Token.isExtra(load<u32>(at))) at += 4;
    if (at === end || Token.isExtra(load<u32>(at)) || !hasForm(words.at(word), Token.term(load<u32>(at)))) return 0;
  }
  return at;
}

/** The phrase's weighted frequency among these tokens. */
export function phraseFrequency(clause: Clause, from: usize, to: usize): u32 {
  const firstWord = words.at(clause.firstWord);
  let frequency: u32 = 0;
  for (let at = from; at < to; at += 4) {
    const token = load<u32>(at);
    if (!hasForm(firstWord, Token.term(token)) || (fields & (1 << Token.field(token))) === 0) continue;
    const end = matchPhraseAt(clause, at, to);
    if (end === 0) continue;
    frequency += Token.weight(token);
    at = end - 4;
  }
  return frequency;
}
