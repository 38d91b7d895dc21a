import { readFileSync, writeSync } from 'node:fs';

const [STDIN, STDOUT] = [0, 1];

/** A child's whole life: one job as JSON on stdin, one short result as JSON on stdout. */
export async function answer<Job, Result>(work: (job: Job) => Result | Promise<Result>): Promise<never> {
  writeSync(STDOUT, JSON.stringify(await work(JSON.parse(readFileSync(STDIN, 'utf8')))));
  process.exit(0);
}
