/** Readable and writable bytes past every region's capacity, so that wide loads and stores need no tail loop. */
const SLACK_BYTES: usize = 48;
const MAX_BYTES: u64 = (1 << 30) - 1024;

/** A growable run of equal-sized items. Growing moves it: keep no address across a call that may grow it. */
export class Region {
  start: usize = heap.alloc(SLACK_BYTES);
  length: u32 = 0;
  capacity: u32 = 0;
  readonly itemBytes: u32;

  constructor(itemBytes: u32) {
    this.itemBytes = itemBytes;
  }

  get byteLength(): u32 {
    return this.length * this.itemBytes;
  }

  /** Makes room for `extra` more items. Room that is never written costs address space only. */
  @inline reserve(extra: u32): void {
    if (extra > this.capacity - this.length) this.grow(<u64>this.length + extra);
  }

  /** Sets the length. New items hold whatever was there. */
  setLength(length: u32): void {
    if (length > this.capacity) this.grow(length);
    this.length = length;
  }

  /** Sets the length. New items are zero. */
  resize(length: u32): void {
    const oldBytes = this.byteLength;
    this.setLength(length);
    if (this.byteLength > oldBytes) memory.fill(this.start + oldBytes, 0, this.byteLength - oldBytes);
  }

  /** Becomes `length` items of zero. */
  reset(length: u32): void {
    this.length = 0;
    this.resize(length);
  }

  /** Becomes empty, and lets other regions have its memory. */
  release(): void {
    heap.free(this.start);
    this.start = heap.alloc(SLACK_BYTES);
    this.length = this.capacity = 0;
  }

  move(to: u32, from: u32, count: u32): void {
    memory.copy(this.start + to * this.itemBytes, this.start + from * this.itemBytes, count * this.itemBytes);
  }

  private grow(needed: u64): void {
    const capacity = min(needed + (needed >> 1) + 16, MAX_BYTES / this.itemBytes);
    if (capacity < needed) unreachable();
    // Not realloc: that would copy, and so make resident, the capacity that was never used.
    const start = heap.alloc(<usize>capacity * this.itemBytes + SLACK_BYTES);
    memory.copy(start, this.start, this.byteLength);
    heap.free(this.start);
    this.start = start;
    this.capacity = <u32>capacity;
  }
}

/** A region of numbers. */
export class Vec<T> extends Region {
  constructor() {
    super(sizeof<T>());
  }

  @inline get end(): usize {
    return this.address(this.length);
  }

  @inline address(index: u32): usize {
    return this.start + index * sizeof<T>();
  }

  @inline get(index: u32): T {
    return load<T>(this.address(index));
  }

  @inline set(index: u32, value: T): void {
    store<T>(this.address(index), value);
  }

  @inline push(value: T): void {
    this.reserve(1);
    this.set(this.length++, value);
  }

  /** For a loop that has written past the end through an address of its own. */
  @inline endAt(address: usize): void {
    this.length = <u32>((address - this.start) / sizeof<T>());
  }

  /** The items must not be this region's own. It may overwrite 32 bytes past its new end. */
  append(from: usize, to: usize): void {
    const count = <u32>((to - from) / sizeof<T>());
    this.reserve(count);
    // `memory.copy` calls out of the module, which costs more than most strings are long.
    if (to - from > 32) memory.copy(this.end, from, to - from);
    else {
      v128.store(this.end, v128.load(from));
      v128.store(this.end, v128.load(from, 16), 16);
    }
    this.length += count;
  }

  /** Turns counts into running totals, and returns the last. */
  accumulate(): T {
    let total = <T>0;
    for (let i: u32 = 0; i < this.length; i++) {
      total += this.get(i);
      this.set(i, total);
    }
    return total;
  }

  /** Becomes `length` items with every bit set: `NONE`, for ids. */
  resetToNone(length: u32): void {
    this.setLength(length);
    memory.fill(this.start, 0xff, this.byteLength);
  }
}

/** A region of records. `T` is an unmanaged class, which names a layout and is never allocated. */
export class Table<T> extends Region {
  constructor() {
    super(offsetof<T>());
  }

  @inline at(index: u32): T {
    return changetype<T>(this.start + index * offsetof<T>());
  }

  /** The caller sets every field. */
  @inline add(): T {
    this.reserve(1);
    return this.at(this.length++);
  }
}
