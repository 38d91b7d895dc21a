// Sorts terms by their bytes. A comparison costs cache misses, so a radix sort on the first four bytes does most of the work.

import { Vec } from '../memory/vec';
import { terms } from '../store/tables';

const MIN_RADIX_TERMS: u32 = 256;

const spare = new Vec<u32>();
const bucketStarts = new Vec<u32>();

export function sortByBytes(list: Vec<u32>): void {
  spare.setLength(list.length);
  if (list.length < MIN_RADIX_TERMS) {
    mergeSort(list, 0, list.length);
    return;
  }
  distribute(list, spare, 0);
  distribute(spare, list, 16);
  for (let from: u32 = 0, to: u32 = 1; from < list.length; from = to++) {
    const head = headOf(list.get(from));
    while (to < list.length && headOf(list.get(to)) === head) to++;
    mergeSort(list, from, to);
  }
}

/** The first four bytes as a number that sorts like them, with zeros after a shorter term. */
function headOf(term: u32): u32 {
  const unusedBits = 32 - min<u32>(terms.lengthOf(term), 4) * 8;
  return <u32>((<u64>bswap(load<u32>(terms.startOf(term))) >> unusedBits) << unusedBits);
}

/** A stable counting sort on 16 bits of the head. */
function distribute(from: Vec<u32>, to: Vec<u32>, shift: u32): void {
  bucketStarts.reset(0x10001);
  for (let i: u32 = 0; i < from.length; i++) {
    const next = ((headOf(from.get(i)) >> shift) & 0xffff) + 1;
    bucketStarts.set(next, bucketStarts.get(next) + 1);
  }
  bucketStarts.accumulate();
  for (let i: u32 = 0; i < from.length; i++) {
    const bucket = (headOf(from.get(i)) >> shift) & 0xffff;
    to.set(bucketStarts.get(bucket), from.get(i));
    bucketStarts.set(bucket, bucketStarts.get(bucket) + 1);
  }
}

function mergeSort(list: Vec<u32>, from: u32, to: u32): void {
  if (to - from < 2) return;
  const middle = (from + to) >> 1;
  mergeSort(list, from, middle);
  mergeSort(list, middle, to);
  for (let i = from; i < middle; i++) spare.set(i, list.get(i));
  for (let left = from, right = middle, out = from; left < middle; out++) {
    const takesRight = right < to && terms.compare(list.get(right), spare.get(left)) < 0;
    list.set(out, takesRight ? list.get(right++) : spare.get(left++));
  }
}
