import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { isTame, MAX_WILDCARDS } from '../support/ignore-patterns.js';
import { truePath } from '../support/true-path.js';
import { cacheFolder, type Environment, expandPath, hermesCacheFolder, hermesHome, homeFolder } from './folders.js';
import type { Entry } from './sources.js';
import { asText, asTexts, refuse } from './values.js';

// The settings that name places on disk, and the rules between them.

/** The real path of a place that need not exist yet. */
function realPath(place: string): string {
  const parent = path.dirname(place);
  if (existsSync(place)) return truePath(place);
  return parent === place ? place : path.join(realPath(parent), path.basename(place));
}

/** The way down from `folder` to `place`, or undefined if it lies elsewhere. */
export function pathBelow(folder: string, place: string): string | undefined {
  const relative = path.relative(realPath(folder), realPath(place));
  return relative.split(path.sep)[0] === '..' || path.isAbsolute(relative) ? undefined : relative;
}

export function liesInAny(folders: readonly string[], place: string): boolean {
  return folders.some((folder) => pathBelow(folder, place) !== undefined);
}

const VAULT_MARKERS = ['.obsidian', 'logseq/config.edn', 'dendron.yml'];

/** The real path of the nearest vault that has `folder` as a subfolder. The home folder and those above it never count. */
export function vaultAbove(folder: string, env: Environment): string | undefined {
  const start = realPath(folder);
  for (let at = start; at !== path.dirname(at) && !liesInAny([at], homeFolder(env)); at = path.dirname(at)) {
    if (VAULT_MARKERS.some((marker) => existsSync(path.join(at, marker)))) return at === start ? undefined : at;
  }
  return undefined;
}

export function asRoots(entry: Entry, env: Environment): string[] {
  // To YAML a bare ~ is null. Dropping it in silence would leave a root out; guessing would open the whole home.
  if (Array.isArray(entry.value) && entry.value.includes(null)) refuse(entry, '', 'folders (write ~ as "~")');
  return asTexts(entry).map((text) => expandPath(text, entry.base, env));
}

export function asExcludedFolders(entry: Entry, roots: readonly string[], env: Environment): string[] {
  return asTexts(entry).map((text) => {
    // A full path is taken for what it means. Any other leading slash stands for the top of the root.
    const full = path.isAbsolute(text) || /^[~$]/.test(text) ? expandPath(text, entry.base, env) : undefined;
    const below = full && roots.map((root) => pathBelow(root, full)).find((relative) => relative !== undefined);
    const segments = (below ?? text)
      .replace(/[\\/]\*{1,2}$/, '')
      .split(/[\\/]/)
      .filter((segment) => segment !== '' && segment !== '.');
    if (segments.length === 0 || segments.some((segment) => segment === '..' || segment.includes('*'))) {
      refuse(entry, text, 'folders below a root, without wildcards, such as Private or Work/HR');
    }
    return segments.join('/').normalize('NFC');
  });
}

/** What would be valid to git and hide nothing, with what is expected in its place. */
const PATTERN_MISTAKES: readonly (readonly [mistake: RegExp, expected: string])[] = [
  [/^#/, 'patterns, with \\# for a name that starts with #'],
  [/\\(?:[\p{L}\p{N}]|$)/u, 'patterns with / between folders'],
  [/(?:^!?|\/)\.\.(?:\/|$)|^!?(?:~|\$\{?\w*HOME\}?|[a-z]:)\//i, 'patterns for paths below a root, such as Work/*.pdf'],
  [/(?<!\\)\{[^}]*(?:,|$)/, 'patterns as in .gitignore, which has no {a,b}: write one for each'],
];

/** The start of a full path that is a root under another name, such as a symlink's. It is empty if there is none. */
function rootSpelledIn(pattern: string, roots: readonly string[]): string {
  if (!pattern.startsWith('/')) return '';
  const folders = Array.from(pattern.matchAll(/(?<!^)\//g), ({ index }) => pattern.slice(0, index));
  return folders.find((folder) => existsSync(folder) && roots.some((root) => pathBelow(root, folder) === '')) ?? '';
}

/** One text may hold several lines, and comments among them, as a `.gitignore` does. */
export function asExcludedPatterns(entry: Entry, roots: readonly string[]): string[] {
  const lines = asTexts(entry).flatMap((text) => asTexts(entry, text.split('\n')));
  return lines
    .filter((line) => !/^#+(?:\s|$)/.test(line))
    .map((line) => {
      for (const [mistake, expected] of PATTERN_MISTAKES) if (mistake.test(line)) refuse(entry, line, expected);
      if (!isTame(line)) refuse(entry, line, `patterns with at most ${MAX_WILDCARDS} runs of stars`);
      const [, exception = '', pattern = ''] = /^(!?)(.*)$/s.exec(line) ?? [];
      // As with folders, a full path is taken for what it means.
      const top = ['.', ...roots].find((folder) => pattern.startsWith(`${folder}/`)) ?? rootSpelledIn(pattern, roots);
      return (exception + pattern.slice(top.length)).normalize('NFC');
    });
}

/** The paths where the cache's manifest could lie, best first. There are none if the cache is off. */
export function cacheCandidates(entry: Entry | undefined, env: Environment): string[] {
  if (entry) {
    const text = asText(entry);
    if (/^(off|false|no|none|0)$/i.test(text)) return [];
    if (!/^(on|true|yes|1)$/i.test(text)) {
      const place = expandPath(text, entry.base, env);
      const isFolder = /[\\/]$/.test(text) || (existsSync(place) && statSync(place).isDirectory());
      return [isFolder ? path.join(place, 'index.json') : place];
    }
  }
  const inHermes = existsSync(hermesHome(env)) ? [hermesCacheFolder(env)] : [];
  return [...inHermes, cacheFolder(env)].map((folder) => path.join(folder, 'index.json'));
}
