import { redactText } from '../core/scratch.js';
import type { Json } from '../support/json.js';

/** The shortest text that holds a secret is a label of two characters, its sign and a password of four. */
const MIN_SECRET_CHARS = 7;

/** Idempotent. Text from the index is already redacted; this is for everything else. */
export function redact(text: string): string {
  return text.length < MIN_SECRET_CHARS ? text : redactText(text);
}

/**
 * The last net for an answer that was put together from redacted parts. A label that ends a line has no value
 * there, since the next line is another result.
 */
export function redactAssembled(text: string): string {
  if (redact(text) === text) return text;
  return text.split('\n').map(redact).join('\n');
}

/** A copy with every key and string redacted. */
export function redactJson<Value extends Json>(value: Value): Value;
export function redactJson(value: Json): Json {
  if (typeof value === 'string') return redact(value);
  if (Array.isArray(value)) return value.map((item) => redactJson(item));
  if (value === null || typeof value !== 'object') return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [redact(key), redactJson(item)]));
}
