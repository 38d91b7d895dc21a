// Lists that are derived from the postings and the tokens: those of a phrase, and those of a term in some fields only.
// People ask for the same words again, and the common ones cost the most, so each list is kept until the next commit.

import { NONE } from '../ids';
import { Dictionary } from '../memory/dictionary';
import { Vec } from '../memory/vec';
import { sections, tokens } from '../store/tables';

/** The lists may take this fraction of what the tokens take. Then all are forgotten. */
const SHARE_DIVISOR: u32 = 4;
const MIN_ROOM: u32 = 1 << 16;

/** Whoever wants a list fills this with numbers that say what it is a list of. */
export const key = new Vec<u32>();
/** Whoever makes a list appends to this. */
export const kept = new Vec<u32>();
/** The list that was last found or made. It holds until the next is made. */
export let listStart: usize = 0;
export let listEnd: usize = 0;

/** A key's id here is the number of its list. */
const keys = new Dictionary();
const starts = new Vec<u32>();
forgetLists();

export function forgetLists(): void {
  keys.clear();
  starts.reset(2);
  kept.length = 0;
}

/** If it returns false, append the list to `kept` and call `endList`. */
export function findList(): bool {
  const list = keys.find(key.start, key.end);
  if (list !== NONE) {
    open(list);
    return true;
  }
  const room = max(tokens.length / SHARE_DIVISOR, MIN_ROOM);
  if (kept.length + keys.bytes.length / 4 > room) forgetLists();
  // Growing step by step would leave holes in memory.
  if (kept.length === 0) kept.reserve(room + sections.length);
  return false;
}

export function endList(): void {
  starts.push(kept.length);
  open(keys.intern(key.start, key.end));
}

function open(list: u32): void {
  listStart = kept.address(starts.get(list));
  listEnd = kept.address(starts.get(list + 1));
}
