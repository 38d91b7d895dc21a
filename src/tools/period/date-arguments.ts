import { type Day, type DayRange, localDay } from '../../support/day.js';
import { NodeSearchError } from '../../support/errors.js';
import { readDay } from '../../values/date.js';
import { oneDay, wholeYear } from './calendar.js';
import { takeSpan } from './spans.js';
import { Cursor, wordsOf } from './words.js';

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
