import { NONE } from '../ids';
import { Fact } from '../layout';
import { Region, Vec } from '../memory/vec';
import { freezePostings, postNewSections } from '../postings/postings';
import { renumberVocabulary, sortedTerms, sortNewTerms } from '../postings/vocabulary';
import { invalidateUses } from './fact-matcher';
import {
  ATOMS_IN_LINK,
  atoms,
  FileRecord,
  facts,
  files,
  links,
  longAtoms,
  sections,
  Token,
  terms,
  tokens,
  totals,
} from './tables';
import { WordBatch } from './word-batch';

/** Garbage and the delta may grow to this fraction of the index. It bounds memory and spreads the cost of compaction. */
const SLACK_DIVISOR: u32 = 8;

let haveLinksChanged = false;

/** Call this when a link may lead elsewhere than before, or has another id. */
export function noteLinksChanged(): void {
  haveLinksChanged = true;
}

/** Whether `noteLinksChanged` was called since this last was. */
export function takeLinksChanged(): bool {
  const answer = haveLinksChanged;
  haveLinksChanged = false;
  return answer;
}

/** Makes every file that was put or removed visible to searches. */
export function commit(): void {
  WordBatch.flush();
  const frozenTokens = totals.frozenSections === 0 ? 0 : sections.at(totals.frozenSections - 1).tokenEnd;
  const slack = totals.garbage + tokens.length - frozenTokens;
  if (slack > (tokens.length + facts.length + links.length) / SLACK_DIVISOR) compact();
  else {
    postNewSections();
    sortNewTerms();
  }
}

/** Commits, and drops every trace of replaced and removed files. */
export function compact(): void {
  WordBatch.flush();
  sortNewTerms();
  if (totals.garbage > 0) {
    compactSections();
    compactRuns(facts, offsetof<FileRecord>('firstFact'));
    compactRuns(links, offsetof<FileRecord>('firstLink'));
    dropUnusedTerms();
    dropUnusedAtoms();
    totals.garbage = 0;
    invalidateUses();
    noteLinksChanged();
  }
  freezePostings(sortedTerms);
}

const newIds = new Vec<u32>();
const newLongIds = new Vec<u32>();

function compactSections(): void {
  let tokenCount: u32 = 0;
  for (let id: u32 = 0; id < sections.length; id++) {
    const section = sections.at(id);
    if (section.file === NONE) continue;
    const count = section.tokenEnd - section.firstToken;
    tokens.move(tokenCount, section.firstToken, count);
    section.firstToken = tokenCount;
    tokenCount += count;
    section.tokenEnd = tokenCount;
  }
  tokens.length = tokenCount;
  compactRuns(sections, offsetof<FileRecord>('firstSection'));
}

/** A file's share of a table. `FileRecord` holds three of these. */
@unmanaged
class Run {
  first: u32;
  end: u32;
}

function runOf(file: u32, runOffset: usize): Run {
  return changetype<Run>(changetype<usize>(files.at(file)) + runOffset);
}

/** Slides the live runs of a table down over the abandoned ones, in their present order. */
function compactRuns(table: Region, runOffset: usize): void {
  const ownerOfRow = newIds;
  ownerOfRow.resetToNone(table.length);
  for (let file: u32 = 0; file < files.length; file++) {
    const run = runOf(file, runOffset);
    if (run.end > run.first) ownerOfRow.set(run.first, file);
    else run.first = run.end = 0;
  }
  let kept: u32 = 0;
  for (let row: u32 = 0; row < table.length; row++) {
    if (ownerOfRow.get(row) === NONE) continue;
    const run = runOf(ownerOfRow.get(row), runOffset);
    const count = run.end - run.first;
    table.move(kept, row, count);
    run.first = kept;
    kept += count;
    run.end = kept;
  }
  table.length = kept;
}

function dropUnusedTerms(): void {
  newIds.reset(terms.count);
  for (let at = tokens.start, end = tokens.end; at < end; at += 4) newIds.set(Token.term(load<u32>(at)), 1);
  terms.retain(newIds);
  for (let at = tokens.start, end = tokens.end; at < end; at += 4) {
    const token = load<u32>(at);
    store<u32>(at, token - Token.term(token) + newIds.get(Token.term(token)));
  }
  renumberVocabulary(newIds);
  WordBatch.forgetRecent();
}

function dropUnusedAtoms(): void {
  newIds.reset(atoms.count);
  newLongIds.reset(longAtoms.count);
  forEachAtom((place: usize, ids: Vec<u32>): void => ids.set(load<u32>(place), 1));
  atoms.retain(newIds);
  longAtoms.retain(newLongIds);
  forEachAtom((place: usize, ids: Vec<u32>): void => store<u32>(place, ids.get(load<u32>(place))));
}

/** Visits every place that holds an atom, with the id map of that atom's dictionary. */
function forEachAtom(visit: (place: usize, ids: Vec<u32>) => void): void {
  for (let id: u32 = 0; id < files.length; id++) {
    const record = changetype<usize>(files.at(id));
    visit(record + offsetof<FileRecord>('path'), newIds);
    visit(record + offsetof<FileRecord>('pathKey'), newIds);
    visit(record + offsetof<FileRecord>('nameKey'), newIds);
  }
  for (let id: u32 = 0; id < facts.length; id++) {
    const fact = facts.at(id);
    visit(changetype<usize>(fact), fact.kind >= Fact.Frontmatter ? newLongIds : newIds);
  }
  for (let id: u32 = 0; id < links.length; id++) {
    for (let column: u32 = 0; column < ATOMS_IN_LINK; column++)
      visit(changetype<usize>(links.at(id)) + column * 4, newIds);
  }
}
