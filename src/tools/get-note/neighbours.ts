import type { FileId } from '../../core/records.js';
import type { FileRef } from '../../vault/file-lookup.js';
import { likenessTo } from '../../vault/query/related.js';
import { type FileMask, filesOf, Scope } from '../../vault/scope.js';
import type { Call } from '../call/call.js';
import type { Mention } from './fit.js';
import { unlinkedMentions } from './mentions.js';

const RELATED_NOTES = 5;

export async function neighboursOf(
  note: FileRef,
  call: Call,
  hints: string[],
): Promise<{ related: string[]; mentions: Mention[] }> {
  const { vault, file } = note;
  const others = new Scope(vault, '', vault.top).notes.slice();
  others[file] = 0;
  const related = nearestNotes(note, others).map((other) => vault.displayPathOf(other));
  if (related.length === 0) hints.push('No other note shares words or links with this one.');
  return { related, mentions: await unlinkedMentions(note, others, call, hints) };
}

/** Words and links weigh the same: each gives its nearest note one point. */
function nearestNotes(note: FileRef, others: FileMask): FileId[] {
  const { vault, file } = note;
  const candidates = filesOf(others);
  const scores = new Float64Array(others.length);
  for (const measure of [likenessTo(vault, file, others), sharedLinks(note, others.length)]) {
    const best = candidates.reduce((most, other) => Math.max(most, measure[other] ?? 0), 0);
    if (best > 0) for (const other of candidates) scores[other] = (scores[other] ?? 0) + (measure[other] ?? 0) / best;
  }
  const pathOf = (other: FileId) => vault.catalog.pathOf(other);
  return candidates
    .filter((other) => scores[other])
    .sort((a, b) => (scores[b] ?? 0) - (scores[a] ?? 0) || (pathOf(a) < pathOf(b) ? -1 : 1))
    .slice(0, RELATED_NOTES);
}

/** Whole numbers, so that a sum does not depend on the order of its terms. */
const DIRECT_LINK = 1000;

/** By file: a link with the note itself, and each neighbour that the two share. A hub that all share says little. */
function sharedLinks({ vault, file }: FileRef, fileCount: number): Uint32Array {
  const graph = vault.graphAround(file);
  const { reader } = vault.core;
  const neighbours = (of: FileId): Set<FileId> => {
    const found = new Set(graph.backlinksOf(of));
    for (let link = reader.firstLink(of); link < reader.linkEnd(of); link++) found.add(graph.targetOf(link) ?? of);
    found.delete(of);
    return found;
  };
  const scores = new Uint32Array(fileCount);
  for (const neighbour of neighbours(file)) {
    scores[neighbour] = (scores[neighbour] ?? 0) + DIRECT_LINK;
    const sharers = neighbours(neighbour);
    const weight = Math.round(DIRECT_LINK / Math.log2(2 + sharers.size));
    for (const sharer of sharers) scores[sharer] = (scores[sharer] ?? 0) + weight;
  }
  return scores;
}
