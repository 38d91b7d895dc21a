import type { Settings } from '../../config/settings.js';
import type { FileId } from '../../core/records.js';
import type { LineRange } from '../../support/lines.js';
import { isPlainWords } from '../../support/pattern.js';
import { grepBodies } from './body.js';
import { Found, matchFields, POINTS } from './fields.js';
import type { Filter } from './filters.js';
import type { Query } from './request.js';
import type { Territory } from './territory.js';
import { Words } from './words.js';

/** What a call's query says of each note. */
export interface QueryMatch {
  /** The words matched nowhere as a phrase, so any of them counts. */
  readonly isByTerms: boolean;
  /** 0 for a note that does not match. */
  pointsOf(file: FileId): number;
  relevanceOf(file: FileId): number;
  /** The `Found` bits. By terms, those that may hold a word: `test` tells. */
  foundIn(file: FileId): number;
  test(value: string): boolean;
  bodyLinesOf(file: FileId): LineRange | undefined;
}

export interface Matches {
  /** In no order. */
  readonly files: Uint32Array;
  readonly query?: QueryMatch;
  /** The condition that left nothing, and how many notes had come that far. */
  readonly emptiedBy?: { readonly condition: Filter | Query; readonly before: number };
}

/** One score for all, so that BM25 alone ranks them, and above that of any neighbour. */
const TERMS_POINTS = 10;
const EVERY_FIELD = Found.Body * 2 - 1;

export async function findMatches(
  territory: Territory,
  filters: readonly Filter[],
  query: Query | undefined,
  settings: Settings,
): Promise<Matches> {
  let files = territory.candidates;
  if (files.length === 0) return { files };
  for (const filter of filters) {
    const before = files.length;
    files = keep(files, filter.keeps);
    if (files.length === 0) return { files, emptiedBy: { condition: filter, before } };
  }
  if (!query) return { files };

  const match = matchQuery(territory, query, files, await Words.of(territory.scope, query, settings));
  const before = files.length;
  files = keep(files, (file) => match.pointsOf(file) > 0);
  return { files, query: match, emptiedBy: files.length === 0 ? { condition: query, before } : undefined };
}

/** Several times faster than a typed array's own `filter`. */
function keep(files: Uint32Array, keeps: (file: FileId) => boolean): Uint32Array {
  const kept = new Uint32Array(files.length);
  let count = 0;
  for (let i = 0; i < files.length; i++) {
    const file = files[i] ?? 0;
    if (keeps(file)) kept[count++] = file;
  }
  return kept.subarray(0, count);
}

function matchQuery(territory: Territory, query: Query, files: Uint32Array, words: Words): QueryMatch {
  const found = matchFields(territory, query);
  const inBody = query.where.has('body') ? markBodies(territory, query, files, words, found) : undefined;
  const ranks = words.rank();
  // Rounded as shown, so that equal figures in an answer are in path order.
  const relevanceOf = (file: FileId) => Math.round((ranks.scores[file] ?? 0) * 1000) / 1000;

  // The mark that ends a question or a sentence is not meant as a pattern.
  const isSeveralWords = /\s/.test(query.text) && isPlainWords(query.text.replace(/[?.]$/, ''));
  if (isSeveralWords && !territory.notes.some((file) => found[file])) {
    const anyInBody = inBody && words.rankBodies('any');
    return {
      isByTerms: true,
      pointsOf: (file) => (ranks.scores[file] ? TERMS_POINTS : 0),
      relevanceOf,
      foundIn: (file) => (anyInBody?.scores[file] ? EVERY_FIELD : EVERY_FIELD & ~Found.Body),
      test: (value) => words.occurIn(value),
      bodyLinesOf: (file) => anyInBody?.bestOf(file),
    };
  }
  return {
    isByTerms: false,
    pointsOf: (file) => POINTS[found[file] ?? 0] ?? 0,
    relevanceOf,
    foundIn: (file) => found[file] ?? 0,
    test: query.test,
    bodyLinesOf: (file) => inBody?.(file),
  };
}

function markBodies(
  territory: Territory,
  query: Query,
  files: Uint32Array,
  words: Words,
  found: Uint8Array,
): QueryMatch['bodyLinesOf'] {
  if (query.pattern) {
    const sections = grepBodies(territory.vault, files, query.text, query.pattern);
    for (const file of sections.keys()) found[file] = (found[file] ?? 0) | Found.Body;
    return (file) => sections.get(file);
  }
  const { scores, bestOf } = words.rankBodies('phrase');
  for (const file of territory.notes) if (scores[file]) found[file] = (found[file] ?? 0) | Found.Body;
  return bestOf;
}
