// Frontmatter between `+++` lines, as Hugo and Zola write it.

import { parse, TomlError } from 'smol-toml';
import type { JsonObject } from '../support/json.js';
import { LIMITS } from '../support/limits.js';
import { FENCE_LINE, type Frontmatter, TOO_LARGE } from './frontmatter.js';
import { Budget } from './yaml/load.js';

/** A date that stands as a whole value. In quotes it stays as it was typed, like a date in YAML. */
const BARE_DATE =
  /^([ \t]*[\w.-]+[ \t]*=[ \t]*)(\d{4}-\d\d-\d\d(?:[T ]\d[\d:.]+(?:Z|[+-][\d:]+)?)?)(?=[ \t]*(?:#|$))/gm;

/** `toml` is the text between the fences, with LF line ends. */
export function parseTomlFrontmatter(toml: string): Frontmatter {
  if (Buffer.byteLength(toml) > LIMITS.frontmatterBytes) return TOO_LARGE;
  try {
    // In a string of several lines, such a line would be the author's text.
    const source = /"""|'''/.test(toml) ? toml : toml.replace(BARE_DATE, '$1"$2"');
    const table = parse(source, { integersAsBigInt: 'asNeeded', maxDepth: LIMITS.frontmatterDepth });
    // The budget comes first, since it also bounds the depth that dotted keys can reach.
    const problem = new Budget().charge(table as JsonObject);
    if (problem) return { values: {}, error: { line: FENCE_LINE, message: problem.message } };
    return { values: JSON.parse(JSON.stringify(table, exactNumber)) };
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The parser's own message quotes the note.
    return { values: {}, error: { line: FENCE_LINE + error.line, message: 'not valid TOML; expected key = "value"' } };
  }
}

/** Numbers that JSON would change stay text. */
function exactNumber(_key: string, value: unknown): unknown {
  return typeof value === 'bigint' || (typeof value === 'number' && !Number.isFinite(value)) ? String(value) : value;
}
