import { redact } from '../../guard/redact.js';
import { messageOf, NodeSearchError } from '../../support/errors.js';
import { isJsonObject } from '../../support/json.js';
import type { Language } from './call.js';
import { inPortuguese, WORDS } from './portuguese.js';
import type { Answer, Tool } from './tool.js';

const QUOTED_CHARS = 80;
const ERROR_CHARS = 4000;

/** Fields that say something by being empty. */
const NEVER_DROPPED: ReadonlySet<string> = new Set([
  'results',
  'table',
  'content',
  'snippet',
  'path',
  'title',
  'target',
]);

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

/** A caller's value, short enough for an error message. Redacted first, since half a token is no longer recognised. */
export function quote(value: unknown): string {
  const text = typeof value === 'object' || typeof value === 'string' ? JSON.stringify(value) : String(value);
  return cutText(redact(text), QUOTED_CHARS);
}

export interface Style {
  readonly language: Language;
  /** The language of our own keys. */
  readonly keys: Language;
  readonly keepsEmpty: Tool['keepsEmpty'];
}

/** Every string that is not ours passes through one of these on its way out. */
type Filter = (text: string) => string;

function userJson(value: unknown, filter: Filter): string {
  if (typeof value === 'string') return JSON.stringify(filter(value));
  if (Array.isArray(value)) return `[${value.map((item) => userJson(item, filter)).join(',')}]`;
  if (!isJsonObject(value)) return JSON.stringify(value) ?? 'null';
  const fields = Object.entries(value).filter(([, item]) => item !== undefined);
  return `{${fields.map(([key, item]) => `${userJson(key, filter)}:${userJson(item, filter)}`).join(',')}}`;
}

function answerJson(value: unknown, style: Style, filter: Filter): string {
  if (Array.isArray(value)) return `[${value.map((item) => answerJson(item, style, filter)).join(',')}]`;
  if (!isJsonObject(value)) return userJson(value, filter);
  const { keys, keepsEmpty } = style;
  let fields = '';
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    if (keepsEmpty !== 'all' && isEmpty(item) && !NEVER_DROPPED.has(key) && !keepsEmpty?.includes(key)) continue;
    const json = holdsUserKeys(key) ? userJson(item, filter) : answerJson(item, style, filter);
    fields += `${fields && ','}${JSON.stringify(keys === 'pt' ? inPortuguese(key) : key)}:${json}`;
  }
  return `{${fields}}`;
}

/** Tools redact at the source, so this net is nearly always empty: one scan of all strings together shows that. */
function redactedJson(answer: object, style: Style): string {
  if (style.keys === 'en' && style.keepsEmpty === 'all') {
    // Nothing is renamed or dropped, so the native writer will do. An escape could disguise a token, though.
    const plain = JSON.stringify(answer);
    if (!plain.includes('\\') && redact(plain) === plain) return plain;
  }
  let strings = '';
  const json = answerJson(answer, style, (text) => {
    strings += `${text}\n`;
    return text;
  });
  return redact(strings) === strings ? json : answerJson(answer, style, redact);
}

function withMarkerIn(language: Language, text: string): string {
  return language === 'en' ? text : text.replaceAll(WORDS.en.redacted, WORDS[language].redacted);
}

/** The exact text that the caller gets. */
export function render(answer: Answer, style: Style): string {
  return withMarkerIn(style.language, typeof answer === 'string' ? redact(answer) : redactedJson(answer, style));
}

/** Redaction needs the core. Where the core is what failed, that is the news. */
function redactedMessage(message: string): string {
  try {
    return redact(message);
  } catch (error) {
    return `The search core cannot run: ${messageOf(error)}. Install or build the package again.`;
  }
}

function failureJson(code: string, error: string): string {
  return JSON.stringify({ success: false, code, error, results: [] });
}

/** Whatever was thrown, as an error that is safe to show, and whose JSON has at most `maxChars`. */
export function toFailure(thrown: unknown, language: Language = 'en', maxChars = Infinity): NodeSearchError {
  const known = thrown instanceof NodeSearchError;
  const message = known ? thrown.message : `Unexpected failure: ${messageOf(thrown)}. Try the call again.`;
  const code = known ? thrown.code : 'internal';
  let shown = cutText(withMarkerIn(language, redactedMessage(message)), ERROR_CHARS);
  // One character may take six in JSON.
  const excess = () => failureJson(code, shown).length - maxChars;
  while (shown !== '' && excess() > 0) shown = cutText(shown, shown.length - Math.ceil(excess() / 6));
  if (known && shown === message) return thrown;
  return new NodeSearchError(code, shown, known ? undefined : { cause: thrown });
}

/** The same keys in every language, so that a caller can always tell a failure. */
export function renderFailure(thrown: unknown): string {
  const { code, message } = toFailure(thrown);
  return failureJson(code, message);
}
