import { CHAR_KIND_BITS, CharKind, UNICODE_BLOCK_BITS, UNICODE_TABLE_END } from '../layout';
import { byteAt, Lanes } from '../memory/bytes';
import { Vec } from '../memory/vec';
import { BLOCK_NUMBERS, ENTRIES, FORM_BYTES, FORM_STARTS } from './unicode.generated';

const REPLACEMENT: u32 = 0xfffd;

const FIRST_SYLLABLE: u32 = 0xac00;
const FIRST_LEADING_JAMO: u32 = 0x1100;
const FIRST_VOWEL_JAMO: u32 = 0x1161;
const BEFORE_TRAILING_JAMO: u32 = 0x11a7;
const LEADING_JAMO_COUNT: u32 = 19;
const VOWEL_JAMO_COUNT: u32 = 21;
const TRAILING_JAMO_COUNT: u32 = 28;

export const ZERO_WIDTH_JOINER: u32 = 0x200d;

/** A decoded character: its code point over its length in bytes. */
export type Decoded = u32;

/** What the table has for a character: the number of its forms over its kind. */
export type Entry = u32;

export function codePointOf(char: Decoded): u32 {
  return char >> 4;
}

export function widthOf(char: Decoded): u32 {
  return char & 15;
}

function decodeOne(at: usize, to: usize): Decoded {
  const lead = byteAt(at);
  if (lead < 0x80) return (lead << 4) | 1;
  const width = clz(~(lead << 24));
  if (width < 2 || width > 4 || at + width > to) return (REPLACEMENT << 4) | 1;
  let codePoint = lead & (0x7f >> width);
  for (let i: u32 = 1; i < width; i++) {
    const next = byteAt(at + i);
    if ((next & 0xc0) !== 0x80) return (REPLACEMENT << 4) | 1;
    codePoint = (codePoint << 6) | (next & 0x3f);
  }
  const isOverlong = codePoint < <u32>(width === 2 ? 0x80 : 1 << (5 * width - 4));
  return isOverlong ? (REPLACEMENT << 4) | 1 : (codePoint << 4) | width;
}

/** macOS stores Korean names as jamo. They are read as the syllable that people type. */
function composeHangul(at: usize, to: usize, leading: Decoded): Decoded {
  if (at + 6 > to) return leading;
  const vowel = codePointOf(decodeOne(at + 3, to)) - FIRST_VOWEL_JAMO;
  if (vowel >= VOWEL_JAMO_COUNT) return leading;
  const pair = (codePointOf(leading) - FIRST_LEADING_JAMO) * VOWEL_JAMO_COUNT + vowel;
  const syllable = FIRST_SYLLABLE + pair * TRAILING_JAMO_COUNT;
  const trailing = at + 9 <= to ? codePointOf(decodeOne(at + 6, to)) - BEFORE_TRAILING_JAMO : 0;
  return trailing > 0 && trailing < TRAILING_JAMO_COUNT ? ((syllable + trailing) << 4) | 9 : (syllable << 4) | 6;
}

function decodeAny(at: usize, to: usize): Decoded {
  const char = decodeOne(at, to);
  return codePointOf(char) - FIRST_LEADING_JAMO < LEADING_JAMO_COUNT ? composeHangul(at, to, char) : char;
}

/** Needs `at < to`. A byte that is not UTF-8 is U+FFFD, one byte wide. */
export function decode(at: usize, to: usize): Decoded {
  return Unicode.decode(at, to);
}

/** What the tokenizer does for every character, and cannot afford a call for. */
export class Unicode {
  @inline static decode(at: usize, to: usize): Decoded {
    const bytes = load<u32>(at);
    if ((bytes & 0x80) === 0) return ((bytes & 0x7f) << 4) | 1;
    const twoBytes = ((bytes & 0x1f) << 6) | ((bytes >> 8) & 0x3f);
    if ((bytes & 0xc0e0) === 0x80c0 && twoBytes >= 0x80 && at + 2 <= to) return (twoBytes << 4) | 2;
    const threeBytes = (twoBytes << 6) | ((bytes >> 16) & 0x3f);
    const isPlain = threeBytes >= 0x800 && threeBytes - FIRST_LEADING_JAMO >= LEADING_JAMO_COUNT;
    if ((bytes & 0xc0c0f0) === 0x8080e0 && isPlain && at + 3 <= to) return (threeBytes << 4) | 3;
    return decodeAny(at, to);
  }

  /** The table has two levels. */
  @inline static entryOf(char: Decoded): Entry {
    const codePoint = codePointOf(char);
    if (codePoint >= <u32>UNICODE_TABLE_END) return CharKind.Separator;
    const block = <u32>load<u16>(BLOCK_NUMBERS + (codePoint >> UNICODE_BLOCK_BITS) * 2);
    return load<u16>(ENTRIES + ((block << UNICODE_BLOCK_BITS) | (codePoint & ((1 << UNICODE_BLOCK_BITS) - 1))) * 2);
  }

  @inline static kindOf(entry: Entry): CharKind {
    return entry & ((1 << CHAR_KIND_BITS) - 1);
  }

  /** Whether both forms of the character are the very bytes that it was decoded from. */
  @inline static isOwnForm(char: Decoded, entry: Entry): bool {
    return entry >> CHAR_KIND_BITS === 0 && widthOf(char) <= 4;
  }
}

function encode(codePoint: u32, out: usize): usize {
  if (codePoint < 0x80) {
    store<u8>(out, codePoint);
    return out + 1;
  }
  const width: u32 = codePoint < 0x800 ? 2 : codePoint < 0x10000 ? 3 : 4;
  for (let i = width - 1; i > 0; i--) {
    store<u8>(out + i, 0x80 | (codePoint & 0x3f));
    codePoint >>= 6;
  }
  store<u8>(out, (0xf00 >> width) | codePoint);
  return out + width;
}

export function kindOf(char: Decoded): CharKind {
  return Unicode.kindOf(Unicode.entryOf(char));
}

/** Emoji have no kind of their own: they share one with the scripts that have no spaces. */
export function isEmoji(codePoint: u32): bool {
  return codePoint - 0x2190 < 0xa70 || codePoint - 0x1f000 < 0x1000;
}

export enum Folding {
  /** No case, accents or compatibility forms: what a search compares. */
  Full,
  /** Lower case in NFD: what a link compares, and what a stemmer needs. */
  CaseOnly,
}

/** Writes the character's form and returns the end. It may touch 16 bytes at `out`. */
export function writeForm(char: Decoded, folding: Folding, out: usize): usize {
  const forms = Unicode.entryOf(char) >> CHAR_KIND_BITS;
  if (forms === 0) return encode(codePointOf(char), out);
  // Each form is its length and then its bytes.
  let at = FORM_BYTES + load<u16>(FORM_STARTS + forms * 2);
  if (folding === Folding.CaseOnly) at += 1 + byteAt(at);
  v128.store(out, v128.load(at + 1));
  return out + byteAt(at);
}

export function appendCaseless(from: usize, to: usize, out: Vec<u8>): void {
  for (let at = from; at < to; ) {
    out.reserve(16);
    const bytes = v128.load(at);
    const asciiBytes = min<usize>(ctz(i8x16.bitmask(bytes) | 0x10000), to - at);
    if (asciiBytes > 0) {
      v128.store(out.end, Lanes.lower(bytes));
      out.length += <u32>asciiBytes;
      at += asciiBytes;
      continue;
    }
    const char = decode(at, to);
    out.endAt(writeForm(char, Folding.CaseOnly, out.end));
    at += widthOf(char);
  }
}

/** The length that JavaScript would give the text. */
export function utf16Length(from: usize, to: usize): u32 {
  let units: u32 = 0;
  for (let at = from; at < to; at++) units += <u32>((byteAt(at) & 0xc0) !== 0x80) + <u32>(byteAt(at) >= 0xf0);
  return units;
}
