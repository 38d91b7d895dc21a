// Finds the lines of a text in which the DFA matches. Each step waits for the load before it, so the text is cut into four
// streams whose steps overlap in the processor.

import { byteAt, Char, findByte } from '../memory/bytes';
import { Vec } from '../memory/vec';
import { FAILED, failure, MATCH, startState, transition } from './dfa';
import { ScanEnd } from './layout';

class Stream {
  at: usize = 0;
  end: usize = 0;
  state: u32 = 0;
  readonly matchEnds: Vec<u32> = new Vec<u32>();

  get bytesLeft(): usize {
    return this.end - this.at;
  }

  /** Takes one byte, and after a match the rest of its line. Returns false if the DFA failed. */
  step(): bool {
    const next = transition(this.state, byteAt(this.at));
    if (next === FAILED) return false;
    if (next === MATCH) {
      let matchEnd = this.at;
      while (matchEnd > textStart && (byteAt(matchEnd) & 0xc0) === 0x80) matchEnd--;
      this.matchEnds.push(<u32>(matchEnd - textStart));
      this.at = findByte(this.at, this.end, Char.LineFeed);
    }
    this.at++;
    this.state = next === MATCH ? startState : next;
    return true;
  }

  /** Follows known transitions, up to the end or a byte that needs `step`. */
  run(): void {
    let at = this.at;
    let state = this.state;
    for (const end = this.end; at < end; at++) {
      const next = load<u32>(state + (byteAt(at) << 2));
      if (next & 1) break;
      state = next;
    }
    this.at = at;
    this.state = state;
  }
}

const a = new Stream();
const b = new Stream();
const c = new Stream();
const d = new Stream();
const streams: Stream[] = [a, b, c, d];
let textStart: usize = 0;

/**
 * Fills `out` with an offset for each matching line, in order: where the first match to end in it does. The text ends in a
 * line break. Returns a `ScanEnd`, or the page of code points that the host must send before `resumeScan`.
 */
export function findMatchingLines(from: usize, to: usize, out: Vec<u32>): i32 {
  textStart = from;
  for (let i = 0, start = from; i < streams.length; i++) {
    const stream = streams[i];
    const share = <usize>((<u64>(to - from) * (i + 1)) / streams.length);
    stream.at = start;
    stream.end = start = min(findByte(max(start, from + share), to, Char.LineFeed) + 1, to);
    stream.state = startState;
    stream.matchEnds.length = 0;
  }
  return resumeScan(out);
}

/** Goes on from the byte at which `findMatchingLines` lacked a page, and returns as that does. */
export function resumeScan(out: Vec<u32>): i32 {
  while (runTogether()) if (!(a.step() && b.step() && c.step() && d.step())) return failure;
  out.length = 0;
  for (let i = 0; i < streams.length; i++) {
    const stream = streams[i];
    for (stream.run(); stream.bytesLeft > 0; stream.run()) if (!stream.step()) return failure;
    out.append(stream.matchEnds.start, stream.matchEnds.end);
  }
  return ScanEnd.Done;
}

/** `run` for all four at once. Returns false when one of them has come to its end. */
function runTogether(): bool {
  const length = min(min(a.bytesLeft, b.bytesLeft), min(c.bytesLeft, d.bytesLeft));
  const atA = a.at;
  const atB = b.at;
  const atC = c.at;
  const atD = d.at;
  let stateA = a.state;
  let stateB = b.state;
  let stateC = c.state;
  let stateD = d.state;
  let i: usize = 0;
  for (; i < length; i++) {
    const nextA = load<u32>(stateA + (byteAt(atA + i) << 2));
    const nextB = load<u32>(stateB + (byteAt(atB + i) << 2));
    const nextC = load<u32>(stateC + (byteAt(atC + i) << 2));
    const nextD = load<u32>(stateD + (byteAt(atD + i) << 2));
    if ((nextA | nextB | nextC | nextD) & 1) break;
    stateA = nextA;
    stateB = nextB;
    stateC = nextC;
    stateD = nextD;
  }
  a.at += i;
  b.at += i;
  c.at += i;
  d.at += i;
  a.state = stateA;
  b.state = stateB;
  c.state = stateC;
  d.state = stateD;
  return i < length;
}
