import { toUtf8 } from '../../support/encoding.js';
import { NodeSearchError } from '../../support/errors.js';
import type { DocumentFormat } from '../format.js';

/** Readers accept a PDF whose header lies this far in. */
const HEAD_BYTES = 1024;
const COMPOUND_FILE = '\xd0\xcf\x11\xe0';

/** Refuses a file that is not what its extension says, and says what it is. */
export function checkSignature(format: DocumentFormat, bytes: Uint8Array): void {
  if (bytes.length === 0) throw new NodeSearchError('unreadable', 'it is empty (0 bytes)');
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const head = file.toString('latin1', 0, HEAD_BYTES);
  if (format === 'pdf' ? head.includes('%PDF-') : head.startsWith('PK')) return;
  if (head.startsWith(COMPOUND_FILE) && file.includes('EncryptedPackage', 0, 'utf16le')) throw encrypted();
  throw wronglyNamed(format, describe(head, file));
}

export function encrypted(): NodeSearchError {
  return new NodeSearchError('unreadable', 'it is encrypted; save a copy without the password');
}

export function wronglyNamed(format: DocumentFormat, content: string): NodeSearchError {
  return new NodeSearchError('unreadable', `it is named .${format} but holds ${content}; rename it or save it again`);
}

function describe(head: string, file: Buffer): string {
  if (head.startsWith('%PDF-')) return 'a PDF';
  if (head.startsWith('PK')) return 'a zip archive or an Office document';
  if (head.startsWith(COMPOUND_FILE)) return 'an Office 97-2003 document';
  if (head.startsWith('{\\rtf')) return 'RTF';
  if (/<(!doctype html|html|table)/i.test(head)) return 'a web page';
  return toUtf8(file.subarray(0, HEAD_BYTES)) ? 'plain text' : 'other or damaged data';
}
