// Finds where a PEM or PGP private key ends. Only `secrets.ts` asks.

import { Ascii, byteAt, Char, endsWith, findByte, findLiteral, peek, startsWith } from '../memory/bytes';

const MAX_KEY_BYTES: usize = 32 * 1024;
const MAX_ARMOR_BYTES: usize = 64;
const MAX_HEADER_BYTES: usize = 200;
const MIN_KEY_LINE_BYTES: usize = 20;

/** The end of the key that opens at `from`, or 0. */
export function privateKeyEnd(from: usize, to: usize): usize {
  const body = startsWith(from, to, '-----BEGIN ') ? armorEnd(from, to) : 0;
  if (body === 0) return 0;
  // The search stops at the next block, which keeps it linear, and spares the prose between a mention and a key.
  const limit = min(to, from + MAX_KEY_BYTES);
  let next = findLiteral(body, limit, '-----');
  while (next < limit && !startsWith(next, to, '-----END ') && !startsWith(next, to, '-----BEGIN ')) {
    next = findLiteral(next + 1, limit, '-----');
  }
  const end = next < limit && startsWith(next, to, '-----END ') ? armorEnd(next, to) : 0;
  return end !== 0 ? end : unclosedKeyEnd(body, to);
}

/** The end of the `-----BEGIN …-----` or `-----END …-----` line of a private key, or 0. */
function armorEnd(from: usize, to: usize): usize {
  const limit = min(to, from + MAX_ARMOR_BYTES);
  const labelEnd = findLiteral(from + 5, limit, '-----');
  const isKey = endsWith(from, labelEnd, 'PRIVATE KEY') || endsWith(from, labelEnd, 'PRIVATE KEY BLOCK');
  return labelEnd < limit && isKey ? labelEnd + 5 : 0;
}

/** A key that was cut short still hides its lines of base64. A mere mention of the header is left alone. */
function unclosedKeyEnd(body: usize, to: usize): usize {
  let at = skipLineBreak(body, to);
  for (let headers = 0; headers < 3 && isHeader(at, to); headers++) {
    const limit = min(to, at + MAX_HEADER_BYTES);
    const lineEnd = findByte(at, limit, Char.LineFeed);
    if (lineEnd === limit) return 0;
    at = skipLineBreak(lineEnd, to);
  }
  let end: usize = 0;
  while (true) {
    const line = at;
    while (isBase64Byte(peek(at, to))) at++;
    if (at - line < MIN_KEY_LINE_BYTES) return end;
    end = at;
    at = skipLineBreak(at, to);
  }
}

function isHeader(at: usize, to: usize): bool {
  const isPem = startsWith(at, to, 'Proc-Type:') || startsWith(at, to, 'DEK-Info:');
  return isPem || startsWith(at, to, 'Version:') || startsWith(at, to, 'Comment:');
}

/** Also one that is quoted, or escaped as in JSON. */
function skipLineBreak(at: usize, to: usize): usize {
  while (at < to) {
    if (startsWith(at, to, '\\n') || startsWith(at, to, '\\r')) at += 2;
    else if (Ascii.isSpace(byteAt(at)) || byteAt(at) === Char.Greater) at++;
    else break;
  }
  return at;
}

function isBase64Byte(byte: u32): bool {
  return Ascii.isAlphanumeric(byte) || byte === Char.Plus || byte === Char.Slash || byte === Char.Equals;
}
