import { Fact } from '../core/core.js';
import { maskOf } from '../core/file-reader.js';
import { matchSubstring, matchTag } from '../vault/matching.js';
import type { QueryFilter } from '../vault/query/parse.js';
import type { FileMask } from '../vault/scope.js';
import type { Vault } from '../vault/vault.js';

/** The files of `mask` that pass a query's `tag:` and `path:` filters, with their numbers kept. */
export function narrowByFilters(vault: Vault, mask: FileMask, filters: readonly QueryFilter[]): FileMask {
  return filters.reduce((kept, { kind, value, isNegated }) => {
    const matching =
      kind === 'tag' ? matchTag(vault, value) : matchSubstring(vault, maskOf(Fact.Path), value.replaceAll('\\', '/'));
    return kept.map((number, file) => (Boolean(matching[file]) !== isNegated ? number : 0));
  }, mask);
}
