import { Vec } from '../memory/vec';
import { MAX_WORD_BYTES } from './tokenizer';
import { codePointOf, decode, widthOf } from './unicode';

/** A folded word has fewer characters than this, so a row of bytes can hold its distances. */
const ROW_BYTES = <i32>MAX_WORD_BYTES * 2;
const ROWS = memory.data(3 * 128);

export function toCodePoints(from: usize, to: usize, out: Vec<u32>): void {
  out.length = 0;
  while (from < to && out.length < <u32>ROW_BYTES - 1) {
    const char = decode(from, to);
    out.push(codePointOf(char));
    from += widthOf(char);
  }
}

/** Insertions, deletions, replacements and swaps of neighbours. Anything above `limit` may be given as `limit + 1`. */
export function editDistance(a: Vec<u32>, b: Vec<u32>, limit: u32): u32 {
  if (max(a.length, b.length) - min(a.length, b.length) > limit) return limit + 1;
  let twoAbove = ROWS;
  let above = ROWS + ROW_BYTES;
  let row = ROWS + 2 * ROW_BYTES;
  for (let j: u32 = 0; j <= b.length; j++) store<u8>(above + j, j);
  for (let i: u32 = 1; i <= a.length; i++) {
    let least = i;
    store<u8>(row, i);
    for (let j: u32 = 1; j <= b.length; j++) {
      let cost = <u32>load<u8>(above + j - 1) + <u32>(a.get(i - 1) !== b.get(j - 1));
      cost = min(cost, min<u32>(load<u8>(above + j), load<u8>(row + j - 1)) + 1);
      const isSwap = i > 1 && j > 1 && a.get(i - 1) === b.get(j - 2) && a.get(i - 2) === b.get(j - 1);
      if (isSwap) cost = min(cost, <u32>load<u8>(twoAbove + j - 2) + 1);
      store<u8>(row + j, cost);
      least = min(least, cost);
    }
    if (least > limit) return limit + 1;
    const free = twoAbove;
    twoAbove = above;
    above = row;
    row = free;
  }
  return load<u8>(above + b.length);
}
