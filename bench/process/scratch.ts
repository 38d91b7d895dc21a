import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { packageFile } from '../../src/support/package-files.js';

export const CLI = packageFile('dist', 'cli.js');

let top: string | undefined;

/** A new empty folder, which is removed when the process exits. */
export function scratchFolder(name: string): string {
  if (top === undefined) {
    const made = realpathSync(mkdtempSync(path.join(tmpdir(), 'node-search-bench-')));
    process.on('exit', () => rmSync(made, { recursive: true, force: true, maxRetries: 3 }));
    top = made;
  }
  return mkdtempSync(path.join(top, `${name}-`));
}

export type Variables = Readonly<Record<string, string>>;

/**
 * The whole environment of a measured process, with a home of its own. None of the person's settings reach it, nor
 * NODE_OPTIONS, nor NODE_EXTRA_CA_CERTS, which adds tens of milliseconds to every start of Node.
 */
export function cleanEnvironment(variables: Variables = {}): Variables {
  const home = scratchFolder('home');
  const { PATH = '', SystemRoot } = process.env;
  return { PATH, ...(SystemRoot && { SystemRoot }), HOME: home, USERPROFILE: home, ...variables };
}
