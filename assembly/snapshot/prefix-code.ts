// A prefix code for the symbols of one column of a page, and the bit stream that it is written to.
// Bits fill each byte from its low end, so a code is stored reversed and one table lookup decodes it.

const SYMBOL_COUNT: u32 = 512;
/** A column has at most two to this power symbols, so no symbol needs a longer code. */
export const MAX_CODE_BITS: u32 = 12;

const COUNTS = memory.data(512 * 4, 4);
/** By symbol: its code over its length. */
const CODES = memory.data(512 * 4, 4);
/** The symbols in use, in their order, and the same by the lengths of their codes. */
const USED = memory.data(512 * 2, 2);
const BY_LENGTH = memory.data(512 * 2, 2);
const LENGTH_STARTS = memory.data(16 * 4, 4);
let usedCount: u32 = 0;

/** A position in bits. Writing may touch 8 bytes past it. */
export class Bits {
  /** The next 57 bits at least. */
  @inline static peek(start: usize, position: u32): u64 {
    return load<u64>(start + (position >> 3)) >> (position & 7);
  }

  /** Returns the position after them. */
  @inline static write(start: usize, position: u32, value: u64, count: u32): u32 {
    const at = start + (position >> 3);
    const kept = <u64>load<u8>(at) & ((1 << (position & 7)) - 1);
    store<u64>(at, kept | (value << (position & 7)));
    return position + count;
  }
}

export class Code {
  @inline static count(symbol: u32): void {
    store<u32>(COUNTS + symbol * 4, load<u32>(COUNTS + symbol * 4) + 1);
  }

  @inline static bitsOf(symbol: u32): u32 {
    return load<u32>(CODES + symbol * 4) >> 4;
  }

  @inline static lengthOf(symbol: u32): u32 {
    return load<u32>(CODES + symbol * 4) & 15;
  }
}

function setLength(symbol: u32, length: u32): void {
  store<u32>(CODES + symbol * 4, length);
}

export function usedSymbolCount(): u32 {
  return usedCount;
}

/** By the length of its code. */
export function usedSymbolAt(index: u32): u32 {
  return load<u16>(BY_LENGTH + index * 2);
}

/**
 * Makes the code for the `total` symbols that were counted, and clears the counts. Shannon's lengths always fit, and need
 * no tree. The room that they leave goes to the symbols that were rounded up most, which comes close to Huffman's.
 */
export function chooseCode(total: u32): void {
  let room: u32 = 1 << MAX_CODE_BITS;
  usedCount = 0;
  for (let symbol: u32 = 0; symbol < SYMBOL_COUNT; symbol++) {
    const count = load<u32>(COUNTS + symbol * 4);
    if (count === 0) continue;
    const length = 32 - clz((total - 1) / count);
    setLength(symbol, length);
    room -= 1 << (MAX_CODE_BITS - length);
    store<u16>(USED + usedCount++ * 2, symbol);
  }
  for (let quarters: u32 = 7; quarters >= 4; quarters--) {
    for (let i: u32 = 0; i < usedCount; i++) {
      const symbol = <u32>load<u16>(USED + i * 2);
      const length = Code.lengthOf(symbol);
      const share: u32 = 1 << (MAX_CODE_BITS - length);
      if (share > room || (load<u32>(COUNTS + symbol * 4) << length) * 4 < total * quarters) continue;
      setLength(symbol, length - 1);
      room -= share;
    }
  }
  memory.fill(COUNTS, 0, SYMBOL_COUNT * 4);
  assignCodes();
}

/** Canonical codes: the lengths alone decide them. */
function assignCodes(): void {
  memory.fill(LENGTH_STARTS, 0, 16 * 4);
  for (let i: u32 = 0; i < usedCount; i++) {
    const next = LENGTH_STARTS + (Code.lengthOf(load<u16>(USED + i * 2)) + 1) * 4;
    store<u32>(next, load<u32>(next) + 1);
  }
  for (let at = LENGTH_STARTS; at < LENGTH_STARTS + MAX_CODE_BITS * 4; at += 4) {
    store<u32>(at, load<u32>(at) + load<u32>(at, 4), 4);
  }
  for (let i: u32 = 0; i < usedCount; i++) {
    const start = LENGTH_STARTS + Code.lengthOf(load<u16>(USED + i * 2)) * 4;
    store<u16>(BY_LENGTH + load<u32>(start) * 2, load<u16>(USED + i * 2));
    store<u32>(start, load<u32>(start) + 1);
  }
  for (let i: u32 = 0, code: u32 = 0; i < usedCount; i++) {
    const length = Code.lengthOf(usedSymbolAt(i));
    store<u32>(CODES + usedSymbolAt(i) * 4, (code << 4) | length);
    // Adds one to the reversed code.
    const highestZero: u32 = 1 << (31 - clz(~code & ((1 << length) - 1)));
    code = (code & (highestZero - 1)) | highestZero;
  }
}

/** Writes how many symbols are in use, and for each its length and how far it is from the last, in Elias's gamma code. */
export function writeCode(start: usize, position: u32): u32 {
  position = Bits.write(start, position, usedCount, 10);
  for (let i: u32 = 0, next: u32 = 0; i < usedCount; i++) {
    const symbol = <u32>load<u16>(USED + i * 2);
    const step = symbol + 1 - next;
    const width = 31 - clz(step);
    position = Bits.write(start, position, Code.lengthOf(symbol) | (16 << width), width + 5);
    position = Bits.write(start, position, step - (1 << width), width);
    next = symbol + 1;
  }
  return position;
}

export function readCode(start: usize, position: u32): u32 {
  usedCount = <u32>Bits.peek(start, position) & 1023;
  position += 10;
  for (let i: u32 = 0, next: u32 = 0; i < usedCount; i++) {
    const bits = <u32>Bits.peek(start, position);
    const width = ctz(bits >> 4);
    next += (1 << width) | ((bits >> (width + 5)) & ((1 << width) - 1));
    store<u16>(USED + i * 2, next - 1);
    setLength(next - 1, bits & 15);
    position += width * 2 + 5;
  }
  assignCodes();
  return position;
}
