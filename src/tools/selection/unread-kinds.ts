import { extensionOf, isUnreadDocument } from '../../formats/format.js';
import { filesOf } from '../../vault/scope.js';
import type { FileSet } from './select.js';

/** For a search that found nothing: the kinds of document in which it could not look, the most common first. */
export function unreadKinds(selection: FileSet): string[] {
  const counts = new Map<string, number>();
  for (const { scope, mask } of selection) {
    const { catalog, core } = scope.index;
    for (const file of filesOf(mask)) {
      const extension = extensionOf(catalog.pathOf(file));
      if (isUnreadDocument(extension) && core.reader.sectionCount(file) === 0)
        counts.set(extension, (counts.get(extension) ?? 0) + 1);
    }
  }
  if (counts.size === 0) return [];
  const kinds = [...counts]
    .sort(([a, ofA], [b, ofB]) => ofB - ofA || a.localeCompare(b))
    .map(([extension, count]) => `${count} .${extension}`);
  return [`These kinds of file are not read: ${kinds.join(', ')}. Save them as PDF or in a newer format.`];
}
