import { readFileSync } from 'node:fs';
import path from 'node:path';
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
};

/** Stored in people's vaults, so every later release must read version 1. */
export type ClaudeState = {
  readonly version: 1;
  /** A guided set-up has begun and not finished. */
  readonly pending: boolean;
  readonly hook: HookMode;
  readonly hookBash: boolean;
  /** Entries are in settings.json, not settings.local.json. */
  readonly shared: boolean;
  /** This is stored for the hook, which has no time to read the settings. */
  readonly cacheFolder: string;
  readonly found: Preexisting;
};

export function stateFile(vault: string): string {
  return path.join(vault, '.claude', 'node-search', 'state.json');
}

function preexistingFrom(stored: Json | undefined): Preexisting {
  const { empty, server, allowed } = isJsonObject(stored) ? stored : {};
  return {
    ...(Array.isArray(empty) && { empty: empty.map(String) }),
    ...(typeof server === 'string' && { server }),
    ...(allowed === true && { allowed }),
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
    hookBash: stored.hookBash === true,
    shared: stored.shared === true,
    cacheFolder: typeof stored.cacheFolder === 'string' ? stored.cacheFolder : '',
    found: preexistingFrom(stored.found),
  };
}

/** Null where the vault has no set-up. */
export function readState(vault: string): ClaudeState | null {
  const file = stateFile(vault);
  try {
    return stateFrom(JSON.parse(readFileSync(file, 'utf8')));
  } catch (error) {
    if (systemCodeOf(error) === 'ENOENT' || systemCodeOf(error) === 'ENOTDIR') return null;
    const repair = 'Upgrade node-search, or delete the file and run the set-up again.';
    throw new NodeSearchError('invalid_config', `Cannot use ${file}: ${messageOf(error)}. ${repair}`);
  }
}
