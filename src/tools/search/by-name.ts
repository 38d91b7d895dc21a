import { Role } from '../../core/core.js';
import type { FileId } from '../../core/records.js';
import { nameOf } from '../../guard/paths.js';
import { foldAccents } from '../../support/fold.js';
import type { FileRef } from '../../vault/file-lookup.js';
import { pathOf } from '../../vault/file-lookup.js';
import type { Item } from '../../vault/query/parse.js';
import type { Scope } from '../../vault/scope.js';
import type { FileSet } from '../selection/select.js';
import { inPathOrder, narrow } from '../selection/select.js';

function wordsOf(text: string): string[] {
  return foldAccents(text).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

/** An image or a damaged document has no section to rank. These are the ones whose name has every word of the query. */
export function textlessFilesNamed(items: readonly Item[], selection: FileSet): FileRef[] {
  if (items.every(({ role, text }) => role === Role.Excluded || wordsOf(text).length === 0)) return [];
  const asked = items.map((item) => ({ ...item, words: wordsOf(item.text) }));
  const isNamed = (ref: FileRef) => {
    const name = ` ${wordsOf(nameOf(pathOf(ref))).join(' ')} `;
    return asked.every(
      ({ words, role, isPrefix }) =>
        words.length === 0 || name.includes(` ${words.join(' ')}${isPrefix ? '' : ' '}`) !== (role === Role.Excluded),
    );
  };
  const testFor =
    ({ vault }: Scope) =>
    (file: FileId) =>
      vault.core.reader.sectionCount(file) === 0 && isNamed({ vault, file });
  const named = narrow(selection, [{ label: '', testFor }]);
  return named.emptiedBy ? [] : inPathOrder(named.selection);
}
