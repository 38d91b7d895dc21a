// Times whole processes. It is a process of its own because starting a child costs more the larger its parent is.
import { spawnSync } from 'node:child_process';
import { answer } from './job.js';

export interface Command {
  readonly file: string;
  readonly args: readonly string[];
  readonly input?: string;
  /** Exit codes that are no failure; 0 alone by default. */
  readonly statuses?: readonly number[];
  /** A regular expression that its output must match, which shows that it did the work. */
  readonly prints?: string;
}

/** A round runs one command of each contender, so that a busy moment slows them all alike. */
export type Round = readonly Command[];

function time({ file, args, input = '', statuses = [0], prints = '' }: Command): number {
  const start = performance.now();
  const { status, stdout, stderr, error } = spawnSync(file, args, { input, maxBuffer: Number.POSITIVE_INFINITY });
  const elapsed = performance.now() - start;
  const line = [file, ...args].join(' ');
  if (status === null || !statuses.includes(status)) throw new Error(`${line} failed: ${error?.message ?? stderr}`);
  if (!new RegExp(prints).test(String(stdout))) throw new Error(`${line} did not print /${prints}/: ${stdout}`);
  return elapsed;
}

await answer<readonly Round[], number[][]>((rounds) => rounds.map((round) => round.map(time)));
