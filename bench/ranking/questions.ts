// Questions about a real vault, each with the notes that answer it.

import path from 'node:path';
import { readLines } from './collection.js';

export interface VaultQuestion {
  /** Any label that groups questions, such as `keywords`. */
  readonly kind: string;
  readonly query: string;
  readonly also: readonly string[];
  /** Relative to the vault. */
  readonly answers: readonly string[];
}

function parseQuestion(line: string): VaultQuestion {
  const { kind = '', query, also = [], answers } = JSON.parse(line);
  if (typeof query !== 'string' || !Array.isArray(answers) || !Array.isArray(also))
    throw new Error('a question needs a query and a list of answers, and its also is a list.');
  return { kind: String(kind), query, also, answers };
}

export function readQuestions(file: string): Promise<VaultQuestion[]> {
  return readLines(path.dirname(file), [path.basename(file)], parseQuestion, 'Name a file of questions.');
}

/** One over the place of the first path that answers, or 0. */
export function reciprocalRankOf(paths: readonly string[], { answers }: VaultQuestion): number {
  const place = paths.findIndex((found) => answers.includes(found)) + 1;
  return place && 1 / place;
}
