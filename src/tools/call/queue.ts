/** Runs tasks one at a time, in the order of their arrival. */
export class Queue {
  private tail: Promise<unknown> = Promise.resolve();
  private readonly unfinished = new Set<() => void>();

  /**
   * An aborted task rejects at once. If it was waiting it never starts; if it was running, the next one still waits
   * for it to end, so that no two ever overlap.
   */
  run<Result>(task: (signal: AbortSignal) => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const own = new AbortController();
      const abort = () => {
        own.abort(signal?.reason);
        reject(own.signal.reason);
      };
      signal?.addEventListener('abort', abort);
      this.unfinished.add(abort);
      this.tail = this.tail
        .then(() => {
          own.signal.throwIfAborted();
          return task(own.signal);
        })
        .then(resolve, reject)
        .finally(() => {
          signal?.removeEventListener('abort', abort);
          this.unfinished.delete(abort);
        });
    });
  }

  abortAll(): void {
    for (const abort of this.unfinished) abort();
  }

  /** Takes its turn like any task, but cannot be aborted. */
  runToEnd(task: () => Promise<void>): Promise<void> {
    const result = this.tail.then(task);
    this.tail = result.catch(() => undefined);
    return result;
  }
}
