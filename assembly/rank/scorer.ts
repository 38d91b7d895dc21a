// Scores every section that the query matches, a clause at a time. Nothing is pruned, because answers give exact totals.
// Frequencies are integers and clauses are added in order, so a score does not depend on ids or on the index's history.

import { FileId, NONE, SectionId, TermId } from '../ids';
import { ALL_FIELDS, Field, FULL_WEIGHT, MAX_WEAK_OCCURRENCES, MIN_STRONG_WEIGHT, Role } from '../layout';
import { Table, Vec } from '../memory/vec';
import { forEachPosting, Posting } from '../postings/postings';
import { sections, Token, tokens } from '../store/tables';
import { Bm25, halfSaturation, inverseFrequency, K1 } from './bm25';
import { Hit } from './hit';
import { phraseFrequency } from './phrase';
import { Clause, clauses, Form, fields, forms, Word, words } from './query';

/** All that the loops need of a section, in a quarter of a cache line. Between queries the last three are zero. */
@unmanaged
class Accumulator {
  /** `NONE` for a removed section. */
  file: FileId;
  half: f32;
  score: f32;
  /** Of the current clause, in sixteenths. */
  frequency: u16;
  /** The flags below, over the number of required clauses that matched. */
  state: u16;
}

const TOUCHED: u32 = 1 << 15;
const MATCHED: u32 = 1 << 14;
const EXCLUDED: u32 = 1 << 13;
const MAX_FREQUENCY: u32 = 0xffff;
/** A name match is worth this many times all that BM25 can give, which is more than reordering can add. */
const NAME_MARGIN: f32 = 5;

const accumulators = new Table<Accumulator>();
/** The sections that the current clause matches, and those that any clause did. Each has room for all, plus one. */
const matching = new Vec<u32>();
const touched = new Vec<u32>();
let isStale = true;

export function invalidateScorer(): void {
  isStale = true;
}

function prepare(): void {
  accumulators.reset(sections.length);
  for (let id: SectionId = 0; id < sections.length; id++) {
    accumulators.at(id).file = sections.at(id).file;
    accumulators.at(id).half = halfSaturation(sections.at(id).wordCount);
  }
  matching.length = touched.length = 0;
  matching.reserve(sections.length + 1);
  touched.reserve(sections.length + 1);
  isStale = false;
}

/** Adds one form's postings to the current clause. */
class FormCounter {
  term: TermId = 0;
  weight: u32 = 0;

  @inline posting(posting: u32): void {
    const id = Posting.section(posting);
    const occurrences = fields === ALL_FIELDS ? Posting.frequency(posting) : occurrencesInFields(posting, this.term);
    const accumulator = accumulators.at(id);
    const before = <u32>accumulator.frequency;
    const after =
      this.weight >= <u32>MIN_STRONG_WEIGHT
        ? min(before + occurrences * this.weight, MAX_FREQUENCY)
        : max(before, min(occurrences, MAX_WEAK_OCCURRENCES) * this.weight);
    // Written always and kept only when new, since that branch cannot be predicted.
    const isLive = accumulator.file !== NONE;
    accumulator.frequency = <u16>(isLive ? after : 0);
    matching.set(matching.length, id);
    matching.length += <u32>(before === 0) & <u32>(after !== 0) & <u32>isLive;
  }
}

function occurrencesInFields(posting: u32, term: TermId): u32 {
  if (Posting.isBodyOnly(posting)) return fields & (1 << Field.Body) ? Posting.frequency(posting) : 0;
  const section = sections.at(Posting.section(posting));
  let occurrences: u32 = 0;
  for (let index = section.firstToken; index < section.tokenEnd; index++) {
    const token = tokens.get(index);
    if (Token.term(token) === term && (fields & (1 << Token.field(token))) !== 0) occurrences += Token.weight(token);
  }
  return occurrences;
}

/** Finds the sections that have every word of a phrase. Until then, `frequency` counts the words seen. */
class PhraseFilter {
  wordsSeen: u32 = 0;

  @inline posting(posting: u32): void {
    const accumulator = accumulators.at(Posting.section(posting));
    if (accumulator.frequency !== this.wordsSeen || accumulator.file === NONE) return;
    accumulator.frequency++;
    if (this.wordsSeen === 0) matching.push(Posting.section(posting));
  }
}

const formCounter = new FormCounter();
const phraseFilter = new PhraseFilter();

/** Returns the section frequency: that of the strong forms, if they match anything. */
function matchWord(word: Word): u32 {
  let strongCount: u32 = 0;
  for (let i = word.firstForm; i < word.formEnd; i++) {
    formCounter.term = Form.term(forms.get(i));
    formCounter.weight = Form.weight(forms.get(i));
    forEachPosting(formCounter.term, formCounter);
    if (formCounter.weight >= <u32>MIN_STRONG_WEIGHT) strongCount = matching.length;
  }
  return strongCount > 0 ? strongCount : matching.length;
}

function matchPhrase(clause: Clause): u32 {
  const wordCount = clause.wordEnd - clause.firstWord;
  for (let seen: u32 = 0; seen < wordCount; seen++) {
    const word = words.at(clause.firstWord + seen);
    phraseFilter.wordsSeen = seen;
    for (let i = word.firstForm; i < word.formEnd; i++) forEachPosting(Form.term(forms.get(i)), phraseFilter);
  }
  let kept: u32 = 0;
  for (let i: u32 = 0; i < matching.length; i++) {
    const id = matching.get(i);
    const section = sections.at(id);
    const hasEveryWord = accumulators.at(id).frequency === wordCount;
    const count = hasEveryWord
      ? phraseFrequency(clause, tokens.address(section.firstToken), tokens.address(section.tokenEnd))
      : 0;
    accumulators.at(id).frequency = <u16>min(count * FULL_WEIGHT, MAX_FREQUENCY);
    if (count > 0) matching.set(kept++, id);
  }
  matching.length = kept;
  return kept;
}

function matchClause(clause: Clause): u32 {
  if (isStale) prepare();
  matching.length = 0;
  return clause.isPhrase ? matchPhrase(clause) : matchWord(words.at(clause.firstWord));
}

/** Turns the current clause's frequencies into score and state. */
function settle(clause: Clause): void {
  const role = clause.role;
  const flags = TOUCHED | (role === Role.Excluded ? EXCLUDED : role === Role.Bonus || role === Role.Name ? 0 : MATCHED);
  const required = <u32>(role === Role.Required);
  const importance = clause.importance;
  let touchedCount = touched.length;
  for (let at = matching.start, end = matching.end; at < end; at += 4) {
    const id = load<u32>(at);
    const accumulator = accumulators.at(id);
    const frequency = <f32>accumulator.frequency * (1 / <f32>FULL_WEIGHT);
    accumulator.score += importance * (role === Role.Name ? frequency : Bm25.saturate(frequency, accumulator.half));
    accumulator.frequency = 0;
    touched.set(touchedCount, id);
    touchedCount += <u32>(accumulator.state === 0);
    accumulator.state = <u16>((accumulator.state | flags) + required);
  }
  touched.length = touchedCount;
}

/** How many sections the query's first clause matches. */
export function countSections(): u32 {
  matchClause(clauses.at(0));
  for (let i: u32 = 0; i < matching.length; i++) accumulators.at(matching.get(i)).frequency = 0;
  return matching.length;
}

/** Fills `hits`, in no order, with the matching sections of files whose entry in `filter` is not zero. */
export function scoreSections(filter: Vec<u32>, hits: Table<Hit>): void {
  let requiredCount: u32 = 0;
  let ceiling: f32 = 0;
  for (let i: u32 = 0; i < clauses.length; i++) {
    const clause = clauses.at(i);
    const sectionCount = matchClause(clause);
    // A name clause comes last, and lifts its files above anything that the clauses before it can reach.
    if (clause.role === Role.Name) clause.importance = ceiling * NAME_MARGIN;
    else clause.importance = clause.isSought && sectionCount > 0 ? clause.weight * inverseFrequency(sectionCount) : 0;
    ceiling += clause.importance * (K1 + 1);
    requiredCount += <u32>(clause.role === Role.Required);
    settle(clause);
  }

  const wantedState = TOUCHED | MATCHED | requiredCount;
  hits.setLength(touched.length + 1);
  let hitCount: u32 = 0;
  for (let at = touched.start, end = touched.end; at < end; at += 4) {
    const accumulator = accumulators.at(load<u32>(at));
    const hit = hits.at(hitCount);
    hit.section = load<u32>(at);
    hit.file = accumulator.file;
    hit.score = accumulator.score;
    hitCount += <u32>(accumulator.state === wantedState) & <u32>(filter.get(accumulator.file) !== 0);
    accumulator.score = 0;
    accumulator.state = 0;
  }
  hits.length = hitCount;
  touched.length = 0;
}
