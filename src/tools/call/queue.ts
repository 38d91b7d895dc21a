/** Runs tasks one at a time, in the order of their arrival. */
export class Queue {
  private tail: Promise<unknown> = Promise.resolve();

  /**
   * An aborted task rejects at once. If it was waiting it never starts; if it was running, the next one still waits
   * for it to end, so that no two ever overlap.
   */
  run<Result>(task: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    const result = this.tail.then(() => {
      signal?.throwIfAborted();
      return task();
    });
    this.tail = result.catch(() => undefined);
    if (!signal) return result;
    return new Promise((resolve, reject) => {
      const leave = () => reject(signal.reason);
      if (signal.aborted) leave();
      signal.addEventListener('abort', leave, { once: true });
      result.then(resolve, reject).finally(() => signal.removeEventListener('abort', leave));
    });
  }
}
