import type { Settings } from '../../config/settings.js';
import type { FileId } from '../../core/records.js';
import type { LineRange } from '../../support/lines.js';
import { isPlainWords } from '../../support/pattern.js';
import { filesOf } from '../../vault/scope.js';
import type { FileSet } from '../selection/select.js';
import { narrow } from '../selection/select.js';
import { grepBodies } from './body.js';
import { MatchedIn, matchFields, POINTS } from './fields.js';
import type { ScoredFilter, SearchArea } from './filters.js';
import type { Query } from './request.js';
import { Words } from './words.js';

/** What a call's query says of each note. */
export interface QueryMatch {
  /** The words matched nowhere as a phrase, so any of them counts. */
  readonly isByTerms: boolean;
  /** 0 for a note that does not match. */
  pointsOf(file: FileId): number;
  relevanceOf(file: FileId): number;
  /** The `MatchedIn` bits. A match by terms sets every field that may hold a word, and `test` says which of them do. */
  foundIn(file: FileId): number;
  test(value: string): boolean;
  bodyLinesOf(file: FileId): LineRange | undefined;
}

export interface Matches {
  /** In no order. */
  readonly files: readonly FileId[];
  readonly query?: QueryMatch;
  /** The filter that left nothing, or else the query, with the notes that had come that far. */
  readonly emptiedBy?: { readonly filter?: ScoredFilter; readonly before: FileSet };
}

/** One score for all, so that BM25 alone ranks them, and above that of any neighbour. */
const TERMS_POINTS = 10;
const EVERY_FIELD = MatchedIn.Body * 2 - 1;

export async function findMatches(
  area: SearchArea,
  filters: readonly ScoredFilter[],
  query: Query | undefined,
  settings: Settings,
): Promise<Matches> {
  const { selection, emptiedBy } = narrow([{ scope: area.scope, mask: area.candidates }], filters);
  const passing = filesOf(selection[0]?.mask ?? area.candidates);
  if (!query || passing.length === 0) return { files: passing, emptiedBy };
  const match = matchQuery(area, query, passing, await Words.of(area.scope, query, settings));
  const files = passing.filter((file) => match.pointsOf(file) > 0);
  return { files, query: match, emptiedBy: files.length === 0 ? { before: selection } : undefined };
}

function matchQuery(area: SearchArea, query: Query, files: readonly FileId[], words: Words): QueryMatch {
  const found = matchFields(area, query);
  const inBody = query.where.has('body') ? markBodies(area, query, files, words, found) : undefined;
  const ranks = words.rank();
  // Rounded as shown, so that equal figures in an answer are in path order.
  const relevanceOf = (file: FileId) => Math.round((ranks.scores[file] ?? 0) * 1000) / 1000;

  // The mark that ends a question or a sentence is not meant as a pattern.
  const isSeveralWords = /\s/.test(query.text) && isPlainWords(query.text.replace(/[?.]$/, ''));
  if (isSeveralWords && !found.some((bits, file) => bits && area.scope.notes[file])) {
    const anyInBody = inBody && words.rankBodies('any');
    return {
      isByTerms: true,
      pointsOf: (file) => (ranks.scores[file] ? TERMS_POINTS : 0),
      relevanceOf,
      foundIn: (file) => (anyInBody?.scores[file] ? EVERY_FIELD : EVERY_FIELD & ~MatchedIn.Body),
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
  area: SearchArea,
  query: Query,
  files: readonly FileId[],
  words: Words,
  found: Uint8Array,
): QueryMatch['bodyLinesOf'] {
  if (query.pattern) {
    const sections = grepBodies(area.vault, Uint32Array.from(files), query.text, query.pattern);
    for (const file of sections.keys()) found[file] = (found[file] ?? 0) | MatchedIn.Body;
    return (file) => sections.get(file);
  }
  const { scores, bestOf } = words.rankBodies('phrase');
  for (let file = 0; file < scores.length; file++) if (scores[file]) found[file] = (found[file] ?? 0) | MatchedIn.Body;
  return bestOf;
}
