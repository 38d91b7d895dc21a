// The index is these regions and nothing else, and they hold no addresses. So a snapshot is their bytes.

import { checksum } from '../memory/checksum';
import { Region } from '../memory/vec';
import { postingRegions } from '../postings/postings';
import { sortedTerms } from '../postings/vocabulary';
import { atoms, facts, files, links, longAtoms, sections, terms, tokens, totalsTable } from './tables';

const tables: Region[] = [totalsTable, files, facts, links, sections, tokens, sortedTerms];

export const storedRegions = tables
  .concat(terms.regions)
  .concat(atoms.regions)
  .concat(longAtoms.regions)
  .concat(postingRegions);

/** The engine swaps in optimised code between calls, never during one, so long loops are cut into slices. */
const SLICE_BYTES: usize = 64 * 1024;

export function checksumOfRegions(): u64 {
  let sum: u64 = 0;
  for (let i = 0; i < storedRegions.length; i++) {
    const region = storedRegions[i];
    const end = region.start + region.byteLength;
    sum = checksum(sum + region.length, 0, 0);
    for (let at = region.start; at < end; at += SLICE_BYTES) sum = checksum(sum, at, min(at + SLICE_BYTES, end));
  }
  return sum;
}
