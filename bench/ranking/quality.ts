import type { Collection } from './collection.js';

export const CUTOFF = 10;

/** The best documents for a question's words and id, by their place in the collection. */
export type Rank = (words: readonly string[], id: string) => readonly number[] | Promise<readonly number[]>;

/** Means over the questions, of the first `CUTOFF` documents. */
export interface Quality {
  ndcg: number;
  recall: number;
  reciprocalRank: number;
}

const discountedGain = (gains: readonly number[]) =>
  gains.slice(0, CUTOFF).reduce((sum, gain, rank) => sum + gain / Math.log2(rank + 2), 0);

export async function qualityOf(rank: Rank, { documents, questions }: Collection): Promise<Quality> {
  const mean = { ndcg: 0, recall: 0, reciprocalRank: 0 };
  for (const { id, words, gains } of questions) {
    const found = words.length > 0 ? [...new Set(await rank(words, id))].slice(0, CUTOFF) : [];
    const earned = found.map((place) => gains.get(documents[place]?.id ?? '') ?? 0);
    const ideal = [...gains.values()].sort((a, b) => b - a);
    const firstRelevant = earned.findIndex((gain) => gain > 0) + 1;
    mean.ndcg += discountedGain(earned) / discountedGain(ideal) / questions.length;
    mean.recall += earned.filter((gain) => gain > 0).length / gains.size / questions.length;
    mean.reciprocalRank += firstRelevant && 1 / firstRelevant / questions.length;
  }
  return mean;
}
