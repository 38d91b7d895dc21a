import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { countEach } from '../../src/support/collections.js';
import type { Trial } from '../timing.js';
import { Random, times } from './random.js';
import { STOP_WORDS } from './spellings/english.js';
import { TRANSLATIONS } from './spellings/translations.js';
import { unspacedPartsOf, withoutUnspaced } from './unspaced.js';

const MAX_SAMPLED_FILES = 2000;
const MIN_DISTINCT_WORDS = 10;
const FRONTMATTER = /^---\r?\n.*?\r?\n---/s;
const WORD = /(?<![\p{L}\p{M}\p{N}_])\p{L}[\p{L}\p{M}]{2,29}(?![\p{L}\p{M}\p{N}_])/gu;
const FIRST_TAG = /^tags:\s*(?:\[|- )?["']?#?(\p{L}[\p{L}/-]*)|\s#(\p{L}[\p{L}/-]*)/mu;
const UNSPACED_STOP_WORDS = Object.values(TRANSLATIONS).flatMap(({ space, stopWords }) => (space ? [] : stopWords));
const stopWords = new Set([...STOP_WORDS, ...UNSPACED_STOP_WORDS]);
/** Of the long queries for a note in a script without spaces. The others are several words. */
const CLAUSE_SHARE = 0.5;

/** A file that someone is looking for. */
export interface Sought {
  /** Relative to the folder. */
  readonly path: string;
  readonly name: string;
  readonly tag: string | undefined;
  /** Its content words, each as often as it stands there. */
  readonly words: readonly string[];
  /** Pieces of its text as they stand. Only a note that is mostly in a script without spaces has any. */
  readonly clauses: readonly string[];
}

/** `words` draws that many different words of the file. */
export type MakeRequest<Request> = (
  sought: Sought,
  words: (least: number, most: number) => string[],
  random: Random,
) => Request;

function soughtFrom(folder: string, file: string): Sought {
  const text = readFileSync(file, 'utf8');
  const body = text.replace(FRONTMATTER, '').toLowerCase();
  const spacedWords = withoutUnspaced(body).match(WORD) ?? [];
  const unspaced = unspacedPartsOf(body);
  const isMostlyUnspaced = unspaced.words.length > spacedWords.length;
  const words = isMostlyUnspaced ? unspaced.words : [...spacedWords, ...unspaced.words];
  const [, listedTag, inlineTag] = FIRST_TAG.exec(text) ?? [];
  return {
    path: path.relative(folder, file).replaceAll(path.sep, '/'),
    name: path.parse(file).name,
    tag: listedTag ?? inlineTag,
    words: words.filter((word) => !stopWords.has(word)),
    clauses: isMostlyUnspaced ? unspaced.clauses : [],
  };
}

/**
 * Seeded requests for any folder. A query is some content words of one file, as a person recalls them, so a word is
 * asked for as often as it is written: common words, which cost the most, have their full share.
 */
export class Workload {
  private readonly sought: readonly Sought[];
  private wordCounts: Map<string, number> | undefined;

  constructor(folder: string, files: readonly string[]) {
    const step = Math.ceil(files.length / MAX_SAMPLED_FILES);
    this.sought = files
      .toSorted()
      .filter((_, index) => index % step === 0)
      .map((file) => soughtFrom(folder, file))
      .filter(({ words }) => new Set(words).size >= MIN_DISTINCT_WORDS);
    if (this.sought.length === 0) throw new Error(`No note has ${MIN_DISTINCT_WORDS} different words to search for.`);
  }

  /** Each name has a stream of its own, so no row depends on another or finds its words in a cache that one filled. */
  trial<Request>(name: string, count: number, make: MakeRequest<Request>): Trial<Request> {
    const random = new Random(createHash('sha256').update(name).digest().readInt32LE());
    const request = () => {
      const sought = random.pick(this.sought);
      const words = (least: number, most: number) => {
        const chosen = new Set<string>();
        for (const wanted = random.between(least, most); chosen.size < wanted; ) chosen.add(random.pick(sought.words));
        return [...chosen];
      };
      return make(sought, words, random);
    };
    return { timed: times(count, request), warmUp: times(count * 4, request) };
  }

  /** The one that the sampled files say least often, and of those the longest. */
  rarestWordOf({ words }: Sought): string {
    this.wordCounts ??= countEach(this.sought.flatMap((sought) => sought.words));
    const countOf = (word: string) => this.wordCounts?.get(word) ?? 0;
    return words.toSorted((a, b) => countOf(a) - countOf(b) || b.length - a.length)[0] ?? '';
  }

  get shortQueries(): Trial<string> {
    return this.trial('short', 300, (_, words) => words(1, 3).join(' '));
  }

  get longQueries(): Trial<string> {
    return this.trial('long', 100, ({ clauses }, words, random) =>
      clauses.length > 0 && random.chance(CLAUSE_SHARE) ? random.pick(clauses) : words(6, 10).join(' '),
    );
  }

  /** The query for rows that need only one. */
  get firstQuery(): string {
    return this.firstQueries(1).join();
  }

  /** A query for each of several new processes. */
  firstQueries(count: number): readonly string[] {
    return this.trial('first', count, (_, words) => words(2, 2).join(' ')).timed;
  }
}
