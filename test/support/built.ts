import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { packageFile } from '../../src/support/package-files.js';
import { tempFolder } from './temp-folder.js';

export const CLI = packageFile('dist', 'cli.js');

/** An environment with an empty home, so that nothing of the developer's own settings or cache is read or written. */
export function cleanEnv(more: Record<string, string> = {}): Record<string, string> {
  const home = tempFolder();
  return {
    PATH: process.env.PATH ?? '',
    HOME: home,
    NODE_SEARCH_CACHE: path.join(home, 'cache', 'index.json'),
    ...more,
  };
}

/** Runs the built command in `cwd`. */
export function runCli(cwd: string, args: string[], env: Record<string, string> = {}, input = '') {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], {
    cwd,
    env: cleanEnv(env),
    input,
    encoding: 'utf8',
  });
  return { status, stdout, stderr };
}
