// A lazy DFA over the bytes of UTF-8. A state is the address of its row of 256 transitions, each of which is worked out
// from the NFA when a text first takes it. A state is found again by its key, which has one of three forms:
//
//   between characters:   0, the previous character's mask (two words), the NFA's live nodes
//   inside a character:   bytes left (2 or 3), the state before the character, the bits so far
//   before its last byte: 1, the state before the character, the masks of the 64 characters that it may become
//
// The last form makes one state serve all blocks of a script, such as the 300 of Chinese.

import { Char } from '../memory/bytes';
import { Dictionary } from '../memory/dictionary';
import { Vec } from '../memory/vec';
import { CODE_PAGE_BITS, ScanEnd } from './layout';
import { advance, assertedSets, LINE_BREAK_MASK, maskAddress, nodeCount } from './nfa';

/** A transition that is no state is odd, so one test of several tells whether all are states. */
export const UNKNOWN: u32 = 0xffffffff;
/** A match ended before the character that this byte completes. */
export const MATCH: u32 = 1;
/** The transition cannot be worked out, and `failure` says why. */
export const FAILED: u32 = 3;

const ROW_WORDS: u32 = 256;
/** Their rows take 4 MB. */
const MAX_STATES: u32 = 4096;
/** The NFA's size times the transitions that were worked out, which bounds the time to some tenths of a second. */
const MAX_WORK: u32 = 50_000_000;
const BLOCK_SIZE: u32 = 64;

const rows = new Vec<u32>();
const keys = new Dictionary();
const key = new Vec<u32>();
let firstId: u32 = 0;
let work: u32 = 0;

/** The state at the start of a line. */
export let startState: u32 = 0;
/** A `ScanEnd`, or the page whose masks are missing. */
export let failure: i32 = 0;

export function resetDfa(): void {
  keys.clear();
  firstId = keys.count;
  rows.length = work = 0;
  // States are addresses, so the rows must never move.
  rows.reserve(MAX_STATES * ROW_WORDS);
  startKey(LINE_BREAK_MASK);
  startState = stateOfKey();
}

export function transition(state: u32, byte: u32): u32 {
  const slot = state + (byte << 2);
  if (load<u32>(slot) !== UNKNOWN) return load<u32>(slot);
  const next = computeTransition(state, byte);
  if (next !== FAILED) store<u32>(slot, next);
  return next;
}

function computeTransition(state: u32, byte: u32): u32 {
  const from = keys.startOf(idOf(state));
  const bytesLeft = load<u32>(from);
  if (bytesLeft === 0) {
    if (byte >= 0xc0) {
      const length = clz<u32>(~(byte << 24));
      return insideCharacter(state, min<u32>(length - 1, 3), byte & (0x7f >> length));
    }
    if (byte >= 0x80) return state;
    const mask = maskAddress(byte);
    return mask === 0 ? fail(0) : overCharacter(state, load<u64>(mask), byte === Char.LineFeed);
  }
  const before = load<u32>(from, 4);
  // Texts are valid UTF-8. If one is not, a line break must still end the line.
  if ((byte & 0xc0) !== 0x80) return transition(before, byte);
  if (bytesLeft > 1) return insideCharacter(before, bytesLeft - 1, (load<u32>(from, 8) << 6) | (byte & 0x3f));
  return overCharacter(before, load<u64>(from + ((byte & 0x3f) << 3), 8), false);
}

function insideCharacter(before: u32, bytesLeft: u32, bits: u32): u32 {
  key.length = 0;
  key.push(bytesLeft);
  key.push(before);
  if (bytesLeft > 1) key.push(bits);
  else {
    const first = min<u32>(bits * BLOCK_SIZE, 0x110000 - BLOCK_SIZE);
    const masks = maskAddress(first);
    if (masks === 0) return fail(first >> CODE_PAGE_BITS);
    key.append(masks, masks + BLOCK_SIZE * sizeof<u64>());
  }
  return stateOfKey();
}

function overCharacter(state: u32, mask: u64, endsLine: bool): u32 {
  work += nodeCount();
  if (work > MAX_WORK) return fail(ScanEnd.TooComplex);
  const id = idOf(state);
  const from = keys.startOf(id);
  startKey(mask);
  if (advance(from + 12, keys.endOf(id), load<u64>(from, 4), mask, key)) return MATCH;
  return endsLine ? startState : stateOfKey();
}

function startKey(previousMask: u64): void {
  key.reset(3);
  store<u64>(key.start, previousMask & assertedSets, 4);
}

function stateOfKey(): u32 {
  const row = (keys.intern(key.start, key.end) - firstId) * ROW_WORDS;
  if (row >= MAX_STATES * ROW_WORDS) return fail(ScanEnd.TooComplex);
  if (row === rows.length) {
    rows.length += ROW_WORDS;
    memory.fill(rows.address(row), 0xff, ROW_WORDS * sizeof<u32>());
  }
  return <u32>rows.address(row);
}

function idOf(state: u32): u32 {
  return firstId + (state - <u32>rows.start) / (ROW_WORDS * sizeof<u32>());
}

function fail(reason: i32): u32 {
  failure = reason;
  return FAILED;
}
