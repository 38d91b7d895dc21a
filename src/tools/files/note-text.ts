import type { FileId } from '../../core/records.js';
import { textOrNothing } from '../../vault/content.js';
import type { Vault } from '../../vault/vault.js';

/** In NFC. Empty for a note that cannot be read, which must not stop the rest. */
export function composedText(vault: Vault, file: FileId): string {
  return textOrNothing(vault, file).normalize('NFC');
}

export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) line++;
  return line;
}
