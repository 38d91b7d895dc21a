import { realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { Exclusions } from '../../guard/exclusions.js';
import { withSlashes } from '../../guard/paths.js';
import { isSecretFile } from '../../guard/secret-files.js';
import type { JsonObject } from '../../support/json.js';
import { LIMITS } from '../../support/limits.js';
import { isLitter, isPassedBy } from '../../vault/sync/skip-rules.js';
import type { ServerFacts } from '../claude/running-servers.js';
import type { DiskSearch } from './disk-search.js';

/** A file or folder that is in the index, by the name that the tools know it by. The whole index has no name. */
export interface IndexedPath {
  readonly name: string | undefined;
  readonly isFile: boolean;
}

/** Secret files are never shown, and hidden ones are left to Claude Code's own tools. */
function isListed(name: string): boolean {
  return !name.startsWith('.') && !isLitter(name) && !isSecretFile(name, name);
}

/** Null for a path that is outside the vault, or that the server's index does not cover. Throws if it is not there. */
export function indexedPathOf(target: string, vault: string, server: ServerFacts): IndexedPath | null {
  const real = realpathSync.native(target);
  const segments = path.relative(vault, real).split(path.sep);
  const relative = segments.join('/');
  // The `..` of a path outside the vault counts as a dot-folder.
  if (path.isAbsolute(relative) || isPassedBy(relative) || !segments.every(isListed)) return null;
  if (
    new Exclusions(
      server.roots.map((root) => withSlashes(root)),
      server,
    ).hide(withSlashes(real))
  )
    return null;
  const name = server.roots.length === 1 ? relative || undefined : real.replaceAll(path.sep, '/');
  return { name, isFile: statSync(real).isFile() };
}

export interface ToolCall {
  readonly tool: 'search' | 'find' | 'list_files' | 'get_section';
  readonly args: JsonObject;
}

/** Null for a path that the index does not cover. */
type Locate = (absolutePath: string) => IndexedPath | null;

const WILDCARD = /[*?[\]{}!\\]/;
const BY_EXTENSION = /^\*\.(?:(\w+)|\{(\w+(?:,\w+)*)\})$/;
const HEADING = /^#{1,6} +(\S.*)$/;
/** A letter or digit of any script. Unicode classes would cost the hook a millisecond to compile. */
const WORD_CHARACTER = /[a-zA-Z0-9\u00c0-\u1fff\u3040-\ud7ff]/;

interface Names {
  readonly folder: string;
  /** A glob for the last segment. */
  readonly name: string;
  readonly recursive: boolean;
}

/** Moves the plain folders at the start of a glob into the path. Null where folders have wildcards of their own. */
function splitGlob(folder: string, glob: string): Names | null {
  const segments = (glob.endsWith('**') ? `${glob}/*` : glob).split('/');
  const name = segments.pop() ?? '';
  // As in ripgrep, a glob with no slash matches at any depth.
  const recursive = segments.length === 0 || segments.at(-1) === '**';
  if (segments.at(-1) === '**') segments.pop();
  if (!name || name.startsWith('!') || segments.some((segment) => WILDCARD.test(segment))) return null;
  return { folder: path.resolve(folder, segments.map((segment) => `${segment}/`).join('')), name, recursive };
}

/** No extensions for every file; null where the glob says more than the extension. */
function extensionsOf(name: string): string[] | null {
  if (name === '*') return [];
  const [, one, several] = BY_EXTENSION.exec(name) ?? [];
  return (one ?? several)?.split(',') ?? null;
}

/** Quotes keep `-x` or `tag:x` from being read as operators. */
function requiredWord(word: string, isLast: boolean): string {
  const isPlain = !/^[-+]|^(tag|path):|\*/i.test(word) && WORD_CHARACTER.test(word.slice(-1));
  return isPlain ? `+${word}${isLast ? '*' : ''}` : `"${word}"`;
}

/**
 * Every word is required and the last may go on, since grep's "block reference" finds "block references" and a
 * phrase would not. Punctuation that stands alone, as in `- [ ] buy`, is not indexed, so it has no equivalent.
 */
function queryOf(text: string): string | null {
  const words = text.trim().split(/[ \t]+/);
  if (/["\n]/.test(text) || !words.every((word) => WORD_CHARACTER.test(word))) return null;
  const isOneWord = [...text].every((character) => WORD_CHARACTER.test(character));
  const query = isOneWord ? text : words.map((word, index) => requiredWord(word, index === words.length - 1)).join(' ');
  return query.length <= LIMITS.queryChars ? query : null;
}

function callInFile({ text = '', anchored, context }: DiskSearch, file: string): ToolCall | null {
  if (!/\.md$/i.test(file)) return null;
  const section = HEADING.exec(text)?.[1];
  if (section) return { tool: 'get_section', args: { file, section } };
  const query = anchored ? null : queryOf(text);
  return query ? { tool: 'search', args: { query, note: file, ...(context && { read: true }) } } : null;
}

function callInFolder(search: DiskSearch, { name, recursive }: Names, folder: string | undefined): ToolCall | null {
  const extensions = extensionsOf(name);
  const where = { ...(folder !== undefined && { folder }), ...(extensions?.length && { extensions }) };
  if (search.text !== undefined) {
    const query = search.anchored ? null : queryOf(search.text);
    if (!query || !extensions) return null;
    const options = { ...(!recursive && { recursive }), ...(search.context && { read: true }) };
    return { tool: 'search', args: { query, ...where, ...options } };
  }
  if (extensions) return { tool: 'list_files', args: { ...where, recursive } };
  return recursive
    ? { tool: 'find', args: { query: name, ...where } }
    : { tool: 'list_files', args: { filter: name, ...where } };
}

/** The call that finds what `search` would, or null where there is none. `search.path` must be absolute. */
export function equivalentCall(search: DiskSearch, locate: Locate): ToolCall | null {
  const names = splitGlob(search.path, search.glob ?? '*');
  const place = names && locate(names.folder);
  if (!names || !place) return null;
  if (place.isFile) return place.name ? callInFile(search, place.name) : null;
  const sought = extensionsOf(names.name)?.map((extension) => `file.${extension}`) ?? [names.name.replaceAll('*', 'x')];
  if (!sought.every(isListed)) return null;
  return callInFolder(search, { ...names, recursive: names.recursive && !search.shallow }, place.name);
}
