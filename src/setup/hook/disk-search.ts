import type { Json, JsonObject } from '../../support/json.js';

/** A search that Claude Code is about to run, whichever of its tools would run it. */
export interface DiskSearch {
  /** The file or folder to search, as it was given. */
  readonly path: string;
  /** Literal text to find. Without it, the search is for names. */
  readonly text?: string;
  /** The text must start its line. */
  readonly anchored?: boolean;
  readonly glob?: string;
  /** Only the folder's own files. */
  readonly shallow?: boolean;
  /** Lines around each match are wanted. */
  readonly context?: boolean;
}

const GLOBS_BY_TYPE = new Map([
  ['md', '*.{md,markdown,mdx}'],
  ['markdown', '*.{md,markdown,mdx}'],
  ['txt', '*.txt'],
  ['csv', '*.csv'],
  ['json', '*.json'],
  ['yaml', '*.{yaml,yml}'],
  ['py', '*.{py,pyi}'],
  ['js', '*.{js,jsx,mjs,cjs,vue}'],
  ['ts', '*.{ts,tsx,mts,cts}'],
  ['go', '*.go'],
  ['rust', '*.rs'],
  ['java', '*.java'],
]);

/** The glob that one of ripgrep's file types stands for. */
export function globOfType(type: string): string | undefined {
  return GLOBS_BY_TYPE.get(type);
}

/** An ordinary character, or an escaped one that means itself in every dialect. */
const LITERAL = /^(?:[^\\.*+?()[\]{}|^$]|\\[\\.*[\]^$/#-])+$/;
/** The dialects of ripgrep and `grep -E` also take these, which plain grep reads as operators. */
const EXTENDED_ESCAPE = /\\[+?(){}|]/g;

export type Dialect = 'fixed' | 'basic' | 'extended';

/** The text that a pattern stands for, or null for a true regular expression. */
export function literalOf(pattern: string, dialect: Dialect): Pick<DiskSearch, 'text' | 'anchored'> | null {
  if (dialect === 'fixed') return { text: pattern };
  const anchored = pattern.startsWith('^');
  const body = anchored ? pattern.slice(1) : pattern;
  const rest = dialect === 'extended' ? body.replace(EXTENDED_ESCAPE, '_') : body;
  return LITERAL.test(rest) ? { text: body.replace(/\\(.)/g, '$1'), anchored } : null;
}

const stringOf = (value: Json | undefined): string | undefined =>
  typeof value === 'string' && value ? value : undefined;

export function searchOfGrep(input: JsonObject): DiskSearch | null {
  const [pattern, glob, type] = [input.pattern, input.glob, input.type].map(stringOf);
  if (!pattern || input.multiline || input.output_mode === 'count') return null;
  if (type && (glob || !globOfType(type))) return null;
  const literal = literalOf(pattern, 'extended');
  const context = input.output_mode === 'content' && ['-A', '-B', '-C', 'context'].some((key) => input[key]);
  return literal && { ...literal, path: stringOf(input.path) ?? '.', glob: type ? globOfType(type) : glob, context };
}

export function searchOfGlob(input: JsonObject): DiskSearch | null {
  const glob = stringOf(input.pattern);
  return glob ? { path: stringOf(input.path) ?? '.', glob } : null;
}
