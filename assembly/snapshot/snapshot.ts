// The index is these regions and nothing else, and they hold no addresses. The body of a snapshot is their pages, the
// directory, and the directory's checksum. Its length follows from those of the regions, which the host keeps.

import { checksum } from '../memory/checksum';
import { Table, Vec } from '../memory/vec';
import { delta, postingPages, termRecords } from '../postings/postings';
import { sortedTerms } from '../postings/vocabulary';
import {
  atoms,
  factPages,
  files,
  linkPages,
  longAtomPages,
  longAtoms,
  sections,
  terms,
  tokenPages,
  totalsTable,
} from '../store/tables';
import { directory, PageEntry, Pages, readChecked, readUnchecked } from './pages';
import { Column } from './record-codec';

const amount = Column.ofAmounts();
const risingAmount = Column.ofAmounts(1);

/** These are read when the snapshot is opened, since nearly any answer would touch all their pages. */
const readAtOnce: Pages[] = [
  new Pages(totalsTable),
  new Pages(files),
  // A section begins where the one before it ends.
  new Pages(sections, [
    Column.ofAmounts(6),
    Column.ofAmounts(5),
    risingAmount,
    amount,
    Column.ofAmounts(5),
    risingAmount,
  ]),
  new Pages(terms.bytes),
  new Pages(terms.offsets, [risingAmount]),
  new Pages(sortedTerms, [amount]),
  new Pages(termRecords, [amount, risingAmount, amount, amount]),
  new Pages(delta),
  new Pages(atoms.bytes),
  new Pages(atoms.offsets, [risingAmount]),
  new Pages(longAtoms.offsets, [risingAmount]),
];

export const stored = readAtOnce.concat([factPages, linkPages, longAtomPages, postingPages, tokenPages]);

/** Each takes a few milliseconds. */
const PAGES_IN_A_STEP: u32 = 32;

const written = new Table<PageEntry>();
let nextRegion = 0;
let nextPage: u32 = 0;
let writtenBytes: u32 = 0;

/** With this seed, the directory's checksum vouches for the lengths too. */
function checksumOfLengths(): u64 {
  let sum: u64 = 0;
  for (let i = 0; i < stored.length; i++) sum = checksum(sum + stored[i].region.length, 0, 0);
  return sum;
}

/** Call `writeSome` after this until it returns false. Meanwhile the index must not change. */
export function beginWriting(): void {
  while (readSome(true));
  written.length = nextRegion = nextPage = writtenBytes = 0;
}

/** Fills `out` with the next bytes of the body, and returns whether more are to come. */
export function writeSome(out: Vec<u8>): bool {
  out.length = 0;
  for (let work: u32 = 0; work < PAGES_IN_A_STEP && nextRegion < stored.length; work++) {
    if (nextPage < stored[nextRegion].count) writePage(stored[nextRegion], nextPage++, out);
    else {
      nextRegion++;
      nextPage = 0;
    }
  }
  if (nextRegion < stored.length) return true;
  const directoryEnd = written.start + written.byteLength;
  out.append(written.start, directoryEnd);
  out.setLength(out.length + 8);
  store<u64>(out.end - 8, checksum(checksumOfLengths(), written.start, directoryEnd));
  return false;
}

function writePage(pages: Pages, page: u32, out: Vec<u8>): void {
  const start = out.length;
  pages.append(page, out);
  const entry = written.add();
  entry.checksum = checksum(0, out.address(start), out.end);
  entry.offset = writtenBytes;
  entry.length = out.length - start;
  writtenBytes += entry.length;
}

/** The regions must have their lengths. Call `readSome` after this until it returns false, before the index is used. */
export function openSnapshot(bodyBytes: u32): void {
  let pageCount: u32 = 0;
  for (let i = 0; i < stored.length; i++) {
    stored[i].open(pageCount);
    pageCount += stored[i].count;
  }
  directory.setLength(pageCount);
  const expected = readUnchecked(bodyBytes - 8);
  readChecked(
    directory.start,
    bodyBytes - 8 - directory.byteLength,
    directory.byteLength,
    checksumOfLengths(),
    expected,
  );
}

/** Reads some missing pages, and returns whether more may be missing. Without `wantsAll`, only those that cannot wait. */
export function readSome(wantsAll: bool): bool {
  let work: u32 = 0;
  for (let i = 0, count = wantsAll ? stored.length : readAtOnce.length; i < count; i++) {
    while (stored[i].readNext()) if (++work === PAGES_IN_A_STEP) return true;
  }
  return false;
}
