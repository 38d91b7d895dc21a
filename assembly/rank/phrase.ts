import { MIN_STRONG_WEIGHT } from '../layout';
import { Token } from '../store/tables';
import { fields, hasForm, Variant, words } from './query';

/**
 * If the phrase starts at the token at `at`, the address after its last token; else 0. Like a reader, it may pass over
 * the address of a link, so `see the docs first` is found in `see [the docs](docs.md) first`.
 */
export function matchPhraseAt(phrase: Variant, at: usize, end: usize): usize {
  const first = load<u32>(at);
  if (Token.isExtra(first) || !hasForm(words.at(phrase.firstWord), Token.term(first))) return 0;
  for (let id = phrase.firstWord + 1; id < phrase.wordEnd; id++) {
    const word = words.at(id);
    const isInProse = !Token.isMarkup(load<u32>(at));
    at += 4;
    while (at < end && Token.isExtra(load<u32>(at))) at += 4;
    if (at < end && hasForm(word, Token.term(load<u32>(at)))) continue;
    while (isInProse && at < end && Token.isMarkup(load<u32>(at))) at += 4;
    if (at === end || Token.isExtra(load<u32>(at)) || !hasForm(word, Token.term(load<u32>(at)))) return 0;
  }
  return at + 4;
}

/** Whoever types several words of an address means it. So it is as strong as a weak match can be. */
const WEIGHT_IN_MARKUP: u32 = MIN_STRONG_WEIGHT - 1;

/** The phrase's frequency among these tokens, in sixteenths. An occurrence in the body counts `weight`. */
export function phraseFrequency(phrase: Variant, weight: u32, from: usize, to: usize): u32 {
  const firstWord = words.at(phrase.firstWord);
  let frequency: u32 = 0;
  let inMarkup: u32 = 0;
  for (let at = from; at < to; at += 4) {
    const token = load<u32>(at);
    if (!hasForm(firstWord, Token.term(token)) || (fields & (1 << Token.field(token))) === 0) continue;
    const end = matchPhraseAt(phrase, at, to);
    if (end === 0) continue;
    frequency += Token.weight(token) * weight;
    if (Token.isMarkup(token)) inMarkup = WEIGHT_IN_MARKUP;
    at = end - 4;
  }
  return max(frequency, inMarkup);
}
