const MULTIPLIER: u64 = 0x9e3779b97f4a7c15;

/** A bijection of the state for any word, so a change to one word always changes its lane. */
function absorb(state: u64, word: u64): u64 {
  return rotl<u64>((state ^ word) * MULTIPLIER, 31);
}

/** Detects damage, not forgery. Four independent lanes keep the multiplier busy. */
export function checksum(seed: u64, from: usize, to: usize): u64 {
  let a = absorb(seed, to - from);
  let b: u64 = 1;
  let c: u64 = 2;
  let d: u64 = 3;
  let at = from;
  for (; at + 32 <= to; at += 32) {
    a = absorb(a, load<u64>(at));
    b = absorb(b, load<u64>(at, 8));
    c = absorb(c, load<u64>(at, 16));
    d = absorb(d, load<u64>(at, 24));
  }
  for (; at < to; at++) a = absorb(a, load<u8>(at));
  return absorb(absorb(absorb(absorb(0, a), b), c), d);
}
