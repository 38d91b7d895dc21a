import { FULL_WEIGHT, Role } from '../../core/core.js';
import { formOf } from '../../core/ranker.js';
import type { FileId } from '../../core/records.js';
import type { FileMask } from '../scope.js';
import type { Vault } from '../vault.js';

const KEY_TERMS = 24;

/** By file: how well it matches the words that set `file` apart. 0 outside the mask, and for no shared word. */
export function likenessTo(vault: Vault, file: FileId, mask: FileMask): Float32Array {
  const clauses = vault.core.vocabulary
    .keyTermsOf(file, KEY_TERMS)
    .map((term) => ({ role: Role.Optional, count: 1, words: [[formOf(term.id, FULL_WEIGHT)]] }));
  return vault.core.ranker.scoreFiles({ clauses }, mask).scores;
}
