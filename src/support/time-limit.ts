import vm from 'node:vm';
import { NodeSearchError } from './errors.js';
import { LIMITS } from './limits.js';

let runner: { context: vm.Context; script: vm.Script } | undefined;

/**
 * Runs `work`, which matches `pattern`, and stops it at the time limit: a `vm` timeout is the one thing that
 * interrupts a backtracking RegExp. A stop skips `finally` blocks, so `work` must leave no shared state half changed.
 * Each call starts a timer thread: wrap the whole loop, not one match.
 */
export function withinTimeLimit<T>(pattern: string, work: () => T, msLeft: number = LIMITS.patternMs): T {
  runner ??= { context: vm.createContext({}), script: new vm.Script('work()') };
  const { context, script } = runner;
  context.work = work;
  try {
    return script.runInContext(context, { timeout: Math.max(1, Math.ceil(msLeft)) });
  } catch (error) {
    // The error belongs to the other context, so it is no `instanceof Error`.
    if ((error as { code?: unknown } | null)?.code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw new NodeSearchError(
      'too_large',
      `The pattern ${JSON.stringify(pattern.slice(0, 200))} ran past the limit of ${LIMITS.patternMs / 1000} s. ` +
        'Simplify it: use fewer wildcards, and no repeat inside a repeat such as (a+)+.',
    );
  } finally {
    context.work = undefined;
  }
}

/** An ordinary pattern gets through some fifty times as much. */
const CHARS_PER_MS = 1000;

/** How many times longer than its processor time a work may take on a busy machine. */
const MAX_SLOWDOWN = 20;

function processorMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/**
 * The time limit for a pattern that runs over any amount of text: what it has got through earns it more time.
 * Only processor time counts, so that a busy machine does not make an ordinary pattern look like a runaway.
 */
export class TimeBudget {
  private msLeft: number = LIMITS.patternMs;

  constructor(private readonly pattern: string) {}

  /** `withinTimeLimit` for a `work` that matches so many characters. It may be started again. */
  spendOn<T>(chars: number, work: () => T): T {
    const allowedMs = Math.min(LIMITS.patternMs, this.msLeft + chars / CHARS_PER_MS);
    for (let slowdown = 1; ; ) {
      const began = processorMs();
      try {
        const result = withinTimeLimit(this.pattern, work, allowedMs * slowdown);
        this.msLeft = Math.max(0, allowedMs - (processorMs() - began));
        return result;
      } catch (error) {
        const share = (processorMs() - began) / allowedMs;
        if (!(error instanceof NodeSearchError) || share > 0.5 || slowdown === MAX_SLOWDOWN) throw error;
        slowdown = Math.min(MAX_SLOWDOWN, slowdown / share);
      }
    }
  }
}
