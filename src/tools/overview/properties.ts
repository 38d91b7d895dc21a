// What the values of one property are: their type, their range and their counts.

import { findDate, readDate } from '../../dates/date.js';
import { formatDay, parseDay } from '../../dates/day.js';
import type { OrderSource } from '../../dates/day-order.js';
import { UnixTime } from '../../dates/unix-time.js';
import { compareCodeUnits, countEach, groupBy } from '../../support/collections.js';
import type { Json } from '../../support/json.js';
import { foldAccents, foldCase } from '../../support/text.js';
import { readAmount } from '../../values/amount.js';
import { isCode } from '../../values/conditions.js';
import { readLink } from '../../values/value.js';
import type { NameCount, PropertySummary } from './answer.js';

type Scalar = string | number | boolean;
type ValueType = NonNullable<PropertySummary['type']>;

/** All that is known of a property's cells, of which each is the value that one note gives it. */
export interface Statistics {
  readonly type: ValueType;
  readonly isList: boolean;
  readonly range: [string, string] | undefined;
  /** One value, if a large sample has none twice. Counting such values would take long and tell nothing. */
  readonly unrepeated: string | undefined;
  /** Every distinct value with its count of notes, the commonest first, and its other spellings right behind it. */
  values(): NameCount[];
}

/** The type is that of most of this many values, taken evenly from the notes. */
const SAMPLE_SIZE = 25;
const LARGE_SAMPLE_SIZE = 200;
const ISO_DAY = /^\d{4}-\d\d-\d\d/;
const BOOLEAN = /^(?:true|false)$/i;

export function isBlank(value: Json): boolean {
  return value === null || value === '' || (Array.isArray(value) && value.every(isBlank));
}

export function byCount(a: NameCount, b: NameCount): number {
  return b.count - a.count || compareCodeUnits(a.name, b.name);
}

/** The commonest first. */
export function nameCounts(counts: Iterable<readonly [string, number]>): NameCount[] {
  return Array.from(counts, ([name, count]) => ({ name, count })).sort(byCount);
}

export function statisticsOf(name: string, cells: readonly Json[], dayOrder: OrderSource): Statistics {
  const sample = sampleOf(cells, SAMPLE_SIZE);
  const types = [...countEach(sample.map((value) => typeOf(name, value, dayOrder)))];
  const [[type] = ['empty' as const]] = types.sort(([, a], [, b]) => b - a);
  let values: NameCount[] | undefined;
  return {
    type,
    isList: cells.some((cell) => Array.isArray(cell) && unquotedLink(cell) === undefined),
    unrepeated: cells.length > SAMPLE_SIZE && type === 'text' ? unrepeatedIn(cells) : undefined,
    range: rangeOf(type, cells, dayOrder),
    values: () => (values ??= countValues(cells)),
  };
}

function sampleOf(cells: readonly Json[], size: number): Scalar[] {
  const sample: Json[] = [];
  for (let at = 0; at < cells.length; at += Math.ceil(cells.length / size)) sample.push(cells[at] ?? null);
  return sample.flatMap(scalarsOf);
}

function unrepeatedIn(cells: readonly Json[]): string | undefined {
  const sample = sampleOf(cells, LARGE_SAMPLE_SIZE);
  return new Set(sample).size === sample.length ? sample[0]?.toString() : undefined;
}

/** YAML reads `[[Ann]]` without quotes as a list in a list. */
function unquotedLink([inner, second]: Json[]): string | undefined {
  const isLink = second === undefined && Array.isArray(inner) && inner.length === 1 && typeof inner[0] === 'string';
  return isLink ? `[[${inner[0]}]]` : undefined;
}

/** A mapping is known by its keys. */
function scalarsOf(value: Json): Scalar[] {
  if (value === null || value === '') return [];
  if (typeof value !== 'object') return [value];
  if (!Array.isArray(value)) return [`{${Object.keys(value).sort().join(', ')}}`];
  const link = unquotedLink(value);
  return link === undefined ? value.flatMap(scalarsOf) : [link];
}

function typeOf(name: string, value: Scalar, dayOrder: OrderSource): ValueType {
  if (typeof value === 'boolean') return 'boolean';
  if (UnixTime.under(name, value)) return 'date';
  if (typeof value === 'number') return 'number';
  if (readLink(value)) return 'link';
  if (/^https?:\/\/\S+$/.test(value)) return 'url';
  // The patterns for amounts and dates are slow to compile, and most texts need neither.
  if (!/\p{N}/u.test(value)) return 'text';
  if (parseDay(value) !== undefined) return 'date';
  const amount = isCode(value) ? undefined : readAmount(value);
  if (amount) return amount.unit === '' ? 'number' : 'amount';
  const written = findDate(value, dayOrder);
  return written?.start === 0 && written.end === value.length ? 'date' : 'text';
}

/** Amounts are compared only within the unit that most of them have. */
function rangeOf(type: ValueType, cells: readonly Json[], dayOrder: OrderSource): [string, string] | undefined {
  if (type !== 'date' && type !== 'number' && type !== 'amount') return undefined;
  const distinct = new Set<Scalar>();
  for (const cell of new Set(cells)) {
    if (typeof cell === 'object') for (const value of scalarsOf(cell)) distinct.add(value);
    else distinct.add(cell);
  }
  if (type === 'date') {
    const days = [...distinct].flatMap((value) => dayText(value, dayOrder) ?? []);
    return extremes(days, (day) => day);
  }
  const amounts = [...distinct].flatMap((value) => {
    const amount = typeof value === 'number' ? { number: value, unit: '' } : readAmount(String(value));
    return amount ? { value, number: amount.number, unit: amount.unit } : [];
  });
  const [commonest] = nameCounts(countEach(amounts.map(({ unit }) => unit)));
  const range = extremes(
    amounts.filter(({ unit }) => unit === commonest?.name),
    ({ number }) => number,
  );
  return range && [String(range[0].value), String(range[1].value)];
}

function dayText(value: Scalar, dayOrder: OrderSource): string | undefined {
  const day = typeof value === 'string' ? ISO_DAY.exec(value)?.[0] : undefined;
  const date = day ? undefined : readDate(value, dayOrder);
  return day ?? (date && formatDay(date.day));
}

function extremes<Item>(items: readonly Item[], keyOf: (item: Item) => number | string): [Item, Item] | undefined {
  let [least, greatest] = [items[0], items[0]];
  if (least === undefined || greatest === undefined) return undefined;
  for (const item of items) {
    if (keyOf(item) < keyOf(least)) least = item;
    if (keyOf(item) > keyOf(greatest)) greatest = item;
  }
  return [least, greatest];
}

/**
 * A count is what a direct query's `=` finds, so `Done` and `done` are two values. `prop` takes them for one, and so
 * they stand together.
 */
function countValues(cells: readonly Json[]): NameCount[] {
  const written = [...countEach(cells)].flatMap(([cell, notes]) =>
    scalarsOf(cell).map((value) => ({ cell, notes, value: readValue(value) })),
  );
  const targets = new Set(written.flatMap(({ value }) => (value.isLink ? value.text : [])));
  const tallies = new Map<string, { text: string; count: number; lastCell: Json; spellings: Map<string, number> }>();
  for (const { cell, notes, value } of written) {
    const { text, isLink } = value;
    // Links and booleans are equal in any case, and a text equals the link that it names.
    const key = targets.has(text) || BOOLEAN.test(text) ? `[[${foldCase(text)}]]` : text;
    const name = isLink ? `[[${text}]]` : text;
    const tally = tallies.get(key) ?? { text, count: 0, lastCell: null, spellings: new Map<string, number>() };
    if (tally.lastCell !== cell) tally.count += notes;
    tally.lastCell = cell;
    tally.spellings.set(name, (tally.spellings.get(name) ?? 0) + notes);
    tallies.set(key, tally);
  }
  const values = Array.from(tallies.values(), ({ text, count, spellings }) => {
    const names = [...spellings];
    // Only the link finds the links that are spelled otherwise.
    const links = names.filter(([name]) => name.startsWith('[['));
    const [name] = (links.length > 0 ? links : names).reduce((a, b) => (b[1] > a[1] ? b : a));
    return { name, count, folded: foldAccents(text) };
  }).sort(byCount);
  return [...groupBy(values, ({ folded }) => folded).values()].flat().map(({ name, count }) => ({ name, count }));
}

/** Of a link, the text is where it leads. */
function readValue(value: Scalar): { text: string; isLink: boolean } {
  const text = String(value).trim();
  const link = text.endsWith(']]') ? readLink(text) : undefined;
  const target = link?.subpath ? [link.target, link.subpath].filter(Boolean).join('#') : link?.target;
  return { text: target || text, isLink: Boolean(target) };
}
