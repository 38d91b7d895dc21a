import { isJsonObject, type Json, type JsonObject } from '../../support/json.js';
import { cutText } from '../call/render.js';
import type { NodeResult } from './answer.js';
import { exactValueAt } from './filters.js';
import type { Output } from './request.js';

/** Adds the parts of `values` that the call asks for. */
export function addFrontmatter(result: NodeResult, values: JsonObject, output: Output): void {
  const cutKeys = new Set<string>();
  const cutValues = (keys: readonly string[]): JsonObject => {
    const entries: [string, Json][] = [];
    for (const key of keys) {
      const value = exactValueAt(values, key);
      if (value === undefined) continue;
      const text = typeof value === 'string' ? value : JSON.stringify(value);
      const isLong = text.length > output.max_frontmatter_value_chars;
      if (isLong) cutKeys.add(key);
      entries.push([key, isLong ? cutText(text, output.max_frontmatter_value_chars) : value]);
    }
    return Object.fromEntries(entries);
  };

  if (output.parts.has('frontmatter')) {
    result.frontmatter = output.cutsFullFrontmatter ? cutValues(Object.keys(values)) : values;
  }
  if (output.parts.has('frontmatter_summary')) {
    const present = Object.keys(values).sort();
    result.frontmatter_summary = cutValues(output.frontmatter_fields.length > 0 ? output.frontmatter_fields : present);
    result.frontmatter_keys_present = present;
  }
  if (cutKeys.size > 0) result.truncated_frontmatter_fields = [...cutKeys];
}

/** The first key or value that passes `test`, with its place: `frontmatter.project.phase`, `frontmatter.aliases[0]`. */
export function firstMatchIn(
  value: Json,
  test: (text: string) => boolean,
  field = 'frontmatter',
): { field: string; value: string } | undefined {
  if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) {
      const match = firstMatchIn(item, test, `${field}[${index}]`);
      if (match) return match;
    }
  } else if (isJsonObject(value)) {
    for (const [key, item] of Object.entries(value)) {
      const place = `${field}.${key}`;
      const match = firstMatchIn(item, test, place) ?? (test(key) ? { field: place, value: key } : undefined);
      if (match) return match;
    }
  } else if (value !== null && test(String(value))) {
    return { field, value: String(value) };
  }
  return undefined;
}
