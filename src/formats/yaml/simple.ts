import type { Json, JsonObject } from '../../support/json.js';
import { LIMITS } from '../../support/limits.js';

/** Controls, tabs, YAML's other line breaks and surrogates all have rules of their own. */
const UNUSUAL = /[^\n -~\u00a0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd]/;
/** A key and what follows it, or a list item and its indent, or a blank line. */
const LINE = /(?:([A-Za-z][\w -]*\w|[A-Za-z]):(?: +|(?=\n|$))|( *)- +|(?=\n))(.*)(?:\n|$)/y;
const QUOTED = /^(?:"[^"\\]*"|'[^']*')$/;
/** Starts with no indicator, and holds neither `: ` nor ` #`. */
const PLAIN = /^[\w/(\u00a1-\uffff](?:[^:#]|:(?=[^ ])|(?<! )#)*$/;
const KEYWORD = /^(?:true|false|null)$/i;
const INTEGER = /^(?:0|[1-9]\d{0,14})$/;
const MAYBE_NUMBER = /^\d(?:[\da-fox._]|(?<=e)[-+])*$/i;
const FLOW_SYNTAX = /[[\]{}:]/;

/**
 * Reads the YAML that nearly every note has (flat keys with scalars, or lists of scalars) several times faster than
 * js-yaml, and to the same values. Undefined for anything else, errors included: that is js-yaml's to judge.
 */
export function readSimpleYaml(yaml: string): JsonObject | undefined {
  // Each value takes a character at least, so a text this short is within every limit.
  if (yaml.length > LIMITS.frontmatterValues || UNUSUAL.test(yaml)) return undefined;
  const values: JsonObject = {};
  let openKey: string | undefined;
  let items: Json[] = [];
  let itemIndent = '';

  for (LINE.lastIndex = 0; LINE.lastIndex < yaml.length; ) {
    const line = LINE.exec(yaml);
    if (!line) return undefined;
    const key = line[1];
    const indent = line[2];
    const text = trimSpaces(line[3] ?? '');
    if (key !== undefined) {
      const value = text.startsWith('[') ? flowList(text) : scalar(text);
      if (value === undefined || Object.hasOwn(values, key) || KEYWORD.test(key)) return undefined;
      values[key] = value;
      openKey = text === '' ? key : undefined;
    } else if (indent !== undefined) {
      const value = scalar(text);
      if (value === undefined || openKey === undefined) return undefined;
      if (values[openKey] === null) {
        items = [];
        itemIndent = indent;
        values[openKey] = items;
      }
      if (indent !== itemIndent) return undefined;
      items.push(value);
    }
  }
  return values;
}

function flowList(text: string): Json[] | undefined {
  if (!text.endsWith(']')) return undefined;
  const items: Json[] = [];
  if (text === '[]') return items;
  for (const part of text.slice(1, -1).split(',')) {
    const item = trimSpaces(part);
    const value = item === '' || (FLOW_SYNTAX.test(item) && !QUOTED.test(item)) ? undefined : scalar(item);
    if (value === undefined) return undefined;
    items.push(value);
  }
  return items;
}

function scalar(text: string): Json | undefined {
  if (text === '' || text === 'null') return null;
  if (text === 'true' || text === 'false') return text === 'true';
  if (!PLAIN.test(text)) return QUOTED.test(text) ? text.slice(1, -1) : undefined;
  if (INTEGER.test(text)) return Number(text);
  return MAYBE_NUMBER.test(text) || KEYWORD.test(text) ? undefined : text;
}

/** `trim` would also take the no-break spaces that YAML keeps. */
function trimSpaces(text: string): string {
  let start = 0;
  let end = text.length;
  while (text[start] === ' ') start++;
  while (end > start && text[end - 1] === ' ') end--;
  return text.slice(start, end);
}
