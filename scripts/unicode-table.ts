/** Derives the core's character table from the Unicode data that Node carries. `assembly/text/unicode.ts` reads it. */
import { CHAR_KIND_BITS, CharKind, UNICODE_BLOCK_BITS, UNICODE_TABLE_END } from '../assembly/layout.js';

const UNSPACED =
  /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const SOUTHEAST_ASIAN = /[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
/** Soft hyphen, joiners and skin tones sit inside a word or an emoji without changing which one it is. */
const INVISIBLE = /\u00ad|\u200c|\u200d|\u2060|\p{Emoji_Modifier}|\p{Variation_Selector}/u;
/** Latin, Greek and Cyrillic accents, Hebrew points, Arabic vowels. Indic vowels and kana voicing change the word. */
const ACCENTS =
  /[\u0300-\u036f]|[\u0483-\u0489]|[\u0591-\u05c7]|[\u064b-\u065f]|\u0640|\u0670|[\u1ab0-\u1aff]|[\u1dc0-\u1dff]|[\u20d0-\u20ff]/gu;
/** Letters that people type without their stroke or ligature, and that Unicode does not decompose. */
const PLAIN_LETTERS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  đ: 'd',
  ð: 'd',
  þ: 'th',
  ł: 'l',
  ħ: 'h',
  ı: 'i',
};
/** Arabic and Persian keyboards give different code points for one letter, and Hebrew's last letters change before an ending. */
const LETTER_FORMS: Record<string, string> = Object.fromEntries(
  ['یي', 'ىي', 'کك', 'ةه', 'ەه', 'ٱا', 'ךכ', 'םמ', 'ןנ', 'ףפ', 'ץצ'].map((pair) => [...pair]),
);
const ARABIC_DIGIT = /[\u0660-\u0669\u06f0-\u06f9]/;
/** The core copies a form with one 16-byte store. */
const MAX_FORM_BYTES = 16;

function kindOf(char: string): CharKind {
  if (/\p{White_Space}/u.test(char)) return CharKind.Space;
  if (INVISIBLE.test(char)) return CharKind.Mark;
  if (SOUTHEAST_ASIAN.test(char) && /[\p{L}\p{M}]/u.test(char)) return CharKind.Unspaced;
  if (/[\p{M}\uff9e\uff9f]/u.test(char)) return CharKind.Mark;
  if (/[\p{L}\p{Nd}\p{Nl}\u00b2\u00b3\u2074-\u2079\u2080-\u2089]/u.test(char)) {
    if (char >= '\u0e00' && UNSPACED.test(char) && !/\p{Nd}/u.test(char)) return CharKind.Unspaced;
    return /[\p{Lu}\p{Lt}]/u.test(char) ? CharKind.Upper : CharKind.Lower;
  }
  const isEmoji = char >= '\u2190' && /[\p{Extended_Pictographic}\p{Regional_Indicator}]/u.test(char);
  return isEmoji ? CharKind.Unspaced : CharKind.Separator;
}

function plainLetterOf(letter: string): string {
  if (ARABIC_DIGIT.test(letter)) return String(letter.charCodeAt(0) % 16);
  return PLAIN_LETTERS[letter] ?? LETTER_FORMS[letter] ?? letter;
}

function formsOf(char: string, kind: CharKind): { folded: string; caseless: string } {
  // Hangul stays composed: the core composes jamo as it decodes.
  const isSyllable = /[\uac00-\ud7a3]/.test(char);
  const lower = (text: string) => text.toLowerCase().replaceAll('ς', 'σ');
  const caseless = isSyllable ? char : lower(char).normalize('NFD');
  if (INVISIBLE.test(char)) return { folded: '', caseless };
  if (isSyllable || kind === CharKind.Separator || kind === CharKind.Space || /\p{S}/u.test(char)) {
    return { folded: caseless, caseless };
  }
  // Old shapes of Cyrillic letters have no decomposition, but share their capitals with the usual shapes.
  const bare = lower(/[\u1c80-\u1c88]/.test(char) ? char.toUpperCase() : char.normalize('NFKD'))
    .replace(ACCENTS, '')
    .replace(/[^\p{L}\p{N}\p{M}]/gu, '');
  const folded = [...bare].map(plainLetterOf).join('');
  return { folded: Buffer.byteLength(folded) > MAX_FORM_BYTES ? caseless : folded, caseless };
}

/** The source of `assembly/text/unicode.generated.ts`. */
export function unicodeTableSource(): string {
  const formBytes: number[] = [];
  // Form 0 means that the character is its own form.
  const formStarts = [0];
  const entryOf = (codePoint: number): number => {
    const char = String.fromCodePoint(codePoint);
    if (/[\p{Cn}\p{Co}\p{Cs}]/u.test(char)) return CharKind.Separator;
    const kind = kindOf(char);
    const { folded, caseless } = formsOf(char, kind);
    if (folded === char && caseless === char) return kind;
    formStarts.push(formBytes.length);
    for (const form of [folded, caseless]) formBytes.push(Buffer.byteLength(form), ...Buffer.from(form));
    return ((formStarts.length - 1) << CHAR_KIND_BITS) | kind;
  };

  const blockSize = 1 << UNICODE_BLOCK_BITS;
  const distinctBlocks = new Map<string, number>();
  const blockNumbers: number[] = [];
  for (let first = 0; first < UNICODE_TABLE_END; first += blockSize) {
    const block = Array.from({ length: blockSize }, (_, i) => entryOf(first + i)).join();
    blockNumbers.push(distinctBlocks.get(block) ?? distinctBlocks.size);
    if (!distinctBlocks.has(block)) distinctBlocks.set(block, distinctBlocks.size);
  }
  if (formStarts.length << CHAR_KIND_BITS > 0xffff || formBytes.length > 0xffff) {
    throw new Error(`Unicode ${process.versions.unicode} has outgrown the table's 16-bit entries: widen them`);
  }
  return [
    `export const BLOCK_NUMBERS = memory.data<u16>([${blockNumbers}]);`,
    `export const ENTRIES = memory.data<u16>([${[...distinctBlocks.keys()]}]);`,
    `export const FORM_STARTS = memory.data<u16>([${formStarts}]);`,
    `export const FORM_BYTES = memory.data<u8>([${formBytes}]);`,
  ].join('\n');
}
