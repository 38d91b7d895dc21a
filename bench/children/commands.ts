// Times whole processes. It is a process of its own because starting a child costs more the larger its parent is.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { EMPTY_ANSWER, Server } from '../process/server.js';
import { answer } from './job.js';

export interface Command {
  readonly file: string;
  readonly args: readonly string[];
  readonly input?: string;
  /** Exit codes that are no failure; 0 alone by default. */
  readonly statuses?: readonly number[];
  /** A regular expression that its output must match, which shows that it did the work. */
  readonly prints?: string;
  /** Timed to its first output, and not to its exit. */
  readonly endsAtOutput?: boolean;
}

/** A new MCP server, timed from its start to the answer of its first `search`. */
export interface FirstSearch {
  readonly root: string;
  readonly query: string;
}

/** A round runs one command of each contender, so that a busy moment slows them all alike. */
export type Round = readonly (Command | FirstSearch)[];

async function timeCommand({
  file,
  args,
  input = '',
  statuses = [0],
  prints = '',
  endsAtOutput,
}: Command): Promise<number> {
  const start = performance.now();
  const child = spawn(file, args);
  let outputAt = Number.NaN;
  child.stdout.once('data', () => {
    outputAt = performance.now();
  });
  // A command that reads no input may have closed it already.
  child.stdin.on('error', () => {}).end(input);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  const elapsed = (endsAtOutput ? outputAt : performance.now()) - start;
  const line = [file, ...args].join(' ');
  if (!statuses.includes(status)) throw new Error(`${line} failed: ${stderr}`);
  if (!new RegExp(prints).test(stdout)) throw new Error(`${line} did not print /${prints}/: ${stdout}`);
  return elapsed;
}

function timeFirstSearch({ root, query }: FirstSearch): Promise<number> {
  const start = performance.now();
  return Server.during(root, process.env, async (server) => {
    const found = await server.call('search', { query });
    const elapsed = performance.now() - start;
    if (EMPTY_ANSWER.test(found)) throw new Error(`The server found nothing for "${query}".`);
    return elapsed;
  });
}

await answer<readonly Round[], number[][]>(async (rounds) => {
  const times: number[][] = [];
  for (const round of rounds) {
    const ofRound: number[] = [];
    for (const turn of round) ofRound.push(await ('file' in turn ? timeCommand(turn) : timeFirstSearch(turn)));
    times.push(ofRound);
  }
  return times;
});
