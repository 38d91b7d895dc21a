import { Role } from '../../core/core.js';
import type { DayRange } from '../../support/day.js';
import { formatDay } from '../../support/day.js';
import { counted } from '../../support/wording.js';
import { daysOf } from '../../vault/dates.js';
import { describeFindings } from '../../vault/query/findings.js';
import { Ranking } from '../../vault/query/ranking.js';
import { countOf, type FileMask, filesOf, type Scope } from '../../vault/scope.js';
import type { Call } from '../call/call.js';
import { cutText } from '../call/render.js';
import { describeRange } from '../period/calendar.js';
import { dateFilter } from '../selection/filters.js';
import { narrowIn } from '../selection/select.js';
import { type Outcome, present } from './answer.js';
import { excerptsOfHits, MOST_FROM_A_NOTE, openingsOf } from './excerpts.js';
import { journalNotes, openJournal } from './notes.js';
import { type Question, questionOf } from './question.js';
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
  return present(scope.vault, question.period, outcome, call);
}

async function search(scope: Scope, question: Question, limit: number, call: Call): Promise<Outcome> {
  const { vault } = scope;
  const { period, filters, items } = question;
  const ranking = await Ranking.of([vault], items, call.settings, { matching: 'wide' });
  const notes = notesFor(scope, question, period);
  const { total, hits } = ranking.top([notes], limit + SPARE_HITS, MOST_FROM_A_NOTE);
  const { excerpts, used } = excerptsOfHits(vault, ranking, hits, limit);
  // What stood in for a word may come from a file outside the journal, and is of no use when nothing was found.
  const hints = describeFindings(ranking.findings.filter(({ kind }) => total > 0 || kind === 'nowhere'));
  if (total > used)
    hints.push(`${counted(total - used, 'more passage matches', 'more passages match')}. ${howToSeeMore(call)}`);
  if (excerpts.length > 0) return { excerpts, hints };

  const [emptyNote] = hits;
  if (emptyNote) hints.push(`Only empty notes match, by name, such as ${vault.displayPathOf(emptyNote.file)}.`);
  else if (period) {
    const { scores } = ranking.scoreFiles(vault, notesFor(scope, question));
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
  const { vault } = scope;
  const { days, isGuess } = daysOf(vault);
  const unwanted = question.items.filter(({ role }) => role === Role.Excluded);
  const items = unwanted.map((item) => ({ ...item, role: Role.Optional as const }));
  const ranking = await Ranking.of([vault], items, call.settings, { matching: 'inflected' });
  const wanted = (period?: DayRange): FileMask => {
    const passing = notesFor(scope, question, period);
    if (items.length === 0) return passing;
    const { scores } = ranking.scoreFiles(vault, passing);
    return passing.map((isIn, file) => (scores[file] ? 0 : isIn));
  };

  // Entries that carry a date come before notes that were merely edited then.
  const files = filesOf(wanted(question.period)).sort(
    (a, b) =>
      Number(isGuess[a]) - Number(isGuess[b]) ||
      (days[b] ?? 0) - (days[a] ?? 0) ||
      (vault.catalog.pathOf(a) < vault.catalog.pathOf(b) ? -1 : 1),
  );
  const { excerpts, used } = openingsOf(vault, files, limit);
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
function otherDates({ vault }: Scope, { period }: Question, mask: FileMask, opening: string): string[] {
  const { days, isGuess } = daysOf(vault);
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
