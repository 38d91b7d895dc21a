import { isUtf8 } from 'node:buffer';

/** Like git, look for signs of binary data at the start of a file only. */
const SNIFFED_BYTES = 8192;
export const WESTERN = 'windows-1252';

/**
 * A text file's bytes as UTF-8 without a BOM, or undefined for binary data. UTF-8 comes back as a view of `bytes`,
 * not as a copy. Line ends are left alone. `oldEncodingOf` is asked about text that is not Unicode.
 */
export function toUtf8(bytes: Uint8Array, oldEncodingOf = (_: Uint8Array) => WESTERN): Uint8Array | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return fromUtf16(bytes, 'utf-16le');
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return fromUtf16(bytes, 'utf-16be');
  const hasBom = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  const body = hasBom ? bytes.subarray(3) : bytes;
  if (hasEarlyNul(body) && looksBinary(body)) return undefined;
  if (isUtf8(body)) return body;
  if (looksBinary(body)) return undefined;
  if (hasBom || isMostlyUtf8(body)) return Buffer.from(new TextDecoder().decode(body));
  return Buffer.from(decodeAs(oldEncodingOf(body), body));
}

/** `encoding` is a name that `TextDecoder` takes. */
export function decodeAs(encoding: string, bytes: Uint8Array): string {
  // Without `stream`, Node 20 takes a short cut through Latin-1 and loses the curly quotes and the euro sign.
  return new TextDecoder(encoding).decode(bytes, { stream: true });
}

/** `toUtf8` as a string. */
export function decodeText(bytes: Uint8Array): string | undefined {
  const utf8 = toUtf8(bytes);
  return utf8 && new TextDecoder().decode(utf8);
}

function fromUtf16(bytes: Uint8Array, encoding: 'utf-16le' | 'utf-16be'): Uint8Array | undefined {
  const utf8 = Buffer.from(new TextDecoder(encoding).decode(bytes));
  return looksBinary(utf8) ? undefined : utf8;
}

function hasEarlyNul(bytes: Uint8Array): boolean {
  // Buffer's search is memchr; the typed array's is a loop.
  const head = bytes.length > SNIFFED_BYTES ? bytes.subarray(0, SNIFFED_BYTES) : bytes;
  return Buffer.prototype.indexOf.call(head, 0) !== -1;
}

/** One stray control character, pasted from a terminal or a PDF, does not make a note binary. */
function looksBinary(bytes: Uint8Array): boolean {
  const head = bytes.subarray(0, SNIFFED_BYTES);
  let controls = 0;
  for (const byte of head) {
    const isLayout = (byte >= 0x09 && byte <= 0x0d) || byte === 0x1b;
    if (byte < 0x20 && !isLayout) controls++;
  }
  return controls > Math.max(1, head.length / 50);
}

/** UTF-8 that was cut or lightly damaged. Text in an old encoding forms few valid sequences by chance. */
function isMostlyUtf8(bytes: Uint8Array): boolean {
  const text = new TextDecoder().decode(bytes);
  let valid = 0;
  let broken = 0;
  for (let i = 0; i < text.length; i++) {
    const unit = text.charCodeAt(i);
    if (unit === 0xfffd) broken++;
    else if (unit > 0x7f) valid++;
  }
  return valid > 2 * broken;
}
