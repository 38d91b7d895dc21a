import { Bench } from 'tinybench';

/** Inputs that warm a process up, and others that are timed. Each runs once, though two may be alike. */
export interface Trial<Input> {
  readonly warmUp: readonly Input[];
  readonly timed: readonly Input[];
}

const WARM_UP_MS = 400;
/** Requests are made of a note's own words. A few may be all stop words; more empty answers mean that little was timed. */
export const MAX_EMPTY_SHARE = 0.1;

export function mapTrial<From, To>(trial: Trial<From>, convert: (input: From) => To): Trial<To> {
  return { warmUp: trial.warmUp.map(convert), timed: trial.timed.map(convert) };
}

export const asQueries = (trial: Trial<string>): Trial<{ query: string }> => mapTrial(trial, (query) => ({ query }));

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
}

/** One after another, so that no run disturbs the next. */
export async function repeat<Result>(count: number, run: (turn: number) => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  while (results.length < count) results.push(await run(results.length));
  return results;
}

/** The mean milliseconds of `run` over the timed inputs. Without `isAsync`, no turn of the event loop is counted. */
export async function meanTime<Input>(
  { warmUp, timed }: Trial<Input>,
  run: (input: Input) => unknown,
  { isAsync }: { isAsync: boolean },
): Promise<number> {
  const warmUntil = performance.now() + WARM_UP_MS;
  for (const input of warmUp) if (performance.now() < warmUntil) await run(input);

  let next = 0;
  const bench = new Bench({ iterations: timed.length, time: 0, warmup: false, throws: true });
  bench.add('trial', () => run(timed[next++] as Input), { async: isAsync });
  const [task] = isAsync ? await bench.run() : bench.runSync();
  if (task?.result.state !== 'completed') throw new Error(`The timing ended as ${task?.result.state}.`);
  return task.result.latency.mean;
}
