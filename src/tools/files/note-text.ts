import type { FileId } from '../../core/records.js';
import { NodeSearchError } from '../../support/errors.js';
import { readText } from '../../vault/content.js';
import type { Vault } from '../../vault/vault.js';

/** In NFC. Empty for a note that cannot be read, which must not stop the rest. */
export function textOrNothing(vault: Vault, file: FileId): string {
  try {
    return readText(vault, file).normalize('NFC');
  } catch (error) {
    if (error instanceof NodeSearchError && error.code !== 'internal') return '';
    throw error;
  }
}

export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) line++;
  return line;
}
