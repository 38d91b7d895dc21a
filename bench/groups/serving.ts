import { setTimeout as sleep } from 'node:timers/promises';
import type { Contest } from '../contest.js';
import { cleanEnvironment, type Variables } from '../process/scratch.js';
import { EMPTY_ANSWER, Server } from '../process/server.js';
import { meanTime, type Trial } from '../timing.js';

/** A server writes its first snapshot a second after its first answer. */
const SNAPSHOT_DELAY_MS = 1200;

/** Runs `work` on a new server with default settings, once it has indexed the vault and saved its snapshot. */
export function withWarmServer<Result>(
  contest: Contest,
  work: (server: Server) => Promise<Result>,
  variables: Variables = {},
): Promise<Result> {
  return Server.during(contest.vault, cleanEnvironment(variables), async (server) => {
    await server.call('search', { query: contest.workload.firstQuery });
    await sleep(SNAPSHOT_DELAY_MS);
    await server.call('index_status');
    return work(server);
  });
}

/** The mean milliseconds from request to answer. Calls that all come back empty have measured nothing, and throw. */
export async function timeCalls(server: Server, tool: string, trial: Trial<object>): Promise<number> {
  let hasFound = false;
  const call = async (args: object) => {
    const answer = await server.call(tool, args);
    hasFound ||= !EMPTY_ANSWER.test(answer);
  };
  const mean = await meanTime(trial, call, { isAsync: true });
  if (!hasFound) throw new Error(`${tool} found nothing in any call, such as ${JSON.stringify(trial.timed[0])}.`);
  return mean;
}
