import type { FileRef } from '../../vault/file-lookup.js';

/** Inside its vault. */
export function pathOf({ vault, file }: FileRef): string {
  return vault.catalog.pathOf(file);
}

export function modifiedOf({ vault, file }: FileRef): string {
  return new Date(vault.catalog.stampOf(file).mtimeMs).toISOString();
}

/** Without regard to case, and the same in every locale. */
export function sortedByPath<Item>(items: Iterable<Item>, pathOfItem: (item: Item) => string): Item[] {
  return Array.from(items, (item) => ({ item, key: `${pathOfItem(item).toLowerCase()}\0${pathOfItem(item)}` }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ item }) => item);
}
