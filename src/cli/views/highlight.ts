import { foldAccents } from '../../support/fold.js';
import { harmlessLine, paint } from '../terminal.js';

const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}';
const HAS_UNSPACED = new RegExp(`[${UNSPACED}]`, 'u');
const WORD = /[\p{L}\p{N}\p{M}]+/gu;
/** A shorter word starts too many others to be worth showing there. */
const SHORTEST_PREFIX = 3;

/** The words of a query that a hit may show: not the excluded ones, nor the filters. */
export function wordsToShow(query: string): string[] {
  return query.replace(/(?<=^|\s)(?:-|tag:|path:)(?:"[^"]*"|\S+)/g, ' ').match(WORD) ?? [];
}

/** `text` on one harmless line, with each of `words` painted, in any case and with any accents. Display only. */
export function highlight(text: string, words: readonly string[]): string {
  const unspaced = words.filter((word) => HAS_UNSPACED.test(word));
  const folded = words.map(foldAccents);
  const isWanted = (part: string) => {
    const key = foldAccents(part);
    return folded.some((word) => (word.length < SHORTEST_PREFIX ? key === word : key.startsWith(word)));
  };
  return harmlessLine(text).replace(WORD, (word) => {
    const inner = unspaced.find((wanted) => word.includes(wanted));
    if (inner) return word.replaceAll(inner, paint.match);
    if (isWanted(word)) return paint.match(word);
    const camelParts = word.split(/(?<=\p{Ll})(?=\p{Lu})/u);
    return camelParts.map((part) => (isWanted(part) ? paint.match(part) : part)).join('');
  });
}
