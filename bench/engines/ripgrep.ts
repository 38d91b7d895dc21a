import { spawnSync } from 'node:child_process';
import { runChild } from '../process/children.js';
import { mean } from '../timing.js';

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
 * The mean milliseconds of a run, over a sample of the patterns that differs with the `turn`. It reads no ignore file and
 * ranks nothing. Unless `job` asks for more, it leaves a file at the first match, and prints only the name.
 */
export async function timeRipgrep(
  folder: string,
  patterns: readonly string[],
  { job = NAMING, turn = 0 } = {},
): Promise<number | undefined> {
  if (!ripgrepVersion()) return undefined;
  const step = Math.ceil(patterns.length / RUNS);
  const sample = patterns.filter((_, at) => at % step === turn % step);
  const flags = ['--no-config', '--no-ignore', ...job];
  // The first run only fills the disk cache.
  const rounds = [...sample.slice(0, 1), ...sample].map((pattern) => [
    { file: 'rg', args: [...flags, '--regexp', pattern, folder], statuses: [MATCHED, NO_MATCH] },
  ]);
  return mean((await runChild('commands.js', rounds)).slice(1).flat());
}

export const anyWordOf = (query: string): string => query.replaceAll(' ', '|');
