import { type Day, type DayRange, localDay } from '../../support/day.js';
import { NodeSearchError } from '../../support/errors.js';
import { readDay } from '../../values/date.js';
import { oneDay, overlap, wholeYear } from './calendar.js';
import { type Cue, takeSpan } from './spans.js';
import * as vocabulary from './vocabulary.js';
import { Cursor, wordsOf } from './words.js';

export interface DatedQuery {
  /** The query without its period. */
  readonly words: string;
  readonly period: DayRange | undefined;
}

/**
 * Takes the periods out of a question, in English or Portuguese. Each rule looks a few words ahead and no further,
 * so the time is linear. Throws `invalid_argument` for a date that does not exist.
 */
export function splitPeriod(query: string, today: Day): DatedQuery {
  const words = wordsOf(query);
  const cursor = new Cursor(words);
  const kept: string[] = [];
  let keptFrom = 0;
  let period: DayRange | undefined;
  for (let first = cursor.word; first; first = cursor.word) {
    const found = takePeriod(cursor, today);
    if (!found) {
      cursor.at++;
      continue;
    }
    period = period ? combine(period, found) : found;
    kept.push(query.slice(keptFrom, first.start));
    keptFrom = words[cursor.at - 1]?.end ?? query.length;
  }
  if (!period) return { words: query.trim(), period };
  kept.push(query.slice(keptFrom));
  return { words: kept.map(withoutLooseEnds).filter(Boolean).join(' '), period };
}

/** "Today and yesterday" covers both; "this year, before June" is what the two have in common. */
function combine(a: DayRange, b: DayRange): DayRange {
  if (![a.from, a.to, b.from, b.to].every(Number.isFinite)) return overlap(a, b);
  return { from: Math.min(a.from, b.from), to: Math.max(a.to, b.to) };
}

/** Drops the commas that set a period off from the rest. */
function withoutLooseEnds(text: string): string {
  let end = text.length;
  while (end > 0 && /[\s,;]/.test(text.charAt(end - 1))) end--;
  return text.slice(0, end).replace(/^[\s,;]+/, '');
}

function takePeriod(cursor: Cursor, today: Day): DayRange | undefined {
  return (
    cursor.attempt(() => twoEnds(cursor, today)) ??
    cursor.attempt(() => takeSpan(cursor, 'none', today)) ??
    cursor.attempt(() => oneEnd(cursor, today)) ??
    cursor.attempt(() => spanAfter(cursor, takeCue(cursor), today))
  );
}

function takeCue(cursor: Cursor): Cue {
  if (cursor.take(vocabulary.IN)) return 'strong';
  return cursor.take(vocabulary.FROM) ? 'weak' : 'none';
}

function spanAfter(cursor: Cursor, cue: Cue, today: Day): DayRange | undefined {
  // An article undoes the cue: "in the march" and "in the 2024 budget" name no period.
  return (
    takeSpan(cursor, cue, today) ?? (cursor.take(vocabulary.ARTICLES) ? takeSpan(cursor, 'none', today) : undefined)
  );
}

/** "since March", "before 2024", "depois de ontem". */
function oneEnd(cursor: Cursor, today: Day): DayRange | undefined {
  const since = cursor.take(vocabulary.SINCE);
  if (since || cursor.take(vocabulary.UNTIL)) {
    const span = spanAfter(cursor, 'strong', today);
    return span && (since ? { from: span.from, to: Infinity } : { from: -Infinity, to: span.to });
  }
  const after = cursor.take(vocabulary.AFTER);
  if (!after && !cursor.take(vocabulary.BEFORE)) return undefined;
  const span = spanAfter(cursor, cursor.take(vocabulary.OF) ? 'strong' : 'weak', today);
  return span && (after ? { from: span.to + 1, to: Infinity } : { from: -Infinity, to: span.from - 1 });
}

/** "from March to May 2025", "entre 2020 e 2022", "2026-01-01 to 2026-01-15". */
function twoEnds(cursor: Cursor, today: Day): DayRange | undefined {
  const between = cursor.take(vocabulary.BETWEEN);
  const cue = between || cursor.take(vocabulary.SINCE) || takeCue(cursor) !== 'none' ? 'strong' : 'none';
  const firstAt = cursor.at;
  const first = spanAfter(cursor, cue, today);
  const last = first && cursor.take(between ? vocabulary.AND : vocabulary.TO) && spanAfter(cursor, 'strong', today);
  if (!first || !last) return undefined;
  if (first.from <= last.to) return { from: first.from, to: last.to };

  // "March" in "March to May 2025" is the latest March as seen from the other end.
  const endAt = cursor.at;
  cursor.at = firstAt;
  const earlier = spanAfter(cursor, cue, last.to);
  cursor.at = endAt;
  return earlier && earlier.from <= last.from ? { from: earlier.from, to: last.to } : combine(first, last);
}

export interface DateArguments {
  readonly from?: string | undefined;
  readonly to?: string | undefined;
}

/**
 * The days that `from` and `to` allow, or undefined when neither is given. Each is a day, a month, a year or a
 * period such as "last week", and counts whole: `to: 2025` ends on 31 December.
 */
export function rangeOfArguments({ from, to }: DateArguments, today: Day = localDay(Date.now())): DayRange | undefined {
  if (from === undefined && to === undefined) return undefined;
  const range = {
    from: from === undefined ? -Infinity : spanOf('from', from, today).from,
    to: to === undefined ? Infinity : spanOf('to', to, today).to,
  };
  if (range.from > range.to) {
    throw new NodeSearchError('invalid_argument', `from "${from}" is later than to "${to}". Swap them.`);
  }
  return range;
}

function spanOf(name: string, value: string, today: Day): DayRange {
  const text = value.trim();
  if (/^[12]\d{3}$/.test(text)) return wholeYear(Number(text));
  const day = /^[\d\s:./_+TZ-]+$/.test(text) ? readDay(text) : undefined;
  const span = day === undefined ? wholeSpan(text, today) : oneDay(day);
  if (span) return span;
  throw new NodeSearchError(
    'invalid_argument',
    `${name} ${JSON.stringify(text.slice(0, 60))} is not a date in the calendar. ` +
      'Give a day (2026-03-04), a month (2026-03) or a year (2026).',
  );
}

function wholeSpan(text: string, today: Day): DayRange | undefined {
  const cursor = new Cursor(wordsOf(text));
  try {
    const span = takeSpan(cursor, 'strong', today);
    return cursor.word ? undefined : span;
  } catch (error) {
    // The grammar's advice is about queries; the caller gives the one for an argument.
    if (error instanceof NodeSearchError) return undefined;
    throw error;
  }
}
