import { setImmediate } from 'node:timers/promises';
import type { Steps } from '../../support/steps.js';

/** What long work needs of the call that it serves. */
export interface Caller {
  readonly signal?: AbortSignal;
  readonly onProgress?: (done: number, total: number) => void;
}

const SLICE_MS = 40;

/** Cuts synchronous work into slices, between which pings, cancellation and progress get through. */
export class Pacer {
  private sliceEnd = Date.now() + SLICE_MS;

  /** Without a caller, the work cannot be cancelled. */
  constructor(private readonly caller: Caller = {}) {}

  get isDue(): boolean {
    return Date.now() >= this.sliceEnd;
  }

  /** Throws if the call was cancelled. */
  async pause(done?: number, total?: number): Promise<void> {
    if (done !== undefined && total !== undefined) this.caller.onProgress?.(done, total);
    await setImmediate();
    this.throwIfCancelled();
    this.sliceEnd = Date.now() + SLICE_MS;
  }

  async run<Result>(steps: Steps<Result>): Promise<Result> {
    for (;;) {
      const step = steps.next();
      if (step.done) return step.value;
      if (this.isDue) await this.pause();
    }
  }

  throwIfCancelled(): void {
    this.caller.signal?.throwIfAborted();
  }
}
