// Packs a column of up to `MAX_VALUES` numbers. Each becomes a symbol of a prefix code and some plain bits after it.
// A symbol is a small number, a range of larger or negative ones, a step past the largest so far (new ids come in order),
// or a repeat of earlier values.

import { commonLength } from '../memory/bytes';
import {
  Bits,
  Code,
  chooseCode,
  MAX_CODE_BITS,
  readCode,
  usedSymbolAt,
  usedSymbolCount,
  writeCode,
} from './prefix-code';

export const MAX_VALUES: u32 = 1 << MAX_CODE_BITS;
/** The most that a packed column can take, with its code. */
export const MAX_COLUMN_BYTES: u32 = MAX_VALUES * 6 + 2048;

/** The column that is packed or unpacked, and room for eight more values. */
export const VALUES = memory.data(4104 * 4, 16);

/** The first symbol of each kind. Below `LARGE`, a symbol is its number. */
const LARGE: u32 = 256;
const NEGATIVE: u32 = LARGE + 2 * 23;
const STEP: u32 = NEGATIVE + 32;
const MAX_STEP: u32 = 16;
/** One for each pair of the widths of distance and length. */
const REPEAT: u32 = STEP + MAX_STEP;
const DISTANCE_WIDTHS: u32 = MAX_CODE_BITS;

/** About what a repeat's symbol takes, beyond that of a number. */
const REPEAT_BITS: u32 = 5;

/** While packing: each symbol, over how many plain bits it has, over those bits. */
const PIECES = memory.data(4096 * 8, 8);
/** While packing: by a hash, the last index that had such a value, and such a pair. An entry is only a guess. */
const LAST_VALUES = memory.data(4096 * 2, 2);
const LAST_PAIRS = memory.data(4096 * 2, 2);
/** While unpacking: by the next bits, a symbol over its code's length over its whole length, and what it starts from. */
const TABLE = memory.data(4096 * 4, 4);
const BASES = memory.data(512 * 4, 4);

/** The position of the highest bit. */
function widthOf(value: u32): u32 {
  return 31 - clz(value);
}

class Piece {
  @inline static of(symbol: u32, width: u32, bits: u32): u64 {
    return ((<u64>((symbol << 8) | width)) << 32) | (bits & ((1 << width) - 1));
  }

  /** Whether a number is small cannot be predicted, so there is no branch on it. */
  @inline static ofNumber(value: u32, largest: u32): u64 {
    if (<i32>value < 0) return Piece.of(NEGATIVE + 32 - clz(~value), widthOf(~value | 1), value);
    const isLarge = -(<u32>(value >= LARGE));
    const step = value - largest - 1;
    const width = (widthOf(value | 1) - 1) & isLarge;
    const symbol = (value >> width) + ((LARGE + (width - 8) * 2) & isLarge);
    const isStep = -(<u32>(step < MAX_STEP)) & isLarge;
    return Piece.of(symbol + ((STEP + step - symbol) & isStep), width & ~isStep, value);
  }

  @inline static ofRepeat(distance: u32, length: u32): u64 {
    const near = widthOf(distance);
    const bits = (distance - (1 << near)) | (length << near);
    return Piece.of(REPEAT + widthOf(length) * DISTANCE_WIDTHS + near, near + widthOf(length), bits);
  }

  @inline static symbol(piece: u64): u32 {
    return <u32>(piece >> 40);
  }
}

/** Notes `index` under the key, and returns how far back the key was last seen. */
function distanceToLast(table: usize, key: u32, index: u32): u32 {
  const place = table + ((key * 0x9e3779b1) >> 20) * 2;
  const distance = index - load<u16>(place);
  store<u16>(place, index);
  return distance;
}

/** For a value that is an id: how far back to repeat from, or 0 if a number is shorter. */
function distanceOfId(index: u32): u32 {
  const at = VALUES + index * 4;
  const value = load<u32>(at);
  const toValue = distanceToLast(LAST_VALUES, value, index);
  const toPair = distanceToLast(LAST_PAIRS, value ^ rotl(load<u32>(at, 4), 16), index);
  const hasPair = -(<u32>(load<u64>(at - toPair * 4) === load<u64>(at)));
  const distance = toValue + ((toPair - toValue) & hasPair);
  const savedBits: u32 = 32 - clz(value) + ((32 - clz(load<u32>(at, 4))) & hasPair);
  const paysOff =
    <u32>(savedBits > REPEAT_BITS + widthOf(distance | 1)) & <u32>(load<u32>(at - distance * 4) === value);
  return distance & -paysOff;
}

/** For an amount: 1 if the last one goes on for eight more, or else 0. */
function distanceOfAmount(index: u32): u32 {
  const at = VALUES + index * 4;
  const last = v128.load32_splat(at - 4);
  return (
    <u32>(index > 0) & <u32>i32x4.all_true(v128.and(i32x4.eq(v128.load(at), last), i32x4.eq(v128.load(at, 16), last)))
  );
}

/** How many values from `index` on are those that lie `distance` before them. */
function repeatLength(index: u32, distance: u32, count: u32): u32 {
  return commonLength(VALUES + index * 4, VALUES + (index - distance) * 4, (count - index) * 4) / 4;
}

/** Fills `PIECES`, and returns how many there are. */
function cutIntoPieces(count: u32, areIds: bool): u32 {
  if (areIds) {
    memory.fill(LAST_VALUES, 0, 4096 * 2);
    memory.fill(LAST_PAIRS, 0, 4096 * 2);
  }
  let pieceCount: u32 = 0;
  for (let index: u32 = 0, largest: i32 = 0; index < count; ) {
    const distance = areIds ? distanceOfId(index) : distanceOfAmount(index);
    let piece: u64;
    if (distance > 0) {
      const length = repeatLength(index, distance, count);
      piece = Piece.ofRepeat(distance, length);
      index += length;
    } else {
      const value = load<i32>(VALUES + index++ * 4);
      piece = Piece.ofNumber(value, largest);
      largest = max(largest, value);
    }
    Code.count(Piece.symbol(piece));
    store<u64>(PIECES + pieceCount++ * 8, piece);
  }
  return pieceCount;
}

/** Packs the first `count` of `VALUES`, one at least. Returns the end of the bytes, and may touch 8 more. */
export function packColumn(count: u32, areIds: bool, out: usize): usize {
  // What is read past the end must not depend on an earlier column.
  memory.fill(VALUES + count * 4, 0, 32);
  const pieceCount = cutIntoPieces(count, areIds);
  chooseCode(pieceCount);
  const position = writeCode(out, 0);
  // Bits that wait in a register are written faster than those that are read back from memory.
  let waitingCount = position & 7;
  out += position >> 3;
  let waiting = <u64>load<u8>(out) & ((1 << waitingCount) - 1);
  for (let at = PIECES, end = PIECES + pieceCount * 8; at < end; at += 8) {
    const symbol = Piece.symbol(load<u64>(at));
    const length = Code.lengthOf(symbol);
    waiting |= (((<u64>load<u32>(at)) << length) | Code.bitsOf(symbol)) << waitingCount;
    waitingCount += length + load<u8>(at, 4);
    store<u64>(out, waiting);
    out += waitingCount >> 3;
    waiting >>= waitingCount & ~7;
    waitingCount &= 7;
  }
  return out + <usize>(waitingCount > 0);
}

/** Sets the symbol's entry of `BASES`, and returns how many plain bits follow it. */
function describe(symbol: u32): u32 {
  let base = symbol;
  let width: u32 = 0;
  if (symbol >= REPEAT) {
    const near = (symbol - REPEAT) % DISTANCE_WIDTHS;
    base = near;
    width = near + (symbol - REPEAT) / DISTANCE_WIDTHS;
  } else if (symbol >= STEP) base = symbol - STEP + 1;
  else if (symbol >= NEGATIVE) {
    base = -1 << (symbol - NEGATIVE);
    width = max<u32>(symbol - NEGATIVE, 1) - 1;
  } else if (symbol >= LARGE) {
    width = ((symbol - LARGE) >> 1) + 7;
    base = (2 | (symbol & 1)) << width;
  }
  store<u32>(BASES + symbol * 4, base);
  return width;
}

/** Returns the mask for `TABLE`. A table for shorter codes holds for longer ones once it is doubled. */
function fillTable(): u32 {
  let size: u32 = 1;
  for (let i: u32 = 0; i < usedSymbolCount(); i++) {
    const symbol = usedSymbolAt(i);
    const length = Code.lengthOf(symbol);
    for (; size < <u32>(1 << length); size <<= 1) memory.copy(TABLE + size * 4, TABLE, size * 4);
    store<u32>(TABLE + Code.bitsOf(symbol) * 4, (symbol << 16) | (length << 8) | (length + describe(symbol)));
  }
  return size - 1;
}

/** Unpacks `count` values into `VALUES`, from bytes that `packColumn` wrote. Returns their end. */
export function unpackColumn(from: usize, count: u32): usize {
  let position = readCode(from, 0);
  const mask = fillTable();
  let largest: i32 = 0;
  for (let at = VALUES, end = VALUES + count * 4; at < end; ) {
    const bits = Bits.peek(from, position);
    const entry = load<u32>(TABLE + (<u32>bits & mask) * 4);
    const symbol = entry >> 16;
    const plain = <u32>((bits & (((<u64>1) << (entry & 63)) - 1)) >> ((entry >> 8) & 63));
    const base = load<u32>(BASES + symbol * 4);
    position += entry & 63;
    if (symbol < REPEAT) {
      const value = base + plain + (largest & -(<i32>(symbol >= STEP)));
      largest = select<i32>(value, largest, <i32>value > largest);
      store<u32>(at, value);
      at += 4;
      continue;
    }
    const distance = ((1 << base) | (plain & ((1 << base) - 1))) * 4;
    const lengthWidth = (entry & 63) - ((entry >> 8) & 63) - base;
    const repeatEnd = at + ((1 << lengthWidth) | (plain >> base)) * 4;
    if (distance === 4) {
      const repeated = v128.load32_splat(at - 4);
      for (; at < repeatEnd; at += 16) v128.store(at, repeated);
      at = repeatEnd;
    } else for (; at < repeatEnd; at += 4) store<u32>(at, load<u32>(at - distance));
  }
  return from + ((position + 7) >> 3);
}
