// Which links to a note the reranker reads.

import { FileId, NONE } from '../ids';
import { LinkFlag } from '../layout';
import { checksum } from '../memory/checksum';
import { Vec } from '../memory/vec';
import { atoms, files, linkPages, links } from '../store/tables';

/** Of a note with more incoming links that have a context, about so many are read. */
const SAMPLED_LINKS: u32 = 30;

/** By atom: 1 for the name key of a link that has a context. */
const isLinkedName = new Vec<u8>();
/** Whether such a link may also go by a title, an alias or an id. */
let hasPageLinks = false;

/** Prepares `mayBeLinked`, until the next commit. */
export function findLinkedNames(): void {
  linkPages.needAll();
  isLinkedName.reset(atoms.count);
  hasPageLinks = false;
  for (let id: u32 = 0; id < links.length; id++) {
    const link = links.at(id);
    if (link.context === 0) continue;
    isLinkedName.set(link.nameKey, 1);
    if ((link.flags & (LinkFlag.Page | LinkFlag.Dendron)) !== 0) hasPageLinks = true;
  }
}

/** False only if no line describes the file. A search that finds only such files need not resolve any link. */
export function mayBeLinked(file: FileId): bool {
  return hasPageLinks || isLinkedName.get(files.at(file).nameKey) !== 0;
}

/** By file. */
const linkCounts = new Vec<u32>();
const ends = new Vec<u32>();
/** Three numbers for each link of the sample: target, source, link. */
const sample = new Vec<u32>();

/**
 * `table` holds each link's target, and becomes the incoming links of each file: first, for each file and one more, the
 * place in the table where its links start; then a source and a link for each.
 */
export function invertTargets(table: Vec<u32>): void {
  linkPages.needAll();
  linkCounts.reset(files.length);
  for (let file: FileId = 0; file < files.length; file++) countLinksOf(file, table);
  sample.length = 0;
  ends.reset(files.length + 1);
  for (let file: FileId = 0; file < files.length; file++) sampleLinksOf(file, table);
  ends.set(0, ends.get(0) + ends.length);
  table.setLength(ends.accumulate());
  for (let i: u32 = 0; i < sample.length; i += 3) {
    const place = ends.get(sample.get(i)) - 2;
    ends.set(sample.get(i), place);
    table.set(place, sample.get(i + 1));
    table.set(place + 1, sample.get(i + 2));
  }
  memory.copy(table.start, ends.start, ends.byteLength);
  sample.release();
}

function describes(link: u32, source: FileId, target: FileId): bool {
  return target !== NONE && target !== source && links.at(link).context !== 0;
}

function countLinksOf(source: FileId, targets: Vec<u32>): void {
  for (let id = files.at(source).firstLink; id < files.at(source).linkEnd; id++) {
    const target = targets.get(id);
    if (describes(id, source, target)) linkCounts.set(target, linkCounts.get(target) + 1);
  }
}

/** The sample goes by a link's path and place, and not by ids, which depend on the index's history. */
function drawOf(source: FileId, link: u32): u32 {
  const file = files.at(source);
  const seed = checksum(0, atoms.startOf(file.path), atoms.endOf(file.path));
  return <u32>(((seed + link - file.firstLink) * 0x9e3779b97f4a7c15) >> 32);
}

function sampleLinksOf(source: FileId, targets: Vec<u32>): void {
  const file = files.at(source);
  for (let id = file.firstLink; id < file.linkEnd; id++) {
    const target = targets.get(id);
    if (!describes(id, source, target)) continue;
    const count = linkCounts.get(target);
    if (count > SAMPLED_LINKS && drawOf(source, id) % count >= SAMPLED_LINKS) continue;
    ends.set(target, ends.get(target) + 2);
    sample.push(target);
    sample.push(source);
    sample.push(id);
  }
}
