// The peers are optional, so they are loaded at run time, and the little that we call of each is declared here.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { packageFile } from '../../src/support/package-files.js';

interface Statement {
  run(...values: unknown[]): unknown;
  pluck(): { all(...values: unknown[]): number[] };
}

interface Database {
  exec(sql: string): unknown;
  prepare(sql: string): Statement;
}

interface MiniSearch {
  add(document: object): void;
  search(query: string, options?: object): { id: number }[];
}

interface FlexIndex {
  add(id: number, text: string): void;
  search(query: string, options: object): number[];
}

interface Libraries {
  'better-sqlite3': new (file: string) => Database;
  minisearch: new (options: object) => MiniSearch;
  flexsearch: { Index: new (options: object) => FlexIndex };
}

export type LibraryName = keyof Libraries;

export const INSTALL_PEERS = 'Install the peers with `npm ci --prefix bench`; better-sqlite3 may compile for minutes.';

export function loadLibrary<Name extends LibraryName>(name: Name): Libraries[Name] {
  return createRequire(packageFile('bench', 'package.json'))(name);
}

/** Undefined when the library is not installed. */
export function versionOf(name: LibraryName): string | undefined {
  const manifest = packageFile('bench', 'node_modules', name, 'package.json');
  return existsSync(manifest) ? JSON.parse(readFileSync(manifest, 'utf8')).version : undefined;
}
