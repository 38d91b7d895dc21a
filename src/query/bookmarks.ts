// The files that a person has bookmarked in Obsidian.

import { isJsonObject, type Json } from '../support/json.js';
import { readSettingsFile } from '../vault/sync/obsidian.js';

const bookmarksByVault = new Map<string, ReadonlySet<string>>();

/** Paths from the top of `vault`, which is absolute. No watcher covers the list, so it is kept only until the call ends. */
export function bookmarksIn(vault: string): ReadonlySet<string> {
  let paths = bookmarksByVault.get(vault);
  if (!paths) {
    paths = new Set(pathsIn(readSettingsFile(vault, 'bookmarks.json')));
    bookmarksByVault.set(vault, paths);
    queueMicrotask(() => bookmarksByVault.delete(vault));
  }
  return paths;
}

function pathsIn(top: Json): string[] {
  const paths: string[] = [];
  const items = [top];
  for (const item of items) {
    if (!isJsonObject(item)) continue;
    if (item.type === 'file' && typeof item.path === 'string') paths.push(item.path);
    if (Array.isArray(item.items)) for (const inner of item.items) items.push(inner);
  }
  return paths;
}
