// Obsidian's "Excluded files". Each filter is the start of a path, or a regular expression between slashes.

import { isWithin, joinPath } from '../guard/paths.js';
import { NodeSearchError } from '../support/errors.js';
import { foldCase } from '../support/text.js';
import { withinTimeLimit } from '../support/time-limit.js';
import type { FolderIndex } from './folder-index.js';
import { defineView } from './views.js';

/** An ordinary expression takes well under a microsecond for a path. */
const BASE_MS = 100;
const MS_PER_PATH = 0.005;

/** The warning for each filter that was dropped. It is remembered so that no edit pays for it again. */
const droppedFilters = defineView('folders', (_: FolderIndex) => new Map<string, string>());

/** For each filter, the inner paths that it hides. A folder's path ends in a slash. */
export const hiddenByFilters = defineView('paths', (index: FolderIndex): ReadonlySet<string>[] => {
  const dropped = droppedFilters(index);
  return [...index.tree.obsidianVaults].flatMap(([home, { ignoreFilters }]) => {
    if (ignoreFilters.length === 0) return [];
    const offset = home === '' ? 0 : home.length + 1;
    const folders = Array.from(index.tree.folders.keys(), (folder) => (folder === '' ? '' : `${folder}/`));
    const paths = folders.concat(index.catalog.paths).filter((path) => path.length > offset && isWithin(home, path));
    return ignoreFilters.flatMap((filter) => {
      const key = `${home}\0${filter}`;
      const hidden = dropped.has(key) ? undefined : pathsHiddenBy(filter.trim(), paths, offset);
      if (hidden) return new Set(hidden);
      const file = index.display(joinPath(home, '.obsidian/app.json'));
      const repair = 'Simplify it in Obsidian, under Files and links, Excluded files.';
      dropped.set(key, `The filter ${filter.slice(0, 200)} in ${file} is too slow, so it hides nothing. ${repair}`);
      return [];
    });
  });
});

export function filterWarnings(index: FolderIndex): string[] {
  hiddenByFilters(index);
  return [...droppedFilters(index).values()];
}

/** Undefined if the filter is too slow. `offset` is where the part of a path inside the vault starts. */
function pathsHiddenBy(filter: string, paths: readonly string[], offset: number): string[] | undefined {
  if (filter.length <= 2 || !filter.startsWith('/') || !filter.endsWith('/')) {
    const prefix = foldCase(filter);
    return prefix === '' ? [] : paths.filter((path) => foldCase(path.slice(offset)).startsWith(prefix));
  }
  const pattern = compiled(filter.slice(1, -1));
  if (!pattern) return [];
  const attempt = () => {
    try {
      const match = () => paths.filter((path) => pattern.test(path.slice(offset).normalize()));
      return withinTimeLimit(filter, match, BASE_MS + paths.length * MS_PER_PATH);
    } catch (error) {
      if (error instanceof NodeSearchError) return undefined;
      throw error;
    }
  };
  // The first time, the whole process may have been held up.
  return attempt() ?? attempt();
}

/** Obsidian, too, passes over one that does not compile. */
function compiled(source: string): RegExp | undefined {
  try {
    return new RegExp(source, 'i');
  } catch {
    return undefined;
  }
}
