import { ID_LIMIT, NONE } from '../ids';
import { commonLength, compareBytes, findAnyCase } from './bytes';
import { prefetch } from './prefetch';
import { Table, Vec } from './vec';

const MULTIPLIER: u64 = 0x9e3779b97f4a7c15;
const ONES_THEN_ZEROS = memory.data<i64>([-1, -1, 0, 0]);
const MIN_SLOTS: u32 = 64;
const ID_MASK: u32 = ID_LIMIT - 1;
const REHASHED_AT_ONCE: u32 = 256;
const HASHES = memory.data(256 * 4, 4);
/** Below this many strings, a dictionary stays in the processor's cache. */
const MIN_STRINGS_TO_PREFETCH: u32 = 1 << 14;

/** One string for `internAll`. It is not empty. */
@unmanaged
export class Lookup {
  from: usize;
  length: u32;
  hash: u32;
  /** The answer. */
  id: u32;
}

/**
 * Gives each distinct byte string a dense id, in order of arrival. Id 0 is the empty string.
 * The strings lie end to end, so a substring search over all of them is one SIMD scan.
 */
export class Dictionary {
  readonly bytes: Vec<u8> = new Vec<u8>();
  /** String `id` is `bytes[offsets[id]..offsets[id + 1]]`. */
  readonly offsets: Vec<u32> = new Vec<u32>();
  /**
   * Open addressing, at most half full. A slot is eight bits of the hash over an id; 0 is free.
   * A snapshot leaves them out, so they are empty until a string is looked up.
   */
  private readonly slots: Vec<u32> = new Vec<u32>();

  constructor() {
    this.clear();
  }

  /** With `slotCount`, a power of two, it need not grow again and again to a size that is known. */
  clear(slotCount: u32 = 0): void {
    this.bytes.length = 0;
    this.offsets.reset(2);
    this.slots.reset(slotCount);
  }

  /** Room for this many more strings, in address space only. */
  reserve(count: u32, bytes: u32): void {
    this.bytes.reserve(bytes);
    this.offsets.reserve(count);
    this.slots.reserve(count * 2);
  }

  @inline get count(): u32 {
    return this.offsets.length - 1;
  }

  @inline startOf(id: u32): usize {
    return this.bytes.start + this.offsets.get(id);
  }

  @inline endOf(id: u32): usize {
    return this.startOf(id + 1);
  }

  @inline lengthOf(id: u32): u32 {
    return this.offsets.get(id + 1) - this.offsets.get(id);
  }

  compare(a: u32, b: u32): i32 {
    return compareBytes(this.startOf(a), this.lengthOf(a), this.startOf(b), this.lengthOf(b));
  }

  /** Builds the slots if they are missing, and returns whether they were. */
  @inline prepare(): bool {
    if (this.slots.length > 0) return false;
    this.rehash();
    return true;
  }

  /** The string's id, or `NONE`. */
  find(from: usize, to: usize): u32 {
    if (from === to) return 0;
    this.prepare();
    const slot = load<u32>(this.probe(from, <u32>(to - from), Dictionary.hash(from, to)));
    return slot === 0 ? NONE : slot & ID_MASK;
  }

  /** The string must not lie in this dictionary's own bytes, which may move. */
  intern(from: usize, to: usize): u32 {
    if (from === to) return 0;
    this.prepare();
    return this.internHashed(from, <u32>(to - from), Dictionary.hash(from, to));
  }

  /** Interns a few hundred strings, in their order. One takes three dependent loads, and here each wave is taken together. */
  internAll(lookups: Table<Lookup>): void {
    this.prepare();
    if (this.count >= MIN_STRINGS_TO_PREFETCH) this.prefetchAll(lookups);
    for (let i: u32 = 0, count = lookups.length; i < count; i++) {
      const lookup = lookups.at(i);
      lookup.id = this.internHashed(lookup.from, lookup.length, lookup.hash);
    }
  }

  /** Of the string in each hash's first slot, or in the second if the first has another tag: nearly always the wanted one. */
  private prefetchAll(lookups: Table<Lookup>): void {
    const first = lookups.start;
    const end = first + lookups.byteLength;
    const slots = this.slots.start;
    const offsets = this.offsets.start;
    const bytes = this.bytes.start;
    const mask = this.slots.length - 1;
    for (let at = first; at < end; at += offsetof<Lookup>()) {
      const lookup = changetype<Lookup>(at);
      lookup.id = load<u32>(slots + (lookup.hash & mask) * 4);
    }
    for (let at = first; at < end; at += offsetof<Lookup>()) {
      const lookup = changetype<Lookup>(at);
      const isOther = <u32>((lookup.id ^ lookup.hash) >= ID_LIMIT);
      lookup.id = load<u32>(offsets + (load<u32>(slots + ((lookup.hash + isOther) & mask) * 4) & ID_MASK) * 4);
    }
    for (let at = first; at < end; at += offsetof<Lookup>()) prefetch(bytes + changetype<Lookup>(at).id);
  }

  @inline private internHashed(from: usize, length: u32, hash: u32): u32 {
    const place = this.probe(from, length, hash);
    const slot = load<u32>(place);
    return slot !== 0 ? slot & ID_MASK : this.insert(from, length, hash, place);
  }

  /** Appends, in order, the ids of the strings that hold the needle, with ASCII letters in any case. */
  collectContaining(needle: usize, length: u32, ids: Vec<u32>): void {
    const end = this.bytes.end;
    let id: u32 = 0;
    let at = findAnyCase(this.bytes.start, end, needle, length);
    while (at < end) {
      id = this.idAt(at, id);
      const isInside = at + length <= this.endOf(id);
      if (isInside) ids.push(id);
      at = findAnyCase(this.endOf(id), end, needle, length);
    }
  }

  /** Drops each string whose entry in `used` is zero, and overwrites the other entries with the new ids. */
  retain(used: Vec<u32>): void {
    let kept: u32 = 1;
    let size: u32 = 0;
    let start: u32 = 0;
    used.set(0, 0);
    for (let id: u32 = 1, count = this.count; id < count; id++) {
      const end = this.offsets.get(id + 1);
      if (used.get(id) !== 0) {
        this.bytes.move(size, start, end - start);
        size += end - start;
        used.set(id, kept++);
        this.offsets.set(kept, size);
      }
      start = end;
    }
    this.bytes.length = size;
    this.offsets.length = kept + 1;
    this.slots.length = 0;
  }

  @inline static hash(from: usize, to: usize): u32 {
    let state: u64 = 0;
    let at = from;
    for (; at + 16 < to; at += 16) state = Dictionary.mix(state ^ load<u64>(at), load<u64>(at, 8));
    return Dictionary.hashPadded(Dictionary.padded(at, <u32>(to - at)), state);
  }

  /** Up to 16 bytes with zeros after them, with no branch on their length. */
  @inline static padded(from: usize, length: u32): v128 {
    return v128.and(v128.load(from), v128.load(ONES_THEN_ZEROS + 16 - length));
  }

  @inline static hashPadded(bytes: v128, state: u64 = 0): u32 {
    return <u32>Dictionary.mix(state ^ i64x2.extract_lane(bytes, 0), i64x2.extract_lane(bytes, 1));
  }

  @inline private static mix(low: u64, high: u64): u64 {
    const product = (low ^ (low >> 32) ^ rotl<u64>(high * MULTIPLIER, 29)) * MULTIPLIER;
    return product ^ (product >> 32);
  }

  /** The address of the slot that holds the string, or of the free one where it belongs. */
  @inline private probe(from: usize, length: u32, hash: u32): usize {
    const mask = this.slots.length - 1;
    const tag = hash & ~ID_MASK;
    let index = hash & mask;
    for (let slot = this.slots.get(index); slot !== 0; slot = this.slots.get(index)) {
      const id = slot ^ tag;
      if (id < ID_LIMIT && this.lengthOf(id) === length && commonLength(this.startOf(id), from, length) === length)
        break;
      index = (index + 1) & mask;
    }
    return this.slots.address(index);
  }

  private insert(from: usize, length: u32, hash: u32, place: usize): u32 {
    const id = this.count;
    if (id === ID_LIMIT) unreachable();
    this.bytes.append(from, from + length);
    this.offsets.push(this.bytes.length);
    store<u32>(place, (hash & ~ID_MASK) | id);
    if (id * 2 > this.slots.length) this.rehash();
    return id;
  }

  private rehash(): void {
    this.slots.reset(max(MIN_SLOTS, 1 << (32 - clz(this.count * 2))));
    for (let id: u32 = 1; id < this.count; id += REHASHED_AT_ONCE)
      this.enter(id, min(id + REHASHED_AT_ONCE, this.count));
  }

  private enter(first: u32, end: u32): void {
    const slots = this.slots.start;
    const mask = this.slots.length - 1;
    const hashes = HASHES - first * 4;
    for (let id = first; id < end; id++) store<u32>(hashes + id * 4, Dictionary.hash(this.startOf(id), this.endOf(id)));
    for (let id = first; id < end; id++) prefetch(slots + (load<u32>(hashes + id * 4) & mask) * 4);
    for (let id = first; id < end; id++) {
      const hash = load<u32>(hashes + id * 4);
      let index = hash & mask;
      while (load<u32>(slots + index * 4) !== 0) index = (index + 1) & mask;
      store<u32>(slots + index * 4, (hash & ~ID_MASK) | id);
    }
  }

  /** The string that holds the byte at `at`, which is `low` or a later one. Gallops, since matches come in order. */
  private idAt(at: usize, low: u32): u32 {
    let step: u32 = 1;
    while (low + step < this.count && this.startOf(low + step) <= at) {
      low += step;
      step <<= 1;
    }
    for (; step > 0; step >>= 1) if (low + step < this.count && this.startOf(low + step) <= at) low += step;
    return low;
  }
}
