import type { Condition } from '../../support/conditions.js';
import { isJsonObject, type Json, type JsonObject } from '../../support/json.js';

/** The `frontmatter` parameter: unlike `prop`, it minds the case of keys and values. */
export function exactConditions(wanted: JsonObject): Condition[] {
  return Object.entries(wanted).map(([key, value]) => ({
    key,
    text: `${key}: ${JSON.stringify(value)}`,
    holds: (values) => satisfies(valueAt(values, key), value),
  }));
}

/** A key with a dot in its own name wins over a nested one. */
export function valueAt(values: JsonObject, key: string): Json | undefined {
  if (Object.hasOwn(values, key)) return values[key];
  for (let dot = key.indexOf('.'); dot > 0; dot = key.indexOf('.', dot + 1)) {
    const outer = key.slice(0, dot);
    const inner = Object.hasOwn(values, outer) ? values[outer] : undefined;
    const found = isJsonObject(inner) ? valueAt(inner, key.slice(dot + 1)) : undefined;
    if (found !== undefined) return found;
  }
  return undefined;
}

function satisfies(actual: Json | undefined, wanted: Json): boolean {
  if (actual === undefined) return wanted === null;
  if (Array.isArray(wanted)) return wanted.every((item) => satisfies(actual, item));
  if (Array.isArray(actual)) return actual.some((item) => satisfies(item, wanted));
  if (isJsonObject(wanted)) {
    return isJsonObject(actual) && Object.entries(wanted).every(([key, item]) => satisfies(valueAt(actual, key), item));
  }
  if (actual === wanted) return true;
  if (wanted === null || typeof actual === 'object') return false;
  return String(actual).normalize('NFC') === String(wanted).normalize('NFC');
}
