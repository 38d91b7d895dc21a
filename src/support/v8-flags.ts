// For a process of our own; never for the library, since a flag changes the whole process. Stored bytecode is refused
// once a flag has changed, so load it first.

import { setFlagsFromString } from 'node:v8';

const KEEP_YOUNG_SIZE = '--semi-space-growth-factor=1';
const COLLECT_OLD_EARLY = '--heap-growing-percent=30';
/** Each compiler thread keeps the memory of its largest function. Smaller ones are ready sooner, too. */
const INLINE_LITTLE = '--max-inlined-bytecode-size-cumulative=100';
/** The English stemmer is one function of 8 KB. Optimising it raises a server's peak by 3 MB, and saves a search next to nothing. */
const LEAVE_HUGE_FUNCTIONS = '--max-optimized-bytecode-size=7000';

/**
 * For a server. The index lies outside V8's heap, and a call's objects die with the call. Yet V8 grows its young heap to 32 MB or more
 * under many calls, and lets the old one grow to several times what is alive. Node's own option for that works only on
 * the command line, which the agent's program writes. A still smaller young heap would save 4 to 6 MB, and cost a search
 * up to a tenth of its time.
 */
export function keepHeapSmall(): void {
  setFlagsFromString(`${KEEP_YOUNG_SIZE} ${COLLECT_OLD_EARLY} ${INLINE_LITTLE} ${LEAVE_HUGE_FUNCTIONS}`);
  // V8 puts the factor back whenever it sets up a thread's heap.
  process.on('worker', (worker) => worker.once('online', () => setFlagsFromString(KEEP_YOUNG_SIZE)));
}

/**
 * For a command, which mostly ends before optimised code has paid for its making. Only what runs for long gets any.
 * Its young heap stays small too, since fresh pages cost more than collecting the old ones.
 */
export function optimizeLate(): void {
  setFlagsFromString(`--wasm-tiering-budget=20000000 --regexp-tier-up-ticks=50 ${INLINE_LITTLE} ${KEEP_YOUNG_SIZE}`);
  // Later versions lack this flag, and V8 prints an error for one that it does not know.
  if (process.versions.node.startsWith('20.')) setFlagsFromString('--interrupt-budget=300000');
}
