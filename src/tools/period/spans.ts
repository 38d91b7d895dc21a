import { type Day, type DayRange, mondayOf, monthNamed, partsOf, validDay } from '../../support/day.js';
import { NodeSearchError } from '../../support/errors.js';
import { lastUnits, oneDay, type Unit, unitsAgo, wholeMonth, wholeYear } from './calendar.js';
import * as vocabulary from './vocabulary.js';
import type { Cursor } from './words.js';

/**
 * How strongly the words before a span announce a date. After none, "April" and "2024" are words; after a weak one
 * ("from") they are dates but "march" is not; after a strong one ("in") it is too.
 */
export type Cue = 'none' | 'weak' | 'strong';

/** One stretch of days with both ends: "yesterday", "last 3 weeks", "March 2025". It reads six words at most. */
export function takeSpan(cursor: Cursor, cue: Cue, today: Day): DayRange | undefined {
  for (const rule of [namedDay, numericDate, currentUnit, countedBack, previous, dayAndMonth, monthAlone, yearAlone]) {
    const span = cursor.attempt(() => rule(cursor, today, cue));
    if (span) return span;
  }
  return undefined;
}

const unitOf = (text: string): Unit | undefined => vocabulary.UNITS.get(text);
const unitsOf = (text: string): Unit | undefined => unitOf(text) ?? unitOf(text.replace(/e?s$/, ''));
const countOf = (text: string) => (/^[1-9]\d{0,3}$/.test(text) ? Number(text) : vocabulary.COUNTS.get(text));
const yearOf = (text: string) => (/^(?:19|20)\d\d$/.test(text) ? Number(text) : undefined);
const dayOfMonthOf = (text: string) =>
  /^[0-3]?\d(?:st|nd|rd|th|º)?$/.test(text) ? Number.parseInt(text, 10) : undefined;
const weekdayOf = (text: string) => vocabulary.WEEKDAYS.get(text);

function namedDay(cursor: Cursor, today: Day): DayRange | undefined {
  const found = vocabulary.DAYS_AGO.find(([phrase]) => cursor.takePhrase(phrase));
  return found && oneDay(today - found[1]);
}

/** `2026-03-04`, `2026/03/04`, `2026-03`. */
function numericDate(cursor: Cursor): DayRange | undefined {
  const match = cursor.takeValue((text) => /^((?:19|20)\d\d)([-/_])(\d\d?)(?:\2(\d\d?))?$/.exec(text) ?? undefined);
  if (!match) return undefined;
  const [text, year, separator, month = '', day] = match;
  if (day) return oneDay(validDay(Number(year), Number(month), Number(day)) ?? refuse(text));
  // "2024-25" and "2024/5" are school years.
  return separator === '-' && /^(?:0[1-9]|1[0-2])$/.test(month) ? wholeMonth(Number(year), Number(month)) : undefined;
}

function currentUnit(cursor: Cursor, today: Day): DayRange | undefined {
  const unit = cursor.take(vocabulary.THIS) ? cursor.takeValue(unitOf) : undefined;
  return unit && unit !== 'day' ? unitsAgo(0, unit, today) : undefined;
}

/** "last 10 days", "past week", "3 weeks ago", "há 2 meses". */
function countedBack(cursor: Cursor, today: Day): DayRange | undefined {
  const past = cursor.take(vocabulary.PAST);
  const last = !past && cursor.take(vocabulary.LAST);
  const agoFirst = !past && !last && cursor.take(vocabulary.AGO_BEFORE_COUNT);
  const count = cursor.takeValue(countOf);
  const unit = cursor.takeValue(count === undefined ? unitOf : unitsOf);
  if (!unit) return undefined;
  if (count === undefined) return past && !cursor.sees(vocabulary.OF) ? lastUnits(1, unit, today) : undefined;
  if (past || last) return lastUnits(count, unit, today);
  return cursor.take(vocabulary.AGO) || agoFirst ? unitsAgo(count, unit, today) : undefined;
}

/** "last week", "last Friday", "last June", "mês passado". */
function previous(cursor: Cursor, today: Day): DayRange | undefined {
  const lastFirst = cursor.take(vocabulary.LAST);
  const span = previousNamed(cursor, today);
  // "The last year of school" is not last year.
  return (lastFirst ? !cursor.takePhrase(['of']) : cursor.take(vocabulary.LAST_AFTER_NOUN)) ? span : undefined;
}

function previousNamed(cursor: Cursor, today: Day): DayRange | undefined {
  const unit = cursor.takeValue(unitOf);
  if (unit) return unit === 'day' ? undefined : unitsAgo(1, unit, today);
  const weekday = cursor.takeValue(weekdayOf);
  if (weekday !== undefined) {
    const thisWeek = mondayOf(today) + weekday;
    return oneDay(thisWeek < today ? thisWeek : thisWeek - 7);
  }
  const month = takeMonth(cursor, 'weak');
  return month ? latestMonth(month, unitsAgo(1, 'month', today).to) : undefined;
}

/** "March 4th, 2026", "4 de março". With no year, it is the latest such day. */
function dayAndMonth(cursor: Cursor, today: Day, cue: Cue): DayRange | undefined {
  const dayFirst = cursor.takeValue(dayOfMonthOf);
  const joined = dayFirst !== undefined && cursor.take(vocabulary.OF);
  const name = cursor.word;
  const month = cursor.takeValue(monthNamed);
  const day = dayFirst ?? cursor.takeValue(dayOfMonthOf);
  if (!name || !month || !day) return undefined;
  const year = takeYearOfMonth(cursor, today);
  if (year) return oneDay(validDay(year, month, day) ?? refuse(`${day} ${name.text} ${year}`));
  if (vocabulary.EVERYDAY_WORDS.has(name.text) && !name.capitalised && !joined && cue !== 'strong') return undefined;
  // Eight years is the longest wait for a 29 February.
  for (let back = 0; back <= 8; back++) {
    const found = validDay(partsOf(today).year - back, month, day);
    if (found !== undefined && found <= today) return oneDay(found);
  }
  return refuse(`${day} ${name.text}`);
}

/** "March 2025", "março do ano passado", and after a cue "March", which is the latest March. */
function monthAlone(cursor: Cursor, today: Day, cue: Cue): DayRange | undefined {
  const withYear = cursor.attempt(() => {
    const englishWord = cursor.word && !cursor.word.capitalised && ['set', 'out', 'ago'].includes(cursor.word.text);
    const month = cursor.takeValue(monthNamed);
    if (!month || (englishWord && cursor.word?.text !== 'de')) return undefined;
    const year = takeYearOfMonth(cursor, today);
    return year ? wholeMonth(year, month) : undefined;
  });
  if (withYear) return withYear;
  const month = takeMonth(cursor, cue);
  return month ? latestMonth(month, today) : undefined;
}

function yearAlone(cursor: Cursor, _today: Day, cue: Cue): DayRange | undefined {
  const year = cue === 'none' ? undefined : cursor.takeValue(yearOf);
  return year ? wholeYear(year) : undefined;
}

/** A month's name with no number beside it. */
function takeMonth(cursor: Cursor, cue: Cue): number | undefined {
  const { word } = cursor;
  if (!word || cue === 'none') return undefined;
  if (vocabulary.EVERYDAY_WORDS.has(word.text)) {
    const wholeName = word.text.length > 3 || word.text === 'may';
    const isDate = wholeName ? cue === 'strong' || word.capitalised : cue === 'strong' && word.capitalised;
    if (!isDate) return undefined;
  }
  return cursor.takeValue(monthNamed);
}

function takeYearOfMonth(cursor: Cursor, today: Day): number | undefined {
  return cursor.attempt(() => {
    cursor.take(vocabulary.OF_YEAR);
    if (cursor.takePhrase(['last', 'year']) || cursor.takePhrase(['ano', 'passado'])) return partsOf(today).year - 1;
    if (cursor.take(vocabulary.THIS)) return cursor.takeValue(unitOf) === 'year' ? partsOf(today).year : undefined;
    return cursor.takeValue(yearOf);
  });
}

function latestMonth(month: number, notAfter: Day): DayRange {
  const now = partsOf(notAfter);
  return wholeMonth(month <= now.month ? now.year : now.year - 1, month);
}

function refuse(date: string): never {
  throw new NodeSearchError(
    'invalid_argument',
    `"${date}" is not a day in the calendar. Correct it, or put it in double quotes to search for it as words.`,
  );
}
