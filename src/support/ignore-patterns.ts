// Patterns in the syntax of `.gitignore`.

import ignore, { type Ignore } from 'ignore';
import { foldCase } from './text.js';

export const MAX_WILDCARDS = 5;

/** Patterns become regular expressions, whose time grows as a power of the number of stars. */
export function isTame(pattern: string): boolean {
  return (pattern.match(/\*+/g)?.length ?? 0) <= MAX_WILDCARDS;
}

/** They match in any letter case. */
export function compilePatterns(patterns: readonly string[]): Ignore {
  return ignore({ allowRelativePaths: true }).add(patterns);
}

/** How exclusions compare paths. The lower case of `İ` is two characters, which no `?` would match, so it becomes `i`. */
export function foldForExclusion(path: string): string {
  return foldCase(path).replaceAll('i\u0307', 'i');
}

/**
 * Paths are matched folded, and a RegExp that ignores case does not take every capital for its folded form: not `İ` or `ẞ`.
 * Only such letters are replaced, so that a range such as `[À-ÿ]` keeps its ends.
 */
function forFoldedPaths(pattern: string): string {
  return pattern.replace(/i\u0307|[^\0-\x7f]/gu, (letter) => {
    const folded = foldForExclusion(letter);
    return new RegExp(letter, 'i').test(folded) ? letter : folded;
  });
}

/** `path` is relative to a root, with `/` between its segments. */
export type ExclusionTest = (path: string, isFolder: boolean) => boolean;

/**
 * The test for `excluded_patterns`. To git, `Private/**` leaves an empty folder. Here the folder's name is hidden too,
 * unless a later `!` pattern may bring back something inside it.
 */
export function compileExclusions(patterns: readonly string[]): ExclusionTest {
  const lastException = patterns.findLastIndex((pattern) => pattern.startsWith('!'));
  const emptied = patterns.slice(lastException + 1).flatMap((pattern) => {
    const [, folder] = /^\/?(.*[^/*].*?)\/\*{1,2}$/.exec(pattern) ?? [];
    return folder === undefined ? [] : `/${folder}/`;
  });
  const compiled = compilePatterns([...patterns, ...emptied].map(forFoldedPaths));
  return (path, isFolder) => path !== '' && compiled.ignores(foldForExclusion(path) + (isFolder ? '/' : ''));
}
