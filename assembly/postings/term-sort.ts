// Sorts terms by their bytes, with a radix sort that starts at the first byte. Reading a term costs cache misses, so each
// item carries five of its bytes over its id, and only terms that agree in those are read again.

import { ID_LIMIT } from '../ids';
import { Table, Vec } from '../memory/vec';
import { terms } from '../store/tables';

const KEY_BYTES: u32 = 5;
const ID_BITS: u64 = 24;
const MAX_ITEMS_TO_INSERT: u32 = 40;
/** A step takes about this many items through one byte, which takes a few milliseconds. */
const ITEMS_IN_A_STEP: u32 = 1 << 18;
/** For each value of a byte, where its next item goes. */
const PLACES = memory.data(256 * 4, 4);

/** Items whose terms agree in their first `depth` bytes. No term holds a zero byte, so any two differ at last. */
@unmanaged
class Group {
  from: u32;
  to: u32;
  depth: u32;
}

const items = new Vec<u64>();
const spare = new Vec<u64>();
const groups = new Table<Group>();

export function sortByBytes(list: Vec<u32>): void {
  startSorting(list);
  while (!sortSome(list));
}

/** The terms must be distinct. */
export function startSorting(list: Vec<u32>): void {
  items.setLength(list.length);
  spare.setLength(list.length);
  for (let i: u32 = 0; i < list.length; i++) items.set(i, list.get(i));
  addGroup(0, list.length, 0);
}

/** Returns whether `list` is sorted now. */
export function sortSome(list: Vec<u32>): bool {
  for (let work: u32 = 0; groups.length > 0; ) {
    if (work >= ITEMS_IN_A_STEP) return false;
    const group = groups.at(--groups.length);
    work += group.to - group.from;
    if (group.depth % KEY_BYTES === 0) loadKeys(group.from, group.to, group.depth);
    if (group.to - group.from > MAX_ITEMS_TO_INSERT) distribute(group.from, group.to, group.depth);
    else sortByInsertion(group.from, group.to, group.depth);
  }
  for (let i: u32 = 0; i < list.length; i++) list.set(i, <u32>items.get(i) & (ID_LIMIT - 1));
  items.release();
  spare.release();
  return true;
}

function addGroup(from: u32, to: u32, depth: u32): void {
  if (to - from < 2) return;
  const group = groups.add();
  group.from = from;
  group.to = to;
  group.depth = depth;
}

/** A key sorts like its bytes, with zeros after the end of its term. */
function loadKeys(from: u32, to: u32, depth: u32): void {
  for (let i = from; i < to; i++) {
    const term = <u32>items.get(i) & (ID_LIMIT - 1);
    const keptBits = <u64>min(terms.lengthOf(term) - depth, KEY_BYTES) * 8;
    items.set(i, bswap<u64>(load<u64>(terms.startOf(term) + depth) & ((1 << keptBits) - 1)) | term);
  }
}

function distribute(from: u32, to: u32, depth: u32): void {
  const first = items.address(from);
  const end = items.address(to);
  const byte = 7 - (depth % KEY_BYTES);
  memory.fill(PLACES, 0, 256 * 4);
  for (let at = first; at < end; at += 8) {
    const place = PLACES + <usize>load<u8>(at + byte) * 4;
    store<u32>(place, load<u32>(place) + 1);
  }
  for (let place = PLACES, start = from; start < to; place += 4) {
    const count = load<u32>(place);
    store<usize>(place, spare.address(start));
    if (count > 1) addGroup(start, start + count, depth + 1);
    start += count;
  }
  for (let at = first; at < end; at += 8) {
    const place = PLACES + <usize>load<u8>(at + byte) * 4;
    store<u64>(load<usize>(place), load<u64>(at));
    store<usize>(place, load<usize>(place) + 8);
  }
  memory.copy(first, spare.address(from), end - first);
}

function sortByInsertion(from: u32, to: u32, depth: u32): void {
  const first = items.address(from);
  for (let next = first + 8, end = items.address(to); next < end; next += 8) {
    const item = load<u64>(next);
    let at = next;
    for (; at > first && load<u64>(at - 8) > item; at -= 8) store<u64>(at, load<u64>(at - 8));
    store<u64>(at, item);
  }
  const nextDepth = depth - (depth % KEY_BYTES) + KEY_BYTES;
  for (let end = from + 1; from < to; from = end++) {
    while (end < to && items.get(end) >> ID_BITS === items.get(from) >> ID_BITS) end++;
    addGroup(from, end, nextDepth);
  }
}
