// Which files may hold a piece of a word. Each answer is a mask by file.

import { NONE, TermId } from '../ids';
import { Namespace, SPELLING_SEPARATOR } from '../layout';
import { byteAt, findByte } from '../memory/bytes';
import { Vec } from '../memory/vec';
import { files, sections, terms } from '../store/tables';
import { MAX_WORD_BYTES } from '../text/tokenizer';
import { openPostings, Posting, postingsEnd, postingsStart } from './postings';

const found = new Vec<u32>();

export function markFilesWithInfix(infix: usize, length: u32, mask: Vec<u32>): void {
  mask.reset(files.length);
  found.length = 0;
  terms.collectContaining(infix, length, found);
  for (let i: u32 = 0; i < found.length; i++) markFilesOf(found.get(i), mask);
}

/** The files that are marked so, and those with a word of which only the beginning was kept. */
export function markPartlyIndexedFiles(mask: Vec<u32>): void {
  mask.reset(files.length);
  for (let term: TermId = 1; term < terms.count; term++) {
    const start = terms.startOf(term);
    if (byteAt(start) === Namespace.Unindexed) markFilesOf(term, mask);
    if (terms.lengthOf(term) < MAX_WORD_BYTES || byteAt(start) === Namespace.WholeName) continue;
    if (findByte(start, terms.endOf(term), SPELLING_SEPARATOR) - start >= MAX_WORD_BYTES) markFilesOf(term, mask);
  }
}

function markFilesOf(term: TermId, mask: Vec<u32>): void {
  openPostings(term);
  for (let at = postingsStart, end = postingsEnd; at < end; at += 4) {
    const file = sections.at(Posting.section(load<u32>(at))).file;
    if (file !== NONE) mask.set(file, 1);
  }
}
