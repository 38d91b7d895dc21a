import { readFileSync } from 'node:fs';
import path from 'node:path';
import { type Environment, homeFolder } from '../../config/folders.js';
import { messageOf, NodeSearchError, systemCodeOf } from '../../support/errors.js';
import { isJsonObject, type Json } from '../../support/json.js';

const HOOK_MODES = ['block', 'warn', 'off'] as const;
export type HookMode = (typeof HOOK_MODES)[number];

/** What the vault held before setup that looks like setup's own work, so that `--remove` leaves it there. */
export type Preexisting = {
  /** Folders, files and JSON containers (`file#key.key`) that were there and empty. */
  readonly empty?: string[];
  /** The person's own server entry under our name, as it was spelled. */
  readonly server?: string;
  /** Our tools were allowed already. */
  readonly allowed?: true;
  /** The list in which Claude Code had recorded the person's answer about that server. */
  readonly answer?: string;
};

/** Stored in people's vaults, so every later release must read version 1. */
export type ClaudeState = {
  readonly version: 1;
  /** A guided set-up has begun and not finished. */
  readonly pending: boolean;
  readonly hook: HookMode;
  /** Release 1.0.0 stored `hookBash`, which is not read: its `false` stood for the default and for `--no-hook-bash` alike. */
  readonly watchesBash: boolean;
  /** What can be shared is in settings.json, not settings.local.json. */
  readonly shared: boolean;
  /** This is stored for the hook, which has no time to read the settings. It is empty in a vault that names no path. */
  readonly cacheFolder: string;
  /** What the set-up for every project serves. */
  readonly roots?: string[];
  readonly found: Preexisting;
};

export const SERVERS_FILE = '.mcp.json';
/** The argument that the hook of the set-up for every project has in place of a vault. */
export const USER_FLAG = '--user';

export function claudeFolder(env: Environment): string {
  return path.resolve(env.CLAUDE_CONFIG_DIR || path.join(homeFolder(env), '.claude'));
}

export function userStateFile(env: Environment): string {
  return path.join(claudeFolder(env), 'node-search', 'user.json');
}

function hasOurServer(folder: string): boolean {
  try {
    return /"node-search"\s*:\s*\{/.test(readFileSync(path.join(folder, SERVERS_FILE), 'utf8'));
  } catch {
    return false;
  }
}

/** The nearest folder, from `folder` up, whose `.mcp.json` has our server. Claude Code looks for it in the same way. */
export function projectAbove(folder: string): string | undefined {
  if (hasOurServer(folder)) return folder;
  return path.dirname(folder) === folder ? undefined : projectAbove(path.dirname(folder));
}

export function stateFile(vault: string): string {
  return path.join(vault, '.claude', 'node-search', 'state.json');
}

function preexistingFrom(stored: Json | undefined): Preexisting {
  const { empty, server, allowed, answer } = isJsonObject(stored) ? stored : {};
  return {
    ...(Array.isArray(empty) && { empty: empty.map(String) }),
    ...(typeof server === 'string' && { server }),
    ...(allowed === true && { allowed }),
    ...(typeof answer === 'string' && { answer }),
  };
}

function stateFrom(stored: unknown): ClaudeState {
  if (!isJsonObject(stored)) throw new Error('it is not a JSON object');
  if (stored.version !== 1) throw new Error(`it has version ${stored.version}, and this release reads version 1`);
  const hook = HOOK_MODES.find((mode) => mode === stored.hook);
  if (!hook) throw new Error(`hook is not one of ${HOOK_MODES.join(', ')}`);
  return {
    version: 1,
    pending: stored.pending === true,
    hook,
    watchesBash: stored.watchesBash !== false,
    shared: stored.shared === true,
    cacheFolder: typeof stored.cacheFolder === 'string' ? stored.cacheFolder : '',
    ...(Array.isArray(stored.roots) && { roots: stored.roots.map(String) }),
    found: preexistingFrom(stored.found),
  };
}

/** Null where there is no set-up. */
export function readState(file: string): ClaudeState | null {
  try {
    return stateFrom(JSON.parse(readFileSync(file, 'utf8')));
  } catch (error) {
    if (systemCodeOf(error) === 'ENOENT' || systemCodeOf(error) === 'ENOTDIR') return null;
    const repair = 'Upgrade node-search, or delete the file and run the set-up again.';
    throw new NodeSearchError('invalid_config', `Cannot use ${file}: ${messageOf(error)}. ${repair}`);
  }
}
