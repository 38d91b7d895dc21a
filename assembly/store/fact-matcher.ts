// Matches strings against every file's facts. Each distinct string is tested once, as an atom, and an inverted list
// leads from the atoms that pass to their files.

import { AtomId, FileId } from '../ids';
import { Fact } from '../layout';
import { Vec } from '../memory/vec';
import { atoms, facts, files, links } from './tables';

const KIND_BITS: u32 = 5;

/** Atom `a` is used by `uses[useStarts[a]..useStarts[a + 1]]`. A use is a file over a kind of fact. */
const useStarts = new Vec<u32>();
const uses = new Vec<u32>();
const listed = new Vec<u32>();
let isStale = true;

export function invalidateUses(): void {
  isStale = true;
}

/** A counting sort: the first pass sizes each atom's run, the second fills it from its end. */
function prepareUses(): void {
  if (!isStale) return;
  useStarts.reset(atoms.count + 1);
  for (let file: FileId = 0; file < files.length; file++) visitUses(file, false);
  uses.setLength(useStarts.accumulate());
  for (let file: FileId = 0; file < files.length; file++) visitUses(file, true);
  isStale = false;
}

function visitUses(file: FileId, fills: bool): void {
  const record = files.at(file);
  for (let id = record.firstFact; id < record.factEnd; id++) {
    const fact = facts.at(id);
    if (fact.kind < Fact.Frontmatter) visitUse(fact.atom, file, fact.kind, fills);
  }
  for (let id = record.firstLink; id < record.linkEnd; id++) {
    visitUse(links.at(id).target, file, Fact.LinkText, fills);
    visitUse(links.at(id).shown, file, Fact.LinkText, fills);
  }
}

function visitUse(atom: AtomId, file: FileId, kind: Fact, fills: bool): void {
  if (atom === 0) return;
  useStarts.set(atom, useStarts.get(atom) + (fills ? -1 : 1));
  if (fills) uses.set(useStarts.get(atom), (file << KIND_BITS) | kind);
}

function kindBitOf(use: u32): u32 {
  return 1 << (use & ((1 << KIND_BITS) - 1));
}

/** The distinct atoms of live facts of these kinds. */
export function collectAtoms(kinds: u32, out: Vec<u32>): void {
  prepareUses();
  out.length = 0;
  for (let atom: AtomId = 1; atom < atoms.count; atom++) {
    let at = useStarts.get(atom);
    const end = useStarts.get(atom + 1);
    while (at !== end && (kindBitOf(uses.get(at)) & kinds) === 0) at++;
    if (at !== end) out.push(atom);
  }
}

/** Turns a list of atoms into a mask for each file: the kinds, among `kinds`, under which it has one of them. */
export function matchAtoms(kinds: u32, list: Vec<u32>): void {
  prepareUses();
  listed.length = 0;
  listed.append(list.start, list.end);
  list.reset(files.length);
  for (let i: u32 = 0; i < listed.length; i++) {
    for (let at = useStarts.get(listed.get(i)), end = useStarts.get(listed.get(i) + 1); at < end; at++) {
      const file = uses.get(at) >> KIND_BITS;
      list.set(file, list.get(file) | (kindBitOf(uses.get(at)) & kinds));
    }
  }
}
