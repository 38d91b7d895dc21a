// Matches strings against every file's facts. Each distinct string is tested once, as an atom.

import { Fact } from '../layout';
import { Vec } from '../memory/vec';
import { atoms, FactRecord, facts, files, links } from './tables';

const LINK_TEXT: u32 = 1 << Fact.LinkText;

/** A byte for each atom. */
const marks = new Vec<u8>();

/** The distinct atoms of live facts of these kinds. */
export function collectAtoms(kinds: u32, out: Vec<u32>): void {
  marks.reset(atoms.count);
  for (let file: u32 = 0; file < files.length; file++) {
    const record = files.at(file);
    for (let id = record.firstFact; id < record.factEnd; id++) {
      const fact = facts.at(id);
      if (kinds & (1 << fact.kind)) marks.set(fact.atom, 1);
    }
    for (let id = record.firstLink; (kinds & LINK_TEXT) !== 0 && id < record.linkEnd; id++) {
      marks.set(links.at(id).target, 1);
      marks.set(links.at(id).shown, 1);
    }
  }
  out.length = 0;
  for (let atom: u32 = 1; atom < marks.length; atom++) if (marks.get(atom) !== 0) out.push(atom);
}

/** Turns a list of atoms into a mask for each file: the kinds, among `kinds`, under which it has one of them. */
export function matchAtoms(kinds: u32, list: Vec<u32>): void {
  const hasAtoms = list.length > 0;
  marks.reset(atoms.count);
  for (let i: u32 = 0; i < list.length; i++) marks.set(list.get(i), 1);
  list.reset(files.length);
  // In locals, because the compiler reads a table's fields again for every row.
  const marked = marks.start;
  const lastAtom = marks.length - 1;
  for (let file: u32 = 0; hasAtoms && file < files.length; file++) {
    const record = files.at(file);
    let found: u32 = 0;
    const end = changetype<usize>(facts.at(record.factEnd));
    for (let at = changetype<usize>(facts.at(record.firstFact)); at < end; at += offsetof<FactRecord>()) {
      const fact = changetype<FactRecord>(at);
      // A long atom's id may lie past the marks. Such a kind is never asked for, so any mark will do.
      found |= (<u32>load<u8>(marked + min(fact.atom, lastAtom))) << fact.kind;
    }
    for (let id = record.firstLink, linkEnd = kinds & LINK_TEXT ? record.linkEnd : 0; id < linkEnd; id++) {
      const link = links.at(id);
      found |= (<u32>(load<u8>(marked + link.target) | load<u8>(marked + link.shown))) << Fact.LinkText;
    }
    list.set(file, found & kinds);
  }
}
