import { Role } from '../../core/core.js';
import { type DayRange, formatDay, localDay } from '../../support/day.js';
import { NodeSearchError } from '../../support/errors.js';
import { counted, foldAccents } from '../../support/text.js';
import { daysOf } from '../../vault/dates.js';
import { type Item, parseQuery } from '../../vault/query/parse.js';
import { checkQueryLength, describeFindings, Ranking } from '../../vault/query/ranking.js';
import { stopWordsOf } from '../../vault/query/stop-words.js';
import { countOf, type FileMask, filesOf, type Scope } from '../../vault/scope.js';
import type { Call } from '../call/call.js';
import { cutText } from '../call/render.js';
import { describeRange, overlap } from '../period/calendar.js';
import { rangeOfArguments, splitPeriod } from '../period/period.js';
import { dateFilter, filterInQuery } from '../selection/filters.js';
import { type Filter, narrowIn } from '../selection/select.js';
import { type Outcome, present } from './answer.js';
import { excerptsOfHits, MOST_FROM_A_NOTE, openingsOf } from './excerpts.js';
import { journalNotes, openJournal } from './notes.js';
import type { SearchJournalArguments } from './tools.js';

/** A hit may have no text to quote, as an empty note that matches by name. These stand in for such. */
const SPARE_HITS = 8;
const SEARCHED_CHARS = 200;
const NO_PROOF = 'A miss does not prove that no such note exists';

export async function run(args: SearchJournalArguments, call: Call): Promise<string> {
  const question = questionOf(args, call);
  const scope = await openJournal(call);
  const limit = args.limit ?? call.settings.journal.maxResults;
  const outcome = await (question.wantsListing ? list : search)(scope, question, limit, call);
  return present(scope.index, question.period, outcome, call);
}

async function search(scope: Scope, question: Question, limit: number, call: Call): Promise<Outcome> {
  const { index } = scope;
  const { period, filters, items, also } = question;
  const ranking = await Ranking.of([index], items, call.settings, { matching: 'wide', also });
  const notes = notesFor(scope, question, period);
  const { total, hits, findings } = ranking.top([notes], limit + SPARE_HITS, MOST_FROM_A_NOTE);
  const { excerpts, used } = excerptsOfHits(index, ranking, hits, limit);
  // What stood in for a word may come from a file outside the journal, and is of no use when nothing was found.
  const useful = findings.filter(({ instead }) => total > 0 || instead.length === 0);
  const hints = describeFindings(useful, call.argument('also'));
  if (total > used)
    hints.push(`${counted(total - used, 'more passage matches', 'more passages match')}. ${howToSeeMore(call)}`);
  if (excerpts.length > 0) return { excerpts, hints };

  const [emptyNote] = hits;
  if (emptyNote) hints.push(`Only empty notes match, by name, such as ${index.displayPathOf(emptyNote.file)}.`);
  else if (period) {
    const { scores } = ranking.scoreFiles(index, notesFor(scope, question));
    const elsewhere = Uint32Array.from(scores, (score) => (score > 0 ? 1 : 0));
    hints.push(...otherDates(scope, question, elsewhere, 'Nothing matches in this period, but other dates do'));
    const entries = countOf(notes);
    if (entries > 0) hints.push(`Notes in this period: ${entries}. Ask for the period alone to list them.`);
  }
  const searched = cutText([...ranking.searched, ...filters.map(({ label }) => label)].join(', '), SEARCHED_CHARS);
  const what = searched ? `No match for: ${searched}.` : 'No match: the query has no word to search for.';
  return { excerpts, miss: `${what} ${NO_PROOF}: try other words.`, hints: [...hints, ...emptyJournal(scope)] };
}

async function list(scope: Scope, question: Question, limit: number, call: Call): Promise<Outcome> {
  const { index } = scope;
  const { days, isGuess } = daysOf(index);
  const unwanted = question.items.filter(({ role }) => role === Role.Excluded);
  const items = unwanted.map((item) => ({ ...item, role: Role.Optional as const }));
  const ranking = await Ranking.of([index], items, call.settings, { matching: 'inflected' });
  const wanted = (period?: DayRange): FileMask => {
    const passing = notesFor(scope, question, period);
    if (items.length === 0) return passing;
    const { scores } = ranking.scoreFiles(index, passing);
    return passing.map((isIn, file) => (scores[file] ? 0 : isIn));
  };

  // Entries that carry a date come before notes that were merely edited then.
  const files = filesOf(wanted(question.period)).sort(
    (a, b) =>
      Number(isGuess[a]) - Number(isGuess[b]) ||
      (days[b] ?? 0) - (days[a] ?? 0) ||
      (index.catalog.pathOf(a) < index.catalog.pathOf(b) ? -1 : 1),
  );
  const { excerpts, used } = openingsOf(index, files, limit);
  const hints = files.length > used ? [`${files.length - used} more entries. ${howToSeeMore(call)}`] : [];
  if (excerpts.length > 0) return { excerpts, hints };

  if (files.length > 0) hints.push(`Empty notes: ${files.length}.`);
  else hints.push(...otherDates(scope, question, wanted(), 'Other dates have entries'));
  const filters = question.filters.map((filter) => ` ${filter.label}`).join('');
  const miss = `No entries${filters && ` with${cutText(filters, SEARCHED_CHARS)}`}. ${NO_PROOF}: it may bear another date.`;
  return { excerpts, miss, hints: [...hints, ...emptyJournal(scope)] };
}

function howToSeeMore(call: Call): string {
  return `Raise ${call.argument('limit')}, or narrow the dates with ${call.argument('from')} and ${call.argument('to')}.`;
}

/** The notes that pass the question's filters, in its period or at any time. */
function notesFor(scope: Scope, { filters }: Question, period?: DayRange): FileMask {
  return narrowIn(scope, journalNotes(scope), period ? [dateFilter('period', period), ...filters] : filters);
}

/** Says when the notes of `mask`, all outside the period, were written. */
function otherDates({ index }: Scope, { period }: Question, mask: FileMask, opening: string): string[] {
  const { days, isGuess } = daysOf(index);
  const files = filesOf(mask);
  if (!period || files.length === 0) return [];
  const stated = Float64Array.from(
    files.filter((file) => !isGuess[file]),
    (file) => days[file] ?? 0,
  ).sort();
  const [from, to] = [stated.at(0), stated.at(-1)];
  const groups =
    stated.length < files.length ? [`${counted(files.length - stated.length, 'note')} without a date`] : [];
  if (from !== undefined && to !== undefined) {
    const nearest = [stated.findLast((day) => day < period.from), stated.find((day) => day > period.to)];
    const named = nearest.flatMap((day) => (day === undefined ? [] : formatDay(day))).join(' and ');
    groups.unshift(
      `${counted(stated.length, 'note')} dated ${describeRange({ from, to })}${from < to ? ` (nearest: ${named})` : ''}`,
    );
  }
  return [`${opening}: ${groups.join(', and ')}.`];
}

function emptyJournal(scope: Scope): string[] {
  return journalNotes(scope).some(Boolean)
    ? []
    : [`There are no Markdown notes in ${scope.real}. Check journal.vault.`];
}

export interface Question {
  readonly items: readonly Item[];
  /** Other wordings of the items. */
  readonly also: readonly string[] | undefined;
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

function questionOf(args: SearchJournalArguments, call: Call): Question {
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
  return {
    items,
    also: args.also,
    filters: filters.map((filter) => filterInQuery(filter, call)),
    period,
    wantsListing,
  };
}
