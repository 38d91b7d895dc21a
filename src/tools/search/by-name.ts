import { Role } from '../../core/core.js';
import { nameOf } from '../../guard/paths.js';
import { foldAccents } from '../../support/fold.js';
import type { FileRef } from '../../vault/file-lookup.js';
import type { Item } from '../../vault/query/parse.js';
import { type FileMask, filesOf, type Scope } from '../../vault/scope.js';
import { pathOf, sortedByPath } from '../files/refs.js';

function wordsOf(text: string): string[] {
  return foldAccents(text).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

/** An image or a damaged document has no section to rank. These are the ones whose name has every word of the query. */
export function textlessFilesNamed(
  items: readonly Item[],
  scopes: readonly Scope[],
  masks: readonly FileMask[],
): FileRef[] {
  if (items.every(({ role, text }) => role === Role.Excluded || wordsOf(text).length === 0)) return [];
  const asked = items.map((item) => ({ ...item, words: wordsOf(item.text) }));
  const isNamed = (ref: FileRef) => {
    const name = ` ${wordsOf(nameOf(pathOf(ref))).join(' ')} `;
    return asked.every(
      ({ words, role, isPrefix }) =>
        words.length === 0 || name.includes(` ${words.join(' ')}${isPrefix ? '' : ' '}`) !== (role === Role.Excluded),
    );
  };
  return scopes.flatMap(({ vault }, i) => {
    const textless = filesOf(masks[i] ?? new Uint32Array()).filter(
      (file) => vault.core.reader.sectionCount(file) === 0,
    );
    return sortedByPath(textless.map((file) => ({ vault, file })).filter(isNamed), pathOf);
  });
}
