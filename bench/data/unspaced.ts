// What a person would type of text in a script without spaces: its words, as a dictionary cuts them, or a clause.

const LETTER = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}ー\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}';
/** These scripts have punctuation and digits of their own, which end a run. */
const RUN = new RegExp(`(?:(?=[\\p{L}\\p{M}])[${LETTER}])+`, 'gu');
/** Hiragana alone is a particle or an ending. The other scripts spell by sounds, so their words are longer. */
const CONTENT_WORD = /^(?:\p{sc=Han}{2,4}|(?!\p{sc=Han}+$|\p{sc=Hiragana}+$).{2,})$/u;
const CLAUSE_LENGTH = { least: 10, most: 25 };

let segmenter: Intl.Segmenter | undefined;

export const hasUnspaced = (text: string): boolean => text.search(RUN) >= 0;

export const withoutUnspaced = (text: string): string => text.replace(RUN, ' ');

/** A clause is a run of letters between two marks, or as many of a long run's first words as fit. */
export function unspacedPartsOf(text: string): { words: string[]; clauses: string[] } {
  const words: string[] = [];
  const clauses: string[] = [];
  for (const run of text.match(RUN) ?? []) {
    segmenter ??= new Intl.Segmenter('en', { granularity: 'word' });
    let clause = '';
    for (const { segment, index } of segmenter.segment(run)) {
      if (CONTENT_WORD.test(segment)) words.push(segment);
      if (index + segment.length <= CLAUSE_LENGTH.most) clause += segment;
    }
    if (clause.length >= CLAUSE_LENGTH.least) clauses.push(clause);
  }
  return { words, clauses };
}
