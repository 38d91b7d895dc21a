// Matches strings against every file's facts. Each distinct string is tested once, as an atom, and an inverted list
// leads from the atoms that pass to their files. The list outlives a few edits: it is ignored for the files that have
// changed since it was built, and their facts are read directly.

import { AtomId, FileId } from '../ids';
import { Fact } from '../layout';
import { Vec } from '../memory/vec';
import { atoms, factPages, facts, files, isLongFact, linkPages, links } from './tables';

const KIND_BITS: u32 = 5;
/** With more changed files than this, building the list again is cheaper than reading them on every call. */
const MAX_CHANGED_FILES: u32 = 256;

/** Atom `a` is used by `uses[useStarts[a]..useStarts[a + 1]]`. A use packs a file and a kind of fact. */
const useStarts = new Vec<u32>();
const uses = new Vec<u32>();
let isStale = true;

const changedFiles = new Vec<u32>();
/** By file. */
const isChanged = new Vec<u8>();
/** The uses of the changed files, each as an atom followed by its use. */
const recentUses = new Vec<u32>();
const isMarked = new Vec<u8>();

enum Pass {
  Count,
  Fill,
  Recent,
}

/** Call this when atoms are renumbered. */
export function invalidateUses(): void {
  isStale = true;
}

export function invalidateUsesOf(file: FileId): void {
  if (isStale) return;
  isChanged.resize(files.length);
  if (isChanged.get(file) === 0) changedFiles.push(file);
  isChanged.set(file, 1);
  isStale = changedFiles.length > MAX_CHANGED_FILES;
}

function prepareUses(): void {
  factPages.needAll();
  linkPages.needAll();
  if (isStale) buildUses();
  isChanged.resize(files.length);
  // Atoms that are newer than the list get an empty run in it.
  while (useStarts.length <= atoms.count) useStarts.push(uses.length);
  recentUses.length = 0;
  for (let i: u32 = 0; i < changedFiles.length; i++) visitUses(changedFiles.get(i), Pass.Recent);
}

/** A counting sort: the first pass sizes each atom's run, and the second fills it from its end. */
function buildUses(): void {
  useStarts.reset(atoms.count + 1);
  for (let file: FileId = 0; file < files.length; file++) visitUses(file, Pass.Count);
  uses.setLength(useStarts.accumulate());
  for (let file: FileId = 0; file < files.length; file++) visitUses(file, Pass.Fill);
  changedFiles.length = isChanged.length = 0;
  isStale = false;
}

function visitUses(file: FileId, pass: Pass): void {
  const record = files.at(file);
  for (let id = record.firstFact; id < record.factEnd; id++) {
    const fact = facts.at(id);
    if (!isLongFact(fact.kind)) visitUse(fact.atom, file, fact.kind, pass);
  }
  for (let id = record.firstLink; id < record.linkEnd; id++) {
    visitUse(links.at(id).target, file, Fact.LinkText, pass);
    visitUse(links.at(id).shown, file, Fact.LinkText, pass);
  }
}

function visitUse(atom: AtomId, file: FileId, kind: Fact, pass: Pass): void {
  if (atom === 0) return;
  const use = (file << KIND_BITS) | kind;
  if (pass === Pass.Recent) {
    recentUses.push(atom);
    recentUses.push(use);
    return;
  }
  useStarts.set(atom, useStarts.get(atom) + (pass === Pass.Fill ? -1 : 1));
  if (pass === Pass.Fill) uses.set(useStarts.get(atom), use);
}

function kindBitOf(use: u32): u32 {
  return 1 << (use & ((1 << KIND_BITS) - 1));
}

/** The bit of a listed use's kind, or 0 if its file has changed since. */
function currentKindBitOf(use: u32): u32 {
  return isChanged.get(use >> KIND_BITS) === 0 ? kindBitOf(use) : 0;
}

/** The distinct atoms of live facts of these kinds. */
export function collectAtoms(kinds: u32, out: Vec<u32>): void {
  prepareUses();
  isMarked.reset(atoms.count);
  for (let i: u32 = 0; i < recentUses.length; i += 2) {
    if (kindBitOf(recentUses.get(i + 1)) & kinds) isMarked.set(recentUses.get(i), 1);
  }
  out.length = 0;
  for (let atom: AtomId = 1; atom < atoms.count; atom++) {
    let at = useStarts.get(atom);
    const end = useStarts.get(atom + 1);
    while (at !== end && (currentKindBitOf(uses.get(at)) & kinds) === 0) at++;
    if (at !== end || isMarked.get(atom) !== 0) out.push(atom);
  }
}

const listed = new Vec<u32>();

/** Turns a list of atoms into a mask for each file: the kinds, among `kinds`, under which it has one of them. */
export function matchAtoms(kinds: u32, list: Vec<u32>): void {
  prepareUses();
  listed.length = 0;
  listed.append(list.start, list.end);
  list.reset(files.length);
  isMarked.reset(atoms.count);
  for (let i: u32 = 0; i < listed.length; i++) {
    const atom = listed.get(i);
    isMarked.set(atom, 1);
    for (let at = useStarts.get(atom), end = useStarts.get(atom + 1); at < end; at++) {
      const file = uses.get(at) >> KIND_BITS;
      list.set(file, list.get(file) | (currentKindBitOf(uses.get(at)) & kinds));
    }
  }
  for (let i: u32 = 0; i < recentUses.length; i += 2) {
    const use = recentUses.get(i + 1);
    if (isMarked.get(recentUses.get(i)) === 0) continue;
    list.set(use >> KIND_BITS, list.get(use >> KIND_BITS) | (kindBitOf(use) & kinds));
  }
}
