import { describe, expect, test } from 'vitest';
import { formatOf } from '../../src/formats/format.js';
import { decodeText, toUtf8 } from '../../src/support/encoding.js';

const TEXT = 'caf\u00e9 \u201cau lait\u201d \u20ac3\r\n';

describe('toUtf8', () => {
  test.each([
    ['UTF-8', Buffer.from(TEXT)],
    ['UTF-8 with a BOM', Buffer.from(`\ufeff${TEXT}`)],
    ['UTF-16LE', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
    ['UTF-16BE', Buffer.from(`\ufeff${TEXT}`, 'utf16le').swap16()],
    ['Windows-1252', Buffer.from('caf\xe9 \x93au lait\x94 \x803\r\n', 'latin1')],
  ])('reads %s', (_, bytes) => {
    expect(Buffer.from(toUtf8(bytes))).toEqual(Buffer.from(TEXT));
  });

  test('does not copy UTF-8', () => {
    const bytes = new TextEncoder().encode('\ufeffplain');
    expect(toUtf8(bytes).buffer).toBe(bytes.buffer);
  });

  test('keeps the accents of UTF-8 that was cut inside a character', () => {
    expect(decodeText(Buffer.from('a\u00e7\u00e3o \u00e9 p\u00e9').subarray(0, -1))).toBe(
      'a\u00e7\u00e3o \u00e9 p\ufffd',
    );
  });

  test('tells binary data from text with a stray NUL', () => {
    expect(toUtf8(Buffer.from('\x89PNG\r\n\x1a\n\0\0\0\rIHDR', 'latin1'))).toBeUndefined();
    expect(toUtf8(new Uint8Array(100))).toBeUndefined();
    expect(decodeText(Buffer.from('pasted\0text'))).toBe('pasted\0text');
    expect(decodeText(new Uint8Array())).toBe('');
  });
});

test.each([
  ['a/Note.MD', 'markdown'],
  ['d.excalidraw.md', 'markdown'],
  ['d.excalidraw', 'excalidraw'],
  ['wide.TSV', 'csv'],
  ['photo.JPeG', 'binary'],
  ['Makefile', 'text'],
  ['v1.pdf/README', 'text'],
  ['a.constructor', 'text'],
])('the format of %s is %s', (name, format) => {
  expect(formatOf(name)).toBe(format);
});
