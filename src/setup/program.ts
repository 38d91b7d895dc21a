import { existsSync, readFileSync, realpathSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { dataFolder, type Environment } from '../config/folders.js';
import { liesInAny } from '../config/places.js';
import { packageFile } from '../support/package-files.js';
import { updatedCopy } from './package-copy.js';
import type { Change } from './plan/changes.js';

/** How the commands that setup writes start node-search. */
export interface Program {
  readonly node: string;
  /** The top of the package. */
  readonly folder: string;
  /** The changes that put the package in its place. */
  readonly changes: readonly Change[];
}

/** The caches of npx, pnpm dlx, yarn dlx and bunx, and the links that fnm makes for one shell. */
const PASSING_FOLDER = /[\\/](?:_npx|dlx|dlx-[^\\/]+|bunx-[^\\/]+|fnm_multishells)[\\/]/;

function isPassing(folder: string): boolean {
  return PASSING_FOLDER.test(folder + path.sep) || liesInAny([os.tmpdir()], folder);
}

function lastingFoldersOnPath(env: Environment): string[] {
  return (env.PATH ?? '')
    .split(path.delimiter)
    .filter((folder) => path.isAbsolute(folder) && !isPassing(folder) && !folder.includes('node_modules'));
}

/** Whether the bare command `node-search` starts this release, also once npx has gone. */
export function isOnPath(env: Environment): boolean {
  const command = lastingFoldersOnPath(env)
    .map((folder) => path.join(folder, 'node-search'))
    .find(existsSync);
  if (command === undefined) return false;
  // npm links to the command, except on Windows, where it writes a script beside its node_modules.
  const folders = [
    path.dirname(realpathSync(command)),
    path.join(path.dirname(command), 'node_modules/node-search-mcp/dist'),
  ];
  const bundle = folders.map((folder) => path.join(folder, 'cli.bundle.js')).find(existsSync);
  return bundle !== undefined && readFileSync(bundle).equals(readFileSync(packageFile('dist', 'cli.bundle.js')));
}

/**
 * An absolute path, since desktop hosts start with a PATH of their own. A link such as /opt/homebrew/bin/node is
 * better than the file behind it, whose path holds a version that the next upgrade deletes.
 */
function lastingNode(env: Environment): string {
  const links = lastingFoldersOnPath(env).map((folder) => path.join(folder, path.basename(process.execPath)));
  const running = realpathSync(process.execPath);
  return links.find((link) => existsSync(link) && realpathSync(link) === running) ?? process.execPath;
}

/** The package where it is now, lasting or not. */
export function runningProgram(env: Environment): Program {
  return { node: lastingNode(env), folder: packageFile(), changes: [] };
}

export function lastingCopyFolder(env: Environment): string {
  return path.join(dataFolder(env), 'program');
}

/** The running package, or a copy of it if it runs from a folder that will be cleared. */
export function lastingProgram(env: Environment): Program {
  const running = runningProgram(env);
  if (!isPassing(running.folder)) return running;
  const folder = lastingCopyFolder(env);
  const changes = updatedCopy(folder, 'a lasting copy of node-search, which now runs from a temporary folder');
  return { ...running, folder, changes };
}
