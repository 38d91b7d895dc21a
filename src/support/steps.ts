/** Long synchronous work, which yields wherever it may be paused. A `Pacer` runs it in slices, and `finish` at once. */
export type Steps<Result = void> = Generator<void, Result, void>;

export function finish<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
