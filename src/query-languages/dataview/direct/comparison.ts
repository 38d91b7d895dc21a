// How values compare and sort in a direct query. Dataview orders any two by their kinds, with a missing one lowest.

import { DateValue } from '../../../dates/date.js';
import { numericDateIn } from '../../../dates/day-order.js';
import { UnixTime } from '../../../dates/unix-time.js';
import { nameOf } from '../../../guard/paths.js';
import { foldCase } from '../../../support/text.js';
import { isCode, ORDERINGS } from '../../../values/conditions.js';
import {
  compareValues,
  Duration,
  isList,
  type Kind,
  kindOf,
  LinkValue,
  readLink,
  type Value,
} from '../../../values/value.js';
import type { Evaluation } from '../../evaluation.js';
import type { Order } from '../../expression.js';
import { FileTime } from '../../file-time.js';
import { ascendingOrderOf } from '../../rows.js';
import { shifted } from '../../time.js';
import { asAmount, asDate, asDuration, haveOneUnit } from './coercion.js';
import { Interval } from './time.js';

export function isMissing(value: Value): boolean {
  return value === null || value === '';
}

/** Negative if `a` is lower, after a text is converted to the other value's kind. NaN if the two have no order. */
export function orderBetween(a: Value, b: Value, evaluation: Evaluation): number {
  if (a === null || b === null) return Number.NaN;
  if (typeof a === 'number' && typeof b === 'number') return a === b ? 0 : a - b;
  if (a instanceof UnixTime && typeof b === 'number') return a.written - b;
  if (b instanceof UnixTime && typeof a === 'number') return a - b.written;
  if (a instanceof DateValue || b instanceof DateValue) {
    return orderOfDates(asDate(a, evaluation.dayOrder), asDate(b, evaluation.dayOrder));
  }
  if (a instanceof Duration || b instanceof Duration) return orderOfDurations(asDuration(a), asDuration(b));
  if (isAmbiguousBesideDate(a, b) || isAmbiguousBesideDate(b, a)) return Number.NaN;
  const first = asAmount(a);
  const second = first && asAmount(b);
  if (first && second) return haveOneUnit(first, second) ? compareValues(first.number, second.number) : Number.NaN;
  return kindOf(a) === kindOf(b) ? evaluation.compare(a, b) : Number.NaN;
}

/** `04/03/2026` stays a text where nothing shows its order, and its letters say nothing about `"2026-03-05"`. */
function isAmbiguousBesideDate(a: Value, b: Value): boolean {
  return typeof a === 'string' && typeof b === 'string' && !!numericDateIn(a) && !asDate(a) && !!asDate(b);
}

/** A file's own time is ordered as an instant, since `file.mtime > date(today)` is how people ask for today's files. */
function orderOfDates(a: DateValue | undefined, b: DateValue | undefined): number {
  return a && b && (a instanceof FileTime || b instanceof FileTime) ? a.clockMs - b.clockMs : orderByCalendar(a, b);
}

/** As in the conditions of other tools, noon on the 5th is `=` and `<=` the 5th, and any day of March is `= 2026-03`. */
function orderByCalendar(a: DateValue | undefined, b: DateValue | undefined): number {
  if (!a || !b) return Number.NaN;
  const unit = !b.hasDay ? b.precision : a.precision === 'day' || b.precision === 'day' ? 'day' : undefined;
  return unit ? a.startOf(unit).clockMs - b.startOf(unit).clockMs : a.clockMs - b.clockMs;
}

/** Beside the time between two dates, a month or a year is one of the calendar. */
function orderOfDurations(a: Duration | undefined, b: Duration | undefined): number {
  if (!a || !b) return Number.NaN;
  if (a instanceof Interval) return a.to.clockMs - shifted(a.from, b).clockMs;
  return b instanceof Interval ? -orderOfDurations(b, a) : a.ms - b.ms;
}

/** A list beside a single value passes if one of its items does. */
export function isInOrder(operator: keyof typeof ORDERINGS, a: Value, b: Value, evaluation: Evaluation): boolean {
  evaluation.meter.step();
  if (isList(a) && !isList(b)) return a.some((item) => isInOrder(operator, item, b, evaluation));
  if (isList(b) && !isList(a)) return b.some((item) => isInOrder(operator, a, item, evaluation));
  return ORDERINGS[operator](orderBetween(a, b, evaluation));
}

/** A list equals a single value if one of its items does, as a property may have one value here and several there. */
export function areEqual(a: Value, b: Value, evaluation: Evaluation): boolean {
  evaluation.meter.step();
  if (a === null || b === null) return a === b;
  if (isList(a) !== isList(b)) {
    return isList(a) ? a.some((item) => areEqual(item, b, evaluation)) : areEqual(b, a, evaluation);
  }
  if (typeof a === 'string' && b instanceof LinkValue) return isNamed(b, a, evaluation);
  if (typeof b === 'string' && a instanceof LinkValue) return isNamed(a, b, evaluation);
  if (a instanceof LinkValue && b instanceof LinkValue && !a.file && !b.file) {
    // A link finds its note in any case, so these would both lead to it once it is written.
    return evaluation.areEqual(caseless(a), caseless(b));
  }
  if (kindOf(a) === kindOf(b) && !(a instanceof DateValue || a instanceof Duration)) return evaluation.areEqual(a, b);
  if (typeof a === 'boolean' || typeof b === 'boolean') return foldCase(String(a)) === foldCase(String(b));
  if ([a, b].some((value) => typeof value === 'string' && /^\d+$/.test(value) && isCode(value))) return false;
  // `file.mtime = date(today)` asks for the day. Nobody means the millisecond of midnight.
  if (a instanceof FileTime || b instanceof FileTime) return orderByCalendar(asDate(a), asDate(b)) === 0;
  return orderBetween(a, b, evaluation) === 0;
}

function caseless({ target, subpath }: LinkValue): LinkValue {
  return new LinkValue(foldCase(target), subpath);
}

/** The name of the note that a link leads to, or would lead to. */
export function nameBehind({ path }: LinkValue): string {
  return nameOf(path).replace(/\.md$/, '');
}

function isNamed(link: LinkValue, text: string, evaluation: Evaluation): boolean {
  const name = readLink(text)?.target ?? text;
  return [nameBehind(link), link.target, link.path].some((own) => evaluation.areEqual(own, name));
}

const COERCIONS: readonly (readonly [Kind, (value: Value) => Value | undefined])[] = [
  ['date', (value) => asDate(value)],
  ['duration', asDuration],
  ['number', (value) => asAmount(value)?.number],
];

/**
 * The keys by which values are sorted. Where most are dates, durations or numbers, or all are amounts, each is read as
 * one. A value that is missing, or cannot be read so, has the key null.
 */
export function sortKeysOf(values: readonly Value[]): Value[] {
  const keys = values
    .map((value) => (isList(value) && value.length <= 1 ? (value[0] ?? null) : value))
    .map((value) => (isMissing(value) || Number.isNaN(value) ? null : value));
  const present = keys.filter((key) => key !== null);
  const [, read] =
    COERCIONS.find(([kind, coerce]) =>
      present.some((key) => kindOf(key) === kind)
        ? 2 * present.filter((key) => coerce(key) !== undefined).length >= present.length
        : kind === 'number' && present.every((key) => coerce(key) !== undefined),
    ) ?? [];
  return read ? keys.map((key) => read(key) ?? null) : keys;
}

/** Rows without a key come last, in either direction. */
export function orderOf(column: readonly Value[], isDescending: boolean, evaluation: Evaluation): Order {
  const keys = sortKeysOf(column);
  const ascending = ascendingOrderOf(keys, evaluation);
  return (a, b) =>
    Number(keys[a] === null) - Number(keys[b] === null) || (isDescending ? ascending(b, a) : ascending(a, b));
}
