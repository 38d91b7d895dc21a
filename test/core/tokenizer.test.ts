import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Syntax } from '../../assembly/layout.js';
import { Core } from '../../src/core/core.js';
import { runs, scan } from './indexed.js';

const { vocabulary } = new Core();
const folded = (text) => vocabulary.split(text).map((word) => word.folded);

const SOUTHEAST_ASIAN = '[\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}]';
const CJK = '[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}ー]';
const MARK = `[\\p{M}--${SOUTHEAST_ASIAN}]`;
const ALONE = `[[${CJK}&&\\p{L}][${SOUTHEAST_ASIAN}&&[\\p{L}\\p{M}]]\\p{Emoji_Presentation}]`;
const LETTER = `[[\\p{L}\\p{Nd}]--${ALONE}]`;
const WORD = new RegExp(`${ALONE}${MARK}*|${LETTER}[${LETTER}${MARK}]*`, 'gv');
const ACCENT = /[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]/g;
const PLAIN = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ı: 'i',
  ς: 'σ',
  ם: 'מ',
  ی: 'ي',
  ک: 'ك',
  ة: 'ه',
  '۴': '4',
};

/** For text without `+`, `#` or a word past the limit. Compare in NFC. */
function oracle(text) {
  return (text.normalize().match(WORD) ?? []).map((word) =>
    [...word.normalize('NFKD').toLowerCase().replace(ACCENT, '')]
      .map((char) => PLAIN[char] ?? char)
      .join('')
      .normalize('NFKC'),
  );
}

const SAMPLES = [
  'abzAZ059',
  'ãÇéÏñÜßÆœØŁđıİệỮ',
  'αΆςΣϊΩжЁйЯїԱա',
  'שָׁלוֹםكِتَابأیکة۴',
  'हिन्दीதமிழ்বাংলা৩',
  '图書𠮷がパカー한글값',
  'น้ำไทยລາວខ្មែរ๓',
  'ﬁＡ１🚀',
  ' \n\t\0.,;_-/@[`{:\u00a0\u3000。—“€',
];
const character = fc.oneof(...SAMPLES.map((sample) => fc.constantFrom(...sample)));
const text = fc.array(fc.string({ unit: character, maxLength: 10 })).map((pieces) => pieces.join(' '));
const composed = (words) => words.map((word) => word.normalize('NFKC'));

test('words are those of a regular expression, in either normal form', () => {
  fc.assert(
    fc.property(text, fc.constantFrom('NFC', 'NFD'), (typed, form) => {
      expect(composed(folded(typed.normalize(form)))).toEqual(oracle(typed));
    }),
    runs(1500),
  );
});

test.each(['png', 'averyveryverylongword', 'é', '苍鹭', '🚀'])('a base64 payload after %s is no word', (word) => {
  expect(folded(`${word};base64,aGVy+b24/ end`)).toEqual(folded(`${word} end`));
});

test('every letter is the same word in NFC and NFD, and in both cases', () => {
  const letters = Array.from({ length: 0x1f000 }, (_, code) => String.fromCodePoint(code)).filter((char) =>
    /\p{L}/u.test(char),
  );
  const differing = (change) =>
    letters.filter((char) => change(char) !== char && folded(change(char)).join() !== folded(char).join());
  // In Myanmar's script a mark is a word by itself, so its one letter that decomposes becomes two.
  expect(differing((char) => char.normalize('NFD'))).toEqual(['\u1026']);
  expect(differing((char) => char.toLowerCase())).toEqual([]);
});

test('a word of any length ends where the text ends, whatever lies behind it in memory', () => {
  for (let length = 1; length <= 70; length++) {
    for (const [indent, stale] of ['x', 'é', '+', '#', ' '].entries()) {
      const word = 'Abcdefghi0'.padEnd(length, 'z').slice(0, length);
      vocabulary.split(stale.repeat(200));
      expect(folded(' '.repeat(indent * 5) + word)).toEqual([word.toLowerCase().slice(0, 64)]);
    }
  }
});

test('bytes that are not UTF-8 part words, as U+FFFD does', () => {
  const bytes = [
    [0x80],
    [0xc3],
    [0xe4, 0xb8],
    [0xf0, 0x9f],
    [0xff],
    [0xc1, 0xa1],
    [0xe0, 0x83, 0xa9],
    [0xed, 0xa0, 0x80],
  ];
  const piece = fc.constantFrom(
    ...bytes.map((list) => Buffer.from(list)),
    ...['ab', 'é', '图', 'ж'].map((word) => Buffer.from(word)),
  );
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const input = Buffer.concat(pieces);
      const held = scan(input, Syntax.Plain).core.vocabulary.startingWith('');
      const words = held.map((term) => term.folded).filter((word) => word > ' ');
      const expected = vocabulary.split(input.toString()).flatMap((word) => [word, ...word.parts]);
      expect(new Set(words)).toEqual(new Set(expected.map((word) => word.folded)));
    }),
    runs(400),
  );
});

test.each([
  ['somaTotal', [['somatotal', 'soma', 'total']]],
  ['parseHTTPServer2', [['parsehttpserver2', 'parse', 'http', 'server2']]],
  ['URLs iPhone', [['urls'], ['iphone', 'phone']]],
  ['AçãoRápida', [['acaorapida', 'acao', 'rapida']]],
  ['C++ C#', ['c++ c'.split(' '), 'c# c'.split(' ')]],
  ['a+b a#b', [['a'], ['b'], ['a'], ['b']]],
  ['KB-207 load_cfg', [['kb'], ['207'], ['load'], ['cfg']]],
  ['hy\u00adphen 👍🏽', [['hyphen'], ['👍']]],
  ['ｶﾞ', [['ガ'.normalize('NFD')]]],
])('%s has the words and parts %j', (typed, expected) => {
  const words = vocabulary.split(typed);
  expect(words.map((word) => [word, ...word.parts].map((part) => part.folded))).toEqual(expected);
});
