// A Thompson NFA over code points, as the host compiled it, and the sets that each character belongs to.

import { Char } from '../memory/bytes';
import { Table, Vec } from '../memory/vec';
import { CODE_PAGE_BITS, LINE_BREAK_SET, NfaOp } from './layout';

@unmanaged
class Node {
  op: NfaOp;
  set: u32;
  next: u32;
  argument: u32;
}

export const LINE_BREAK_MASK: u64 = (<u64>1) << LINE_BREAK_SET;
const PAGE_SIZE: u32 = 1 << CODE_PAGE_BITS;
const PAGE_COUNT: u32 = 0x110000 >> CODE_PAGE_BITS;

const nodes = new Table<Node>();
let startNode: u32 = 0;
/** The sets that some assertion asks about. Nothing else of the previous character matters. */
export let assertedSets: u64 = 0;

const masks = new Vec<u64>();
/** By page: 1 more than the index of its first mask, or 0 while the host has not sent it. */
const pageStarts = new Vec<u32>();

export function loadNfa(words: Vec<u32>, start: u32): void {
  nodes.setLength(words.byteLength / offsetof<Node>());
  memory.copy(nodes.start, words.start, words.byteLength);
  startNode = start;
  assertedSets = 0;
  for (let id: u32 = 0; id < nodes.length; id++) {
    if (nodes.at(id).op === NfaOp.Assert) assertedSets |= (<u64>1) << nodes.at(id).set;
  }
  masks.length = 0;
  pageStarts.reset(PAGE_COUNT);
}

/** Each range is three numbers: a character set, and the start and end within the page of code points that the set holds. */
export function loadMasks(page: u32, ranges: Vec<u32>): void {
  const first = masks.length;
  pageStarts.set(page, first + 1);
  masks.resize(first + PAGE_SIZE);
  for (let i: u32 = 0; i < ranges.length; i += 3) {
    const bit = (<u64>1) << ranges.get(i);
    for (let at = first + ranges.get(i + 1), end = first + ranges.get(i + 2); at < end; at++)
      masks.set(at, masks.get(at) | bit);
  }
  if (page === 0) masks.set(first + Char.LineFeed, LINE_BREAK_MASK);
}

/** The address of the code point's mask, or 0 if its page is missing. */
export function maskAddress(codePoint: u32): usize {
  const start = pageStarts.get(codePoint >> CODE_PAGE_BITS);
  return start === 0 ? 0 : masks.address(start - 1 + (codePoint & (PAGE_SIZE - 1)));
}

const pending = new Vec<u32>();
const isVisited = new Vec<bool>();
const isReached = new Vec<bool>();

export function nodeCount(): u32 {
  return nodes.length;
}

/**
 * Moves the threads in `from..to`, and one that starts here, over a character with the mask `after`. Appends the nodes that
 * they reach to `out`, in order. Returns true instead if one of them matches before that character.
 */
export function advance(from: usize, to: usize, before: u64, after: u64, out: Vec<u32>): bool {
  isVisited.reset(nodes.length);
  isReached.reset(nodes.length);
  pending.length = 0;
  pending.append(from, to);
  pending.push(startNode);
  while (pending.length > 0) {
    const id = pending.get(--pending.length);
    if (isVisited.get(id)) continue;
    isVisited.set(id, true);
    const node = nodes.at(id);
    if (node.op === NfaOp.Match) return true;
    const isInSet = <u32>(after >> node.set) & 1;
    if (node.op === NfaOp.Character) {
      if (isInSet) isReached.set(node.next, true);
    } else if (node.op === NfaOp.Split) {
      pending.push(node.next);
      pending.push(node.argument);
    } else if ((node.argument >> ((<u32>(before >> node.set) & 1) * 2 + isInSet)) & 1) pending.push(node.next);
  }
  for (let id: u32 = 0; id < nodes.length; id++) if (isReached.get(id)) out.push(id);
  return false;
}
