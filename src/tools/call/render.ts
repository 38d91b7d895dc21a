import { messageOf, NodeSearchError } from '../../support/errors.js';
import { isJsonObject } from '../../support/json.js';
import type { Language } from './call.js';
import { inPortuguese, WORDS } from './portuguese.js';
import type { Answer, Tool } from './tool.js';

const QUOTED_CHARS = 80;
const ERROR_CHARS = 4000;

/** Fields that say something by being empty. */
const NEVER_DROPPED: ReadonlySet<string> = new Set(['results', 'table', 'content', 'snippet', 'path', 'target']);

/** Below these keys lie the user's own: property names and column names. They are neither translated nor dropped. */
function holdsUserKeys(key: string): boolean {
  return key === 'table' || key.includes('frontmatter');
}

function isEmpty(value: unknown): boolean {
  if (value === null || value === '') return true;
  return Array.isArray(value) ? value.length === 0 : isJsonObject(value) && Object.keys(value).length === 0;
}

/** At most `length` UTF-16 units, ending in `…` if cut, and never inside a surrogate pair. */
export function cutText(text: string, length: number): string {
  if (text.length <= length) return text;
  return length < 1 ? '' : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** A caller's value, short enough for an error message. */
export function quote(value: unknown): string {
  return cutText(
    typeof value === 'object' || typeof value === 'string' ? JSON.stringify(value) : String(value),
    QUOTED_CHARS,
  );
}

function userJson(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(userJson).join(',')}]`;
  if (!isJsonObject(value)) return JSON.stringify(value) ?? 'null';
  const fields = Object.entries(value).filter(([, item]) => item !== undefined);
  return `{${fields.map(([key, item]) => `${userJson(key)}:${userJson(item)}`).join(',')}}`;
}

function answerJson(value: unknown, language: Language, keepsEmpty: Tool['keepsEmpty']): string {
  if (Array.isArray(value)) return `[${value.map((item) => answerJson(item, language, keepsEmpty)).join(',')}]`;
  if (!isJsonObject(value)) return userJson(value);
  const fields: string[] = [];
  for (const [key, item] of Object.entries(value)) {
    if (item === undefined) continue;
    if (keepsEmpty !== 'all' && isEmpty(item) && !NEVER_DROPPED.has(key) && !keepsEmpty?.includes(key)) continue;
    const json = holdsUserKeys(key) ? userJson(item) : answerJson(item, language, keepsEmpty);
    fields.push(`${JSON.stringify(language === 'pt' ? inPortuguese(key) : key)}:${json}`);
  }
  return `{${fields.join(',')}}`;
}

function withMarkerIn(language: Language, text: string): string {
  return language === 'en' ? text : text.replaceAll(WORDS.en.redacted, WORDS[language].redacted);
}

/** The exact text that the caller gets. */
export function render(answer: Answer, language: Language, keys: Language, keepsEmpty?: Tool['keepsEmpty']): string {
  return withMarkerIn(language, typeof answer === 'string' ? answer : answerJson(answer, keys, keepsEmpty));
}

/** Whatever was thrown, as an error that is safe to show. */
export function toFailure(thrown: unknown, language: Language = 'en'): NodeSearchError {
  const known = thrown instanceof NodeSearchError;
  const message = known ? thrown.message : `Unexpected failure: ${messageOf(thrown)}. Try the call again.`;
  const shown = cutText(withMarkerIn(language, message), ERROR_CHARS);
  if (known && shown === message) return thrown;
  return new NodeSearchError(known ? thrown.code : 'internal', shown, known ? undefined : { cause: thrown });
}

/** The same keys in every language, so that a caller can always tell a failure. */
export function renderFailure(thrown: unknown): string {
  const { code, message } = toFailure(thrown);
  return JSON.stringify({ success: false, code, error: message, results: [] });
}
