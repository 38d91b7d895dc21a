// Patterns in the syntax of `.gitignore`.

import ignore, { type Ignore } from 'ignore';

export const MAX_WILDCARDS = 5;

/** Patterns become regular expressions, whose time grows as a power of the number of stars. */
export function isTame(pattern: string): boolean {
  return (pattern.match(/\*+/g)?.length ?? 0) <= MAX_WILDCARDS;
}

/** They match in any letter case. */
export function compilePatterns(patterns: readonly string[]): Ignore {
  return ignore({ allowRelativePaths: true }).add(patterns);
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
  const compiled = compilePatterns([...patterns, ...emptied]);
  return (path, isFolder) => path !== '' && compiled.ignores(path.normalize('NFC') + (isFolder ? '/' : ''));
}
