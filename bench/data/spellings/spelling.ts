import { type Random, times } from '../random.js';

/** What sets the text of one language apart from another's. */
export interface Spelling {
  /** The commonest first, with no repeats. */
  readonly stopWords: readonly string[];
  readonly stopWordShare: number;
  /** Real content words, the commonest first. Made-up ones follow them in the vocabulary. */
  readonly commonWords?: readonly string[];
  readonly endings: readonly string[];
  readonly inflectedShare: number;
  /** Empty in a script without spaces. */
  readonly space: string;
  readonly comma: string;
  readonly fullStop: string;
  /** Makes up a word for that rank of frequency. */
  coin(random: Random, rank: number): string;
}

export const wordsOf = (text: string) => text.trim().split(/\s+/);

export const SPACED = { space: ' ', comma: ', ', fullStop: '.' } as const;

/** Coins words from lists of sounds, each with the commonest first. The rarer a word, the more syllables it has. */
export function fromSyllables(onsets: string, vowels: string, codas: string): Spelling['coin'] {
  const [starts, middles, ends] = [wordsOf(onsets), wordsOf(vowels), wordsOf(codas)];
  return (random, rank) => {
    const syllables = 1 + Math.floor(random.fraction() * Math.log10(rank) * 0.4 + (rank > 2000 ? 0.9 : 0.3));
    return times(syllables, () => random.zipf(starts, 6) + random.zipf(middles, 4)).join('') + random.zipf(ends, 4);
  };
}
