import path from 'node:path';
import type { Environment } from '../../config/folders.js';
import { type LoadedSettings, loadSettings } from '../../config/load.js';
import { cacheCandidates, liesInAny } from '../../config/places.js';
import type { Settings } from '../../config/settings.js';
import { NodeSearchError } from '../../support/errors.js';
import { hasFolderInAnyCase, nearFolderHint } from '../folders.js';

export const EXCLUDE = 'NODE_SEARCH_EXCLUDE';
export const ANY_PATH = 'NODE_SEARCH_ALLOW_ANY_PATH';

/** The settings of a server that is started in `vault` with this environment. */
export function serverSettings(vault: string, env: Environment, options: object = {}): LoadedSettings {
  return loadSettings({ env, cwd: vault, options: { roots: [vault], ...options }, optionsSource: 'the command line' });
}

/** Where a server's pid file goes. With the index kept in memory it still needs a folder, outside the roots. */
export function pidFileFolder({ cache, roots }: Settings, env: Environment): string | undefined {
  const manifest = cache ?? cacheCandidates(undefined, env).find((candidate) => !liesInAny(roots, candidate));
  return manifest && path.dirname(manifest);
}

/** The value of `EXCLUDE`. The variable replaces the folders of the user's file, so it must repeat them. */
export function exclusionsVariable(vault: string, folders: readonly string[], env: Environment): string | undefined {
  if (folders.length === 0) return undefined;
  const configured = serverSettings(vault, env).settings.excludedFolders;
  const asked = serverSettings(vault, env, { excluded_folders: folders }).settings.excludedFolders;
  // A misspelt name would leave open the very folder that was to be hidden.
  const missing = asked.find((folder) => !hasFolderInAnyCase(vault, folder.split('/')));
  if (missing !== undefined) {
    const hint = nearFolderHint(path.join(vault, missing)) || ' Name a folder from the top of the vault.';
    throw new NodeSearchError('not_found', `--exclude: ${vault} has no folder ${JSON.stringify(missing)}.${hint}`);
  }
  const all = [...new Set([...configured, ...asked])];
  return all.some((folder) => folder.includes(',')) ? JSON.stringify(all) : all.join(',');
}
