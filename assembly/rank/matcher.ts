// Finds the sections that one clause matches, and how often: it fills `matching` and the accumulators' frequencies.
// Frequencies are integers, so they do not depend on the order of terms or postings.

import { TermId } from '../ids';
import { ALL_FIELDS, Field, FULL_WEIGHT, MAX_WEAK_OCCURRENCES, MIN_STRONG_WEIGHT } from '../layout';
import { prefetch } from '../memory/prefetch';
import { Vec } from '../memory/vec';
import { appendDelta, frozen, Posting, termRecords } from '../postings/postings';
import { sections, Token, tokens } from '../store/tables';
import { Accumulator, accumulators, MAX_FREQUENCY, matching, prepareAccumulators } from './accumulators';
import { phraseFrequency } from './phrase';
import { Clause, clauses, Form, fields, forms, Word, words } from './query';

/** The postings that `openPostings` chose. */
let postingsStart: usize = 0;
let postingsEnd: usize = 0;
const gathered = new Vec<u32>();

/** Nearly always the term's frozen run, where it lies. */
function openPostings(term: TermId, countsAllFields: bool): void {
  const record = termRecords.at(term);
  postingsStart = frozen.address(record.firstPosting);
  postingsEnd = frozen.address(record.postingEnd);
  if (record.deltaHead === 0 && countsAllFields) return;
  gathered.length = 0;
  gathered.append(postingsStart, postingsEnd);
  appendDelta(term, gathered);
  if (!countsAllFields) recountInFields(term);
  postingsStart = gathered.start;
  postingsEnd = gathered.end;
}

function recountInFields(term: TermId): void {
  const countsBody = (fields & (1 << Field.Body)) !== 0;
  let kept: u32 = 0;
  for (let i: u32 = 0; i < gathered.length; i++) {
    const posting = gathered.get(i);
    gathered.set(kept, posting);
    kept += <u32>countsBody | <u32>!Posting.isBodyOnly(posting);
  }
  gathered.length = kept;
  kept = 0;
  for (let i: u32 = 0; i < gathered.length; i++) {
    if (!countsBody && i % PREFETCHED_SECTIONS === 0) prefetchSectionEnds(i);
    const posting = Posting.isBodyOnly(gathered.get(i)) ? gathered.get(i) : recount(gathered.get(i), term, countsBody);
    if (Posting.frequency(posting) > 0) gathered.set(kept++, posting);
  }
  gathered.length = kept;
}

const PREFETCHED_SECTIONS: u32 = 64;

function prefetchSectionEnds(first: u32): void {
  for (let i = first, end = min(first + PREFETCHED_SECTIONS, gathered.length); i < end; i++) {
    const section = sections.at(Posting.section(gathered.get(i)));
    prefetch(tokens.address(section.firstToken));
    prefetch(tokens.address(section.tokenEnd - 1));
  }
}

/** A section's body is one run of tokens. Without it, only those before and after need a look. */
function recount(original: u32, term: TermId, countsBody: bool): u32 {
  const section = sections.at(Posting.section(original));
  let posting = Posting.section(original) << 8;
  let front = section.firstToken;
  for (; front < section.tokenEnd && (countsBody || !Token.isBodyWord(tokens.get(front))); front++) {
    posting = countToken(posting, tokens.get(front), term);
  }
  for (let back = section.tokenEnd; back > front && !Token.isBodyWord(tokens.get(back - 1)); back--) {
    posting = countToken(posting, tokens.get(back - 1), term);
  }
  return posting;
}

function countToken(posting: u32, token: u32, term: TermId): u32 {
  const counts = Token.term(token) === term && (fields & (1 << Token.field(token))) !== 0;
  return counts ? Posting.withToken(posting, token) : posting;
}

// In the next two loops a section is always written to the list and kept only when new: that branch cannot be predicted.

function addStrongForm(weight: u32): void {
  const table = accumulators.start;
  let listEnd = matching.end;
  for (let at = postingsStart, end = postingsEnd; at < end; at += 4) {
    const posting = load<u32>(at);
    const accumulator = Accumulator.at(table, Posting.section(posting));
    const before = <u32>accumulator.frequency;
    accumulator.frequency = <u16>min(before + Posting.frequency(posting) * weight, MAX_FREQUENCY);
    store<u32>(listEnd, Posting.section(posting));
    listEnd += (<usize>(before === 0)) << 2;
  }
  matching.endAt(listEnd);
}

function addWeakForm(weight: u32): void {
  const table = accumulators.start;
  let listEnd = matching.end;
  for (let at = postingsStart, end = postingsEnd; at < end; at += 4) {
    const posting = load<u32>(at);
    const accumulator = Accumulator.at(table, Posting.section(posting));
    const before = <u32>accumulator.frequency;
    accumulator.frequency = <u16>max(before, min<u32>(Posting.frequency(posting), MAX_WEAK_OCCURRENCES) * weight);
    store<u32>(listEnd, Posting.section(posting));
    listEnd += (<usize>(before === 0)) << 2;
  }
  matching.endAt(listEnd);
}

/** Returns the section frequency: that of the strong forms, if they match anything. */
function matchWord(word: Word): u32 {
  let strongCount: u32 = 0;
  for (let i = word.firstForm; i < word.formEnd; i++) {
    const weight = Form.weight(forms.get(i));
    openPostings(Form.term(forms.get(i)), fields === ALL_FIELDS);
    if (weight < <u32>MIN_STRONG_WEIGHT) addWeakForm(weight);
    else {
      addStrongForm(weight);
      strongCount = matching.length;
    }
  }
  return strongCount > 0 ? strongCount : matching.length;
}

/** Lists the sections that have the first word. In each, `frequency` becomes the number of leading words that it has. */
function findPhraseCandidates(clause: Clause): void {
  for (let seen: u32 = 0; seen < clause.wordEnd - clause.firstWord; seen++) {
    const word = words.at(clause.firstWord + seen);
    for (let i = word.firstForm; i < word.formEnd; i++) {
      openPostings(Form.term(forms.get(i)), true);
      for (let at = postingsStart; at < postingsEnd; at += 4) {
        const id = Posting.section(load<u32>(at));
        if (accumulators.at(id).frequency !== seen) continue;
        accumulators.at(id).frequency++;
        if (seen === 0) matching.push(id);
      }
    }
  }
}

function matchPhrase(clause: Clause): u32 {
  findPhraseCandidates(clause);
  let kept: u32 = 0;
  for (let i: u32 = 0; i < matching.length; i++) {
    const id = matching.get(i);
    const section = sections.at(id);
    const hasEveryWord = accumulators.at(id).frequency === clause.wordEnd - clause.firstWord;
    const count = hasEveryWord
      ? phraseFrequency(clause, tokens.address(section.firstToken), tokens.address(section.tokenEnd))
      : 0;
    accumulators.at(id).frequency = <u16>min(count * FULL_WEIGHT, MAX_FREQUENCY);
    if (count > 0) matching.set(kept++, id);
  }
  matching.length = kept;
  return kept;
}

/** Returns the clause's section frequency. The caller sets the frequencies back to zero. */
export function matchClause(clause: Clause): u32 {
  matching.length = 0;
  return clause.isPhrase ? matchPhrase(clause) : matchWord(words.at(clause.firstWord));
}

/** The section frequency of the query's first clause. */
export function countSections(): u32 {
  prepareAccumulators();
  const sectionCount = matchClause(clauses.at(0));
  for (let i: u32 = 0; i < matching.length; i++) accumulators.at(matching.get(i)).frequency = 0;
  return sectionCount;
}
