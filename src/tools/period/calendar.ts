import { type Day, type DayRange, dayOf, formatDay, mondayOf, partsOf } from '../../support/day.js';

export type Unit = 'day' | 'week' | 'month' | 'year';

export function oneDay(day: Day): DayRange {
  return { from: day, to: day };
}

export function wholeMonth(year: number, month: number): DayRange {
  return { from: dayOf(year, month, 1), to: dayOf(year, month + 1, 0) };
}

export function wholeYear(year: number): DayRange {
  return { from: dayOf(year, 1, 1), to: dayOf(year, 12, 31) };
}

/** The calendar day, week, month or year that lies `count` before the present one. */
export function unitsAgo(count: number, unit: Unit, today: Day): DayRange {
  if (unit === 'day') return oneDay(today - count);
  if (unit === 'week') {
    const monday = mondayOf(today) - 7 * count;
    return { from: monday, to: monday + 6 };
  }
  const { year, month } = partsOf(today);
  return unit === 'month' ? wholeMonth(year, month - count) : wholeYear(year - count);
}

/** A stretch of `count` units whose last day is today. */
export function lastUnits(count: number, unit: Unit, today: Day): DayRange {
  if (unit === 'day' || unit === 'week') return { from: today - count * (unit === 'week' ? 7 : 1) + 1, to: today };
  const then = unitsAgo(count * (unit === 'year' ? 12 : 1), 'month', today);
  // A month before 31 March is the last of February, not the 3rd of March.
  return { from: Math.min(then.from + partsOf(today).dayOfMonth - 1, then.to) + 1, to: today };
}

export function overlap(a: DayRange, b: DayRange): DayRange {
  return { from: Math.max(a.from, b.from), to: Math.min(a.to, b.to) };
}

/** Reads after "dated": `2026-03-04`, `2026-03-02 to 2026-03-08`, `2026-01-10 or later`. */
export function describeRange({ from, to }: DayRange): string {
  if (to === Infinity) return `${formatDay(from)} or later`;
  if (from === -Infinity) return `${formatDay(to)} or earlier`;
  return from === to ? formatDay(from) : `${formatDay(from)} to ${formatDay(to)}`;
}
