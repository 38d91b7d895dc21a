// For each term, the sections that hold it. Most postings are frozen, in one flat array ordered by term;
// those of files put since then hang in a chain for each term. Postings of removed sections stay until compaction.

import { NONE, SectionId, TermId } from '../ids';
import { Field, MAX_TERM_FREQUENCY } from '../layout';
import { Region, Table, Vec } from '../memory/vec';
import { sections, Token, terms, tokens, totals } from '../store/tables';

const MAX_FREQUENCY: u32 = MAX_TERM_FREQUENCY;
const OUTSIDE_BODY: u32 = 128;

/** A section, over one bit that says the term also stands outside the body, over its weighted frequency. */
export class Posting {
  @inline static section(posting: u32): SectionId {
    return posting >> 8;
  }

  @inline static frequency(posting: u32): u32 {
    return posting & MAX_FREQUENCY;
  }

  @inline static isBodyOnly(posting: u32): bool {
    return (posting & OUTSIDE_BODY) === 0;
  }

  @inline static withToken(posting: u32, token: u32): u32 {
    const frequency = min(Posting.frequency(posting) + Token.weight(token), MAX_FREQUENCY);
    return (posting & ~MAX_FREQUENCY) | frequency | (<u32>(Token.field(token) !== Field.Body) * OUTSIDE_BODY);
  }
}

@unmanaged
export class TermRecord {
  /** Its run of the frozen postings. */
  firstPosting: u32;
  postingEnd: u32;
  /** One more than the index of its newest delta entry; 0 for none. */
  deltaHead: u32;
  /** How many live sections hold it. */
  sectionCount: u32;
}

@unmanaged
export class DeltaEntry {
  posting: u32;
  /** Like `deltaHead`. */
  next: u32;
}

export const termRecords = new Table<TermRecord>();
export const frozen = new Vec<u32>();
export const delta = new Table<DeltaEntry>();
export const postingRegions: Region[] = [termRecords, frozen, delta];

/** For each term, the visit in which it was last seen: a way to meet each term of a section once. */
const lastVisit = new Vec<u32>();
let visit: u32 = 0;

export function isLive(term: TermId): bool {
  return termRecords.at(term).sectionCount > 0;
}

/** Adds `change` to the section count of each distinct term of the section. */
function countTerms(id: SectionId, change: i32): void {
  const section = sections.at(id);
  const thisVisit = ++visit;
  for (let at = tokens.address(section.firstToken), end = tokens.address(section.tokenEnd); at < end; at += 4) {
    const term = Token.term(load<u32>(at));
    termRecords.at(term).sectionCount += lastVisit.get(term) !== thisVisit ? change : 0;
    lastVisit.set(term, thisVisit);
  }
}

/** Keeps section counts exact, so that scores never depend on what was once in the index. */
export function forgetSection(id: SectionId): void {
  if (id >= totals.postedSections) return;
  lastVisit.resize(terms.count);
  countTerms(id, -1);
}

/** Inverts the whole token stream with a counting sort. There must be no removed sections. */
export function freezePostings(): void {
  termRecords.reset(terms.count);
  lastVisit.resize(terms.count);
  for (let id: SectionId = 0; id < sections.length; id++) countTerms(id, 1);
  let count: u32 = 0;
  for (let term: TermId = 0; term < termRecords.length; term++) {
    const record = termRecords.at(term);
    record.firstPosting = record.postingEnd = count;
    count += record.sectionCount;
  }
  frozen.length = 0;
  frozen.setLength(count);
  for (let id: SectionId = 0; id < sections.length; id++) freezeSection(id);
  delta.length = 0;
  totals.frozenSections = totals.postedSections = sections.length;
}

function freezeSection(id: SectionId): void {
  const section = sections.at(id);
  const thisVisit = ++visit;
  for (let at = tokens.address(section.firstToken), end = tokens.address(section.tokenEnd); at < end; at += 4) {
    const token = load<u32>(at);
    const term = Token.term(token);
    const record = termRecords.at(term);
    if (lastVisit.get(term) !== thisVisit) {
      lastVisit.set(term, thisVisit);
      frozen.set(record.postingEnd++, Posting.withToken(id << 8, token));
    } else {
      const last = record.postingEnd - 1;
      frozen.set(last, Posting.withToken(frozen.get(last), token));
    }
  }
}

export function postNewSections(): void {
  termRecords.resize(terms.count);
  for (let id = totals.postedSections; id < sections.length; id++) if (sections.at(id).file !== NONE) chainSection(id);
  totals.postedSections = sections.length;
}

function chainSection(id: SectionId): void {
  const section = sections.at(id);
  const olderEntries = delta.length;
  for (let index = section.firstToken; index < section.tokenEnd; index++) {
    const token = tokens.get(index);
    const record = termRecords.at(Token.term(token));
    if (record.deltaHead <= olderEntries) {
      const added = delta.add();
      added.posting = id << 8;
      added.next = record.deltaHead;
      record.deltaHead = delta.length;
      record.sectionCount++;
    }
    const entry = delta.at(record.deltaHead - 1);
    entry.posting = Posting.withToken(entry.posting, token);
  }
}

/** Calls `visitor.posting(posting)` for each of the term's postings, in no particular order. */
export function forEachPosting<Visitor>(term: TermId, visitor: Visitor): void {
  const record = termRecords.at(term);
  for (let at = frozen.address(record.firstPosting), end = frozen.address(record.postingEnd); at < end; at += 4) {
    visitor.posting(load<u32>(at));
  }
  for (let next = record.deltaHead; next !== 0; next = delta.at(next - 1).next)
    visitor.posting(delta.at(next - 1).posting);
}
