// WASM has no prefetch instruction, but a load does as well if nothing waits for it. A tight loop of them has many cache
// misses in flight at once, where the branchy loop that needs the data would take them one by one.

const CACHE_LINE_BYTES: usize = 64;
/** Keeps the optimiser from dropping the loads. */
const SINK = memory.data(1);

export function prefetch(at: usize): void {
  store<u8>(SINK, load<u8>(at));
}

export function prefetchRange(from: usize, to: usize): void {
  for (let at = from; at < to; at += CACHE_LINE_BYTES) prefetch(at);
}
