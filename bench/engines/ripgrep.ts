import { spawnSync } from 'node:child_process';
import { timeCommands } from '../process/children.js';

export const RIPGREP = 'one ripgrep run';
export const INSTALL_RIPGREP = 'Install ripgrep, so that `rg` is on PATH.';

const RUNS = 20;
const [MATCHED, NO_MATCH] = [0, 1];
const NAMING = ['--ignore-case', '--files-with-matches'];
/** What `grep` does before it shows a page. */
export const COUNTING = ['--smart-case', '--count'];

/** Undefined when it is not installed. */
export function ripgrepVersion(): string | undefined {
  return spawnSync('rg', ['--version'], { encoding: 'utf8' }).stdout?.match(/\d+\.\d+\.\d+/)?.[0];
}

/**
 * The median milliseconds of a run, over the first of the patterns. It reads no ignore file and ranks nothing.
 * Unless `job` asks for more, it leaves a file at the first match, and prints only the name.
 */
export async function timeRipgrep(
  folder: string,
  patterns: readonly string[],
  job = NAMING,
): Promise<number | undefined> {
  if (!ripgrepVersion()) return undefined;
  const flags = ['--no-config', '--no-ignore', ...job];
  const rounds = patterns
    .slice(0, RUNS + 1)
    .map((pattern) => [{ file: 'rg', args: [...flags, '--regexp', pattern, folder], statuses: [MATCHED, NO_MATCH] }]);
  return (await timeCommands(rounds))[0];
}

export const anyWordOf = (query: string): string => query.replaceAll(' ', '|');
