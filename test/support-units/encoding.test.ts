import { describe, expect, test } from 'vitest';
import { textAsUtf8 } from '../../src/formats/encodings/text.js';
import { formatOf } from '../../src/formats/format.js';
import { decodeText, toUtf8 } from '../../src/support/encoding.js';
import { vaultOf } from '../support/tool-vault.js';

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

  test.each([
    ['shift_jis', '名前,金額\n田中さん,100', '96bc914f2c8be08a7a0a9363928682b382f12c313030'],
    ['euc-jp', '明日は庭の手入れをします。', 'ccc0c6fca4cfc4eda4cebceac6fea4eca4f2a4b7a4dea4b9a1a3'],
    ['gb18030', '明天整理花园，然后浇水。', 'c3f7ccecd5fbc0edbba8d4b0a3acc8bbbaf3bdbdcbaea1a3'],
    ['gb18030', 'id,城市\n1,北京\n2,上海\n3,重庆', '69642cb3c7cad00a312cb1b1bea90a322cc9cfbaa30a332cd6d8c7ec'],
    ['big5', '明天整理花園，然後澆水。', 'a9faa4d1bee3b27aaae1b6e9a141b54dabe1bce5a4f4a143'],
    ['euc-kr', '내일은 정원을 가꿉니다.', 'b3bbc0cfc0ba20c1a4bff8c0bb20b0a1b2dfb4cfb4d92e'],
    ['windows-1251', 'Завтра польём сад.', 'c7e0e2f2f0e020efeeebfcb8ec20f1e0e42e'],
    ['windows-1251', 'int total = 0; // сумма заказа', '696e7420746f74616c203d20303b202f2f20f1f3ecece020e7e0eae0e7e0'],
    [
      'koi8-r',
      'Завтра мы польём сад и посадим деревья.',
      'fac1d7d4d2c120cdd920d0cfccd8a3cd20d3c1c420c920d0cfd3c1c4c9cd20c4c5d2c5d7d8d12e',
    ],
    ['windows-1253', 'Αύριο θα ποτίσουμε τον κήπο.', 'c1fdf1e9ef20e8e120f0eff4dff3eff5ece520f4efed20eadef0ef2e'],
    ['windows-1256', 'سنسقي الحديقة في الصباح', 'd3e4d3deed20c7e1cdcfeddec920dded20c7e1d5c8c7cd'],
    [
      'windows-1250',
      'Jutro będę podlewać ogród, a później pójdę ściąć żółte róże.',
      '4a7574726f2062ea64ea20706f646c657761e6206f6772f3642c20612070f39f6e69656a2070f36a64ea209c6369b9e620bff3b374652072f3bf652e',
    ],
    [
      'windows-1254',
      'Yarın bahçeyi sulayacağız, ağaçları ve çiçeği taşıyıp işi bitireceğiz.',
      '596172fd6e20626168e76579692073756c6179616361f0fd7a2c2061f061e76c6172fd20766520e769e765f069207461fefd79fd702069fe69206269746972656365f0697a2e',
    ],
  ])('guesses %s for %j, and says so', (encoding, text, hex) => {
    const guesses = [];
    expect(Buffer.from(textAsUtf8(Buffer.from(hex, 'hex'), (guess) => guesses.push(guess))).toString()).toBe(text);
    expect(guesses).toEqual([encoding]);
  });

  test.each([
    'é',
    'ção',
    'Größe',
    'äöüß ÄÖÜ',
    'éèà',
    'çà et là',
    '¿Qué? ¡Sí!',
    'þú ert góður',
    '5 m³, 3 µF, ±2°C, ½ cup, 3×4, nº 5, Ø12',
    '£5 ¥7 §2 ©®',
    '«»',
    '°±²³',
    'Søren, José, Michèle, Müller, Niccolò, João, Håkon, Bjørn, Hélène',
  ])('keeps %j in Windows-1252', (text) => {
    expect(Buffer.from(textAsUtf8(Buffer.from(text, 'latin1'))).toString()).toBe(text);
  });

  test('a guess is told to whoever reads the file, and ordinary Western text is none', async () => {
    const { json, paths } = vaultOf({
      'ru.csv': Buffer.from('e8ecff2ce3eef0eee40ac0edede02cd2e2e5f0fc', 'hex'),
      'fr.txt': Buffer.from('Le café est très bon', 'latin1'),
    });
    expect(await paths('search', { query: 'тверь', compact: false })).toEqual(['ru.csv']);
    expect((await json('read_table', { file: 'ru.csv' })).hints.join()).toMatch(/windows-1251 is a guess/);
    expect((await json('get_section', { file: 'ru.csv' })).hints.join()).toMatch(/windows-1251 is a guess/);
    expect(await json('get_section', { file: 'fr.txt' })).not.toHaveProperty('hints');
    expect((await json('index_status')).warnings).toEqual([
      expect.stringMatching(/^The encoding of ru\.csv is a guess/),
    ]);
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
