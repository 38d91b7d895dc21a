import { decodeAs } from '../../support/encoding.js';
import { textAsUtf8 } from '../encodings/text.js';

/** Browsers look at less, but start over when they meet a later declaration. */
const HEAD_BYTES = 8192;
const DECLARATION = /<(?:meta\s[^<>]*?charset|\?xml\s[^<>]*?encoding)\s*=\s*["']?\s*([\w.:-]+)/i;
const ESCAPE = 0x1b;

/**
 * `textAsUtf8` for HTML, which may declare its encoding. Valid UTF-8 wins over a declaration: a page that was converted
 * often keeps its old one, and no other text is valid UTF-8 by chance.
 */
export function htmlAsUtf8(bytes: Uint8Array, onGuess?: (encoding: string) => void): Uint8Array | undefined {
  const declared = declaredEncodingOf(bytes);
  // This one is written in seven bits, and so is always valid UTF-8.
  if (declared === 'iso-2022-jp' && bytes.includes(ESCAPE)) return Buffer.from(decodeAs(declared, bytes));
  return textAsUtf8(bytes, onGuess, declared?.startsWith('utf-') ? undefined : declared);
}

function declaredEncodingOf(bytes: Uint8Array): string | undefined {
  const head = Buffer.from(bytes.subarray(0, HEAD_BYTES)).toString('latin1');
  const label = DECLARATION.exec(head)?.[1];
  try {
    return label && new TextDecoder(label).encoding;
  } catch {
    return undefined;
  }
}
