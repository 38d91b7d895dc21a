import { realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { caseless } from '../../guard/paths.js';
import { isSecretFile } from '../../guard/secret-files.js';
import { isNeverEntered } from '../../vault/sync/skip-rules.js';
import type { ServerFacts } from '../claude/running-servers.js';

/** A file or folder that is in the index, by the name that the tools know it by. No name is the whole index. */
export interface IndexedPath {
  readonly name: string | undefined;
  readonly isFile: boolean;
}

/** Secret files are never shown, and hidden ones are left to Claude Code's own tools. */
export function isListed(name: string): boolean {
  return !name.startsWith('.') && !isSecretFile(name, name);
}

/** Null for a path that is outside the vault, or that the server's index does not cover. Throws if it is not there. */
export function indexedPathOf(target: string, vault: string, server: ServerFacts): IndexedPath | null {
  const real = realpathSync.native(target);
  const segments = path.relative(vault, real).split(path.sep);
  const relative = segments.join('/');
  // The `..` of a path outside the vault counts as a dot-folder.
  if (path.isAbsolute(relative) || segments.some((name) => isNeverEntered(name) || !isListed(name))) return null;
  if (server.excludedFolders.some((folder) => `${caseless(relative)}/`.startsWith(`${caseless(folder)}/`))) return null;
  const name = server.roots.length === 1 ? relative || undefined : real.replaceAll(path.sep, '/');
  return { name, isFile: statSync(real).isFile() };
}
