import { nearNames } from '../support/near-names.js';
import { type Entry, invalidConfig } from './sources.js';

// Each function gives an entry's value in one type, or an error that names its source and key.

export function refuse({ source, spelling }: Entry, value: unknown, expected: string): never {
  // An aliased YAML value may hold itself, so only scalars are printed.
  const shown = typeof value === 'object' ? `this ${Array.isArray(value) ? 'list' : 'section'}` : JSON.stringify(value);
  throw invalidConfig(source, `${spelling} must be ${expected}, not ${shown}.`);
}

export function asText(entry: Entry, value = entry.value): string {
  if (typeof value === 'object' || value === undefined) refuse(entry, value, 'text');
  return String(value).trim();
}

/** A single value counts as a list of one. */
export function asTexts(entry: Entry, value = entry.value): string[] {
  const items: unknown[] = Array.isArray(value) ? value : [value];
  return items.map((item) => asText(entry, item ?? '')).filter(Boolean);
}

/** For lists whose items never hold a comma, unlike the names of folders. */
export function asWords(entry: Entry, value = entry.value): string[] {
  return asTexts(entry, asTexts(entry, value).join().split(','));
}

export function asBoolean(entry: Entry): boolean {
  const word = asText(entry).toLowerCase();
  if (['true', 'yes', 'on', '1'].includes(word)) return true;
  return ['false', 'no', 'off', '0'].includes(word) ? false : refuse(entry, entry.value, 'true or false');
}

export function asInteger(entry: Entry, min: number, max = Number.POSITIVE_INFINITY): number {
  const number = Number(asText(entry));
  if (Number.isInteger(number) && number >= min && number <= max) return number;
  return refuse(entry, entry.value, `a whole number from ${min}${Number.isFinite(max) ? ` to ${max}` : ' up'}`);
}

export function asChoice<Value extends string>(entry: Entry, values: readonly Value[], word = asText(entry)): Value {
  const choice = values.find((value) => value === word.toLowerCase());
  if (choice) return choice;
  const [nearest] = nearNames(word, values, 1);
  return refuse(entry, word, `one of ${values.join(', ')}${nearest ? ` (did you mean ${nearest}?)` : ''}`);
}
