import { type Day, dayOf, mondayOf, monthNamed, validDay } from '../support/day.js';
import { escapeRegExp } from '../support/text.js';
import { findDay } from '../values/date.js';

/** The day in a root-relative path. The file's name outranks its folders, and the vault's format the usual ones. */
export function dayOfPath(path: string, dailyNoteFormat?: string): Day | undefined {
  if (!/\d/.test(path)) return undefined;
  const name = path.slice(path.lastIndexOf('/') + 1);
  const readFormat = dailyNoteFormat ? readerOf(dailyNoteFormat) : undefined;
  if (dailyNoteFormat?.includes('/')) return readFormat?.(path) ?? firstDayIn(name) ?? firstDayIn(path);
  return readFormat?.(name) ?? firstDayIn(name) ?? readFormat?.(path) ?? firstDayIn(path);
}

function firstDayIn(text: string): Day | undefined {
  return findDay(text)?.date.day;
}

/** A vault asks about all its paths in a row, so remembering one format is enough. */
let lastFormat: { readonly format: string; readonly read: DayReader } | undefined;

function readerOf(format: string): DayReader {
  if (lastFormat?.format !== format) lastFormat = { format, read: compileDailyNoteFormat(format) };
  return lastFormat.read;
}

type Field = 'year' | 'month' | 'day' | 'dayOfYear' | 'weekYear' | 'week' | 'weekday';
type Fields = Partial<Record<Field, number>>;

interface Token {
  readonly pattern: string;
  /** Absent where the token says nothing about the day. */
  readonly field?: Field;
  readonly read?: (text: string) => number | undefined;
}

/** Takes a whole run of letters, so that names never backtrack into each other. */
const NAME = String.raw`[\p{L}\p{M}]+(?![\p{L}\p{M}])`;
const ORDINAL = String.raw`\d\d?(?:st|nd|rd|th|º|\.)?`;
const ONE_OR_TWO = String.raw`\d\d?`;
const TWO = String.raw`\d\d`;
const FOUR = String.raw`\d{4}`;
const WEEKDAYS = ['mo', 'tu', 'we', 'th', 'fr', 'sa', 'su'];

const shortYear = (text: string): number => Number(text) + (Number(text) > 68 ? 1900 : 2000);
const weekdayNamed = (text: string): number | undefined =>
  WEEKDAYS.indexOf(text.slice(0, 2).toLowerCase()) + 1 || undefined;

/** Moment's tokens. Where one starts with another, the longer comes first. */
const TOKENS: readonly (readonly [spellings: string, token: Token])[] = [
  ['YYYY', { pattern: FOUR, field: 'year' }],
  ['YY', { pattern: TWO, field: 'year', read: shortYear }],
  ['Y', { pattern: FOUR, field: 'year' }],
  ['MMMM MMM', { pattern: String.raw`${NAME}\.?`, field: 'month', read: monthNamed }],
  ['MM', { pattern: TWO, field: 'month' }],
  ['Mo M', { pattern: ORDINAL, field: 'month' }],
  ['DDDD DDD', { pattern: String.raw`\d{1,3}`, field: 'dayOfYear' }],
  ['DD', { pattern: TWO, field: 'day' }],
  ['Do D', { pattern: ORDINAL, field: 'day' }],
  ['GGGG gggg', { pattern: FOUR, field: 'weekYear' }],
  ['GG gg', { pattern: TWO, field: 'weekYear', read: shortYear }],
  ['WW Wo W', { pattern: ORDINAL, field: 'week' }],
  ['E', { pattern: '[1-7]', field: 'weekday' }],
  ['dddd ddd dd', { pattern: String.raw`${NAME}(?:-feira|\.)?`, field: 'weekday', read: weekdayNamed }],
  ['ww wo w Qo Q do d e', { pattern: ORDINAL }],
  ['HH H hh h kk k mm m ss s', { pattern: ONE_OR_TWO }],
  ['A a', { pattern: '[ap]m' }],
];

const TOKEN_BY_SPELLING = new Map(
  TOKENS.flatMap(([spellings, token]) => spellings.split(' ').map((spelling) => [spelling, token] as const)),
);
const PIECE = new RegExp(String.raw`\[([^\]]*)\]|\\(.)|${[...TOKEN_BY_SPELLING.keys()].join('|')}|.`, 'gsu');

/** Moment's shorthands, as its default locale spells them out. */
const SHORTHANDS: Readonly<Record<string, string>> = {
  L: 'MM/DD/YYYY',
  l: 'M/D/YYYY',
  LL: 'MMMM D, YYYY',
  ll: 'MMM D, YYYY',
};

/** The format comes from a file in the vault; these bound the backtracking that it can ask for. */
const MAX_FORMAT_CHARS = 200;
const MAX_TOKENS = 12;

export type DayReader = (path: string) => Day | undefined;

/** Turns the Moment format that names a vault's daily notes into a reader of paths. */
function compileDailyNoteFormat(format: string): DayReader {
  if (format.length > MAX_FORMAT_CHARS) return () => undefined;
  const spelledOut = format.trim().replace(/\[[^\]]*\]|\\.|LL?|ll?/g, (piece) => SHORTHANDS[piece] ?? piece);
  const tokens: Token[] = [];
  let source = '';
  for (const [piece, bracketed, escaped] of spelledOut.matchAll(PIECE)) {
    const token = TOKEN_BY_SPELLING.get(piece);
    if (token) tokens.push(token);
    source += token ? `(${token.pattern})` : escapeRegExp(bracketed ?? escaped ?? piece);
  }
  if (tokens.length > MAX_TOKENS) return () => undefined;
  const pattern = new RegExp(String.raw`(?<![\p{L}\d])${source}(?!\d)`, 'iu');

  return (path) => {
    const match = pattern.exec(path);
    if (!match) return undefined;
    const fields: Fields = {};
    for (const [index, { field, read = Number.parseInt }] of tokens.entries()) {
      const value = field && read((match[index + 1] ?? '').replace(/\.$/, ''));
      if (field && value !== undefined) fields[field] = value;
    }
    return dayOfFields(fields);
  };
}

function dayOfFields({ weekYear, year = weekYear, month, day, dayOfYear, week, weekday }: Fields): Day | undefined {
  if (year === undefined) return undefined;
  if (month !== undefined && day !== undefined) return validDay(year, month, day);
  if (dayOfYear) {
    const found = dayOf(year, 1, dayOfYear);
    return found <= dayOf(year, 12, 31) ? found : undefined;
  }
  // The first ISO week is the one that holds 4 January.
  if (week && week <= 53 && weekday) return mondayOf(dayOf(weekYear ?? year, 1, 4)) + (week - 1) * 7 + weekday - 1;
  return undefined;
}
