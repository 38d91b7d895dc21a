// Any value as the text that Dataview makes of it, in `string`, `join` and `+`.

import { nameOf } from '../../guard/paths.js';
import { DateValue } from '../../values/date.js';
import { Duration, isList, Lambda, LinkValue, type Value, ValueObject } from '../../values/value.js';
import type { Meter } from '../meter.js';
import { dateText, durationText } from './time.js';

/** A dash, escaped for Markdown. */
const NULL_TEXT = '\\-';

export function textOf(value: Value, meter: Meter, isInner = false): string {
  if (value === null) return NULL_TEXT;
  if (value instanceof DateValue) return dateText(value);
  if (value instanceof Duration) return durationText(value);
  if (value instanceof Lambda) return '<function>';
  if (value instanceof LinkValue) {
    const address = value.subpath === undefined ? value.path : `${value.path}#${value.subpath}`;
    return `${value.isEmbed ? '!' : ''}[[${address.replaceAll('|', '\\|')}|${shownTextOf(value)}]]`;
  }
  if (isList(value)) {
    const items = meter.joined(value, ', ', (item) => textOf(item, meter, true));
    return isInner ? `[${items}]` : items;
  }
  if (!(value instanceof ValueObject)) return String(value);
  return `{ ${meter.joined(value.entries(), ', ', ([name, item]) => `${name}: ${textOf(item, meter, true)}`)} }`;
}

function shownTextOf({ path, subpath, shown }: LinkValue): string {
  return shown ?? titleOf(path) + (subpath === undefined ? '' : ` > ${subpath.replace(/^\^/, '')}`);
}

function titleOf(path: string): string {
  return nameOf(path).replace(/\.md$/, '');
}

/** What a reader sees of a value: links and emphasis give way to their words. */
export function displayOf(value: Value, meter: Meter): string {
  if (value === null) return '';
  if (isList(value)) return meter.joined(value, ', ', (item) => displayOf(item, meter));
  if (value instanceof LinkValue) return value.shown ?? titleOf(value.path);
  if (typeof value !== 'string') return textOf(value, meter);
  return value
    .replace(/!?\[\[([^[\]|]*)(?:\|([^[\]]*))?\]\]/g, (_, target: string, shown?: string) => shown ?? titleOf(target))
    .replace(/!?\[([^[\]]*)\]\([^()]*\)/g, '$1')
    .replace(/\*+|~~|==|`+|(?<![\p{L}\p{N}_])_+|(?<!_)_+(?![\p{L}\p{N}_])/gu, '');
}
