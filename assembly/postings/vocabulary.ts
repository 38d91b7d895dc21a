// Finds the terms that a query word may stand for. Results are live terms in byte order, whatever their ids.

import { NONE, TermId } from '../ids';
import { SPELLING_SEPARATOR } from '../layout';
import { byteAt, Char, compareBytes, findAnyCase, findByte, sameBytes } from '../memory/bytes';
import { prefetch } from '../memory/prefetch';
import { Vec } from '../memory/vec';
import { terms } from '../store/tables';
import { editDistance, toCodePoints } from '../text/edit-distance';
import { tokenize } from '../text/tokenizer';
import { isLive, termRecords } from './postings';
import { sortByBytes, sortSome, startSorting } from './term-sort';

/** Every term, in byte order, as of the last commit. */
export const sortedTerms = new Vec<u32>();

const newTerms = new Vec<u32>();

const TERMS_IN_A_STEP: u32 = 1 << 13;

/** While new terms are merged in: how many of the old ones have not moved. */
let unmovedCount: u32 = 0;

/** Call `sortNewTerms` after this until it returns true, and then `mergeNewTerms` likewise. */
export function findNewTerms(): void {
  unmovedCount = sortedTerms.length;
  newTerms.setLength(terms.count - unmovedCount);
  for (let i: u32 = 0; i < newTerms.length; i++) newTerms.set(i, unmovedCount + i);
  sortedTerms.setLength(terms.count);
  startSorting(newTerms);
}

export function sortNewTerms(): bool {
  return sortSome(newTerms);
}

/** Merges some of them in from the back. Returns whether none is left. */
export function mergeNewTerms(): bool {
  for (let work: u32 = 0; newTerms.length > 0 && unmovedCount > 0; work++) {
    if (work === TERMS_IN_A_STEP) return false;
    const term = newTerms.get(--newTerms.length);
    const place = lowerBound(terms.startOf(term), terms.lengthOf(term), unmovedCount);
    if (place < unmovedCount) sortedTerms.move(place + newTerms.length + 1, place, unmovedCount - place);
    sortedTerms.set(place + newTerms.length, term);
    unmovedCount = place;
  }
  memory.copy(sortedTerms.start, newTerms.start, newTerms.byteLength);
  newTerms.release();
  return true;
}

/** `newIds` is zero for a dropped term. */
export function renumberVocabulary(newIds: Vec<u32>): void {
  let kept: u32 = 1;
  for (let i: u32 = 1; i < sortedTerms.length; i++) {
    const term = newIds.get(sortedTerms.get(i));
    if (term !== 0) sortedTerms.set(kept++, term);
  }
  sortedTerms.length = kept;
}

/** How many of the first `count` sorted terms come before these bytes. */
function lowerBound(bytes: usize, length: u32, count: u32): u32 {
  let low: u32 = 0;
  for (let high = count; low < high; ) {
    const middle = (low + high) >> 1;
    const term = sortedTerms.get(middle);
    if (compareBytes(terms.startOf(term), terms.lengthOf(term), bytes, length) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}

function foldedEnd(term: TermId): usize {
  return findByte(terms.startOf(term), terms.endOf(term), SPELLING_SEPARATOR);
}

/** Not a break, a whole name or another term of a `Namespace`, and in some live section. */
function isWord(term: TermId): bool {
  return term !== 0 && byteAt(terms.startOf(term)) > <u32>Char.Space && isLive(term);
}

const PREFETCHED_TERMS: u32 = 8;

function prefetchTerms(first: u32): void {
  for (let i = first; i < min(first + PREFETCHED_TERMS, sortedTerms.length); i++) {
    prefetch(terms.startOf(sortedTerms.get(i)));
    prefetch(changetype<usize>(termRecords.at(sortedTerms.get(i))));
  }
}

/** Terms that start with the bytes and whose folded word has at most `maxExtraBytes` more. With 0, its spellings. */
export function collectByPrefix(prefix: usize, length: u32, maxExtraBytes: u32, out: Vec<u32>): void {
  const first = lowerBound(prefix, length, sortedTerms.length);
  for (let i = first; i < sortedTerms.length; i++) {
    if ((i - first) % PREFETCHED_TERMS === 0) prefetchTerms(i);
    const term = sortedTerms.get(i);
    const start = terms.startOf(term);
    if (terms.lengthOf(term) < length || !sameBytes(start, prefix, length)) break;
    if (foldedEnd(term) - start - length <= maxExtraBytes) {
      if (isLive(term)) out.push(term);
    } else if (maxExtraBytes === 0) break;
  }
}

export function collectByInfix(infix: usize, length: u32, out: Vec<u32>): void {
  newTerms.length = 0;
  terms.collectContaining(infix, length, newTerms);
  for (let i: u32 = 0; i < newTerms.length; i++) {
    const term = newTerms.get(i);
    const end = foldedEnd(term);
    if (isWord(term) && findAnyCase(terms.startOf(term), end, infix, length) < end) out.push(term);
  }
  sortByBytes(out);
}

const wanted = new Vec<u32>();
const candidate = new Vec<u32>();

/** The terms at the smallest edit distance from the word, if that is at most `limit`. */
export function collectNearest(word: usize, length: u32, limit: u32, out: Vec<u32>): void {
  toCodePoints(word, word + length, wanted);
  const maxByteDifference = limit * (wanted.length === length ? 1 : 3);
  for (let term: TermId = 1; term < terms.count; term++) {
    if (terms.lengthOf(term) + maxByteDifference < length) continue;
    const start = terms.startOf(term);
    const end = foldedEnd(term);
    if (end - start > length + maxByteDifference || !isWord(term)) continue;
    toCodePoints(start, end, candidate);
    const distance = editDistance(wanted, candidate, limit);
    if (distance > limit) continue;
    if (distance < limit) out.length = 0;
    limit = distance;
    out.push(term);
  }
  sortByBytes(out);
}

/** The term that these bytes are, or `NONE`. It needs no hash table, which a snapshot leaves out. */
export function findSorted(from: usize, to: usize): TermId {
  const length = <u32>(to - from);
  const place = lowerBound(from, length, sortedTerms.length);
  if (place === sortedTerms.length) return NONE;
  const term = sortedTerms.get(place);
  return terms.lengthOf(term) === length && sameBytes(terms.startOf(term), from, length) ? term : NONE;
}

class FindingSink {
  out: Vec<u32> = changetype<Vec<u32>>(0);

  word(term: usize, termEnd: usize, _from: usize, _to: usize, isPart: bool): void {
    if (!isPart) this.out.push(findSorted(term, termEnd));
  }
}

const findingSink = new FindingSink();

/** For each word of the text its very term, or `NONE`. */
export function findWords(from: usize, to: usize, out: Vec<u32>): void {
  out.length = 0;
  findingSink.out = out;
  tokenize(from, to, findingSink);
}
