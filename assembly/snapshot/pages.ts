// A snapshot holds each region as pages, and a directory with the place and the checksum of each. A page is read when it
// is first needed, and checked before a byte of it is used.

import { checksum } from '../memory/checksum';
import { Region, Table, Vec } from '../memory/vec';
import { MAX_COLUMN_BYTES, MAX_VALUES } from './column-codec';
import { Column, packRecords, unpackRecords } from './record-codec';

/** The host fills the memory from the snapshot's body, as far as it can. */
declare function readSnapshot(at: usize, offset: u32, length: u32): void;
/** The host throws, so this never returns. */
declare function refuseSnapshot(): void;

const PLAIN_PAGE_BYTES: u32 = 64 * 1024;

@unmanaged
export class PageEntry {
  checksum: u64;
  offset: u32;
  length: u32;
}

/** Of the snapshot that is being read. An entry's length becomes 0 once its page is in memory. */
export const directory = new Table<PageEntry>();
const packed = new Vec<u8>();

/** Reads the directory's checksum, which is the only thing that no checksum covers. */
export function readUnchecked(offset: u32): u64 {
  readSnapshot(packed.start, offset, 8);
  return load<u64>(packed.start);
}

export function readChecked(at: usize, offset: u32, length: u32, seed: u64, expected: u64): void {
  readSnapshot(at, offset, length);
  if (checksum(seed, at, at + length) !== expected) refuseSnapshot();
}

/** The pages of one region. Without `columns` they are its bytes as they are. */
export class Pages {
  private firstPage: u32 = 0;
  /** Items past these were added since the snapshot was opened. */
  private storedLength: u32 = 0;
  private missingCount: u32 = 0;
  /** No page before this one is missing. */
  private nextMissing: u32 = 0;
  private readonly itemsInPage: u32;

  constructor(
    readonly region: Region,
    private readonly columns: Column[] = [],
  ) {
    this.itemsInPage = columns.length > 0 ? MAX_VALUES : PLAIN_PAGE_BYTES / region.itemBytes;
  }

  get count(): u32 {
    return (this.region.length + this.itemsInPage - 1) / this.itemsInPage;
  }

  /** Whoever reads or overwrites these items of a region that is read on demand calls this first. It moves nothing. */
  @inline need(from: u32, to: u32): void {
    if (this.missingCount > 0) this.readRange(from, to);
  }

  needAll(): void {
    this.need(0, this.storedLength);
  }

  /** The region has its length, and no content yet. */
  open(firstPage: u32): void {
    this.firstPage = firstPage;
    this.storedLength = this.region.length;
    this.missingCount = this.count;
    this.nextMissing = 0;
    packed.reserve(this.maxPackedBytes);
  }

  /** Returns false if no page was missing. */
  readNext(): bool {
    if (this.missingCount === 0) return false;
    while (!this.read(this.nextMissing++));
    return true;
  }

  append(page: u32, out: Vec<u8>): void {
    const first = page * this.itemsInPage;
    const count = min(this.itemsInPage, this.region.length - first);
    const items = this.region.start + first * this.region.itemBytes;
    out.reserve(this.maxPackedBytes);
    if (this.columns.length === 0) out.append(items, items + count * this.region.itemBytes);
    else out.endAt(packRecords(items, count, this.columns, out.end));
  }

  private get maxPackedBytes(): u32 {
    return this.columns.length * 2 * MAX_COLUMN_BYTES;
  }

  private readRange(from: u32, to: u32): void {
    const end = min(to, this.storedLength);
    for (let page = from / this.itemsInPage; from < end && page * this.itemsInPage < end; page++) this.read(page);
  }

  /** Returns whether it was missing. */
  private read(page: u32): bool {
    const entry = directory.at(this.firstPage + page);
    if (entry.length === 0) return false;
    const first = page * this.itemsInPage;
    const items = this.region.start + first * this.region.itemBytes;
    const isPacked = this.columns.length > 0;
    readChecked(isPacked ? packed.start : items, entry.offset, entry.length, 0, entry.checksum);
    if (isPacked) unpackRecords(packed.start, min(this.itemsInPage, this.storedLength - first), this.columns, items);
    entry.length = 0;
    this.missingCount--;
    return true;
  }
}
