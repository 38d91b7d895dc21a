import { Role } from '../../core/core.js';
import { type DayRange, localDay } from '../../support/day.js';
import { NodeSearchError } from '../../support/errors.js';
import { foldAccents } from '../../support/fold.js';
import { type Item, parseQuery } from '../../vault/query/parse.js';
import { checkQueryLength } from '../../vault/query/ranking.js';
import { stopWordsOf } from '../../vault/query/stop-words.js';
import type { Call } from '../call/call.js';
import { describeRange, overlap } from '../period/calendar.js';
import { rangeOfArguments } from '../period/date-arguments.js';
import { splitPeriod } from '../period/period.js';
import { filterInQuery } from '../selection/filters.js';
import type { Filter } from '../selection/select.js';
import type { SearchJournalArguments } from './tools.js';

export interface Question {
  readonly items: readonly Item[];
  readonly filters: readonly Filter[];
  readonly period: DayRange | undefined;
  /** It has no word to look for, and asks for the entries that its period and filters leave. */
  readonly wantsListing: boolean;
}

const STOP_WORDS = stopWordsOf(['en', 'pt']);
/** In "what did I write yesterday" these speak of the journal, and are not to be found in it. */
const ABOUT_THE_JOURNAL = new Set(
  'write wrote written done happened entries entry notes journal show list escrevi fiz aconteceu notas diario'.split(
    ' ',
  ),
);
const SEARCHABLE = /[\p{L}\p{N}\p{So}]/u;

export function questionOf(args: SearchJournalArguments, call: Call): Question {
  checkQueryLength(args.query);
  if (args.query.trim() === '') {
    throw new NodeSearchError('invalid_argument', 'query is blank. Give some words, or a period such as "this week".');
  }
  const today = localDay(Date.now());
  const { words, period: said } = splitPeriod(args.query, today);
  const passed = rangeOfArguments(args, today);
  const period = said && passed ? overlap(said, passed) : (said ?? passed);
  if (period && period.from > period.to) {
    const clash =
      said && passed && said.from <= said.to
        ? `The query asks for ${describeRange(said)}, but from and to for ${describeRange(passed)}`
        : "The query's periods exclude each other";
    throw new NodeSearchError('invalid_argument', `${clash}, so no day is left. Keep one period.`);
  }

  const { items, filters } = parseQuery(words);
  const sought = items.filter((item) => item.role !== Role.Excluded && SEARCHABLE.test(item.text));
  const plain = sought.map((item) =>
    item.role === Role.Optional ? foldAccents(item.text).replace(/[.:]$/, '') : undefined,
  );
  const isSmallTalk =
    said !== undefined &&
    plain.some((word) => STOP_WORDS.has(word ?? '')) &&
    plain.every((word = '') => STOP_WORDS.has(word) || ABOUT_THE_JOURNAL.has(word));
  const wantsListing = isSmallTalk || (sought.length === 0 && (period !== undefined || filters.length > 0));
  return { items, filters: filters.map((filter) => filterInQuery(filter, call)), period, wantsListing };
}
