// What a set-up in a vault and the one for every project have in common.

import type { Environment } from '../../config/folders.js';
import type { Settings } from '../../config/settings.js';
import { ANY_PATH, exclusionVariables, hostEnvironment, notesOnExclusions, serverSettings } from '../access.js';
import type { ServerEntry } from '../clients.js';
import { type Change, changeTo } from '../plan/changes.js';
import { lastingCopyFolder } from '../program.js';
import { claudeToolName, type Offer } from '../usage.js';
import { hookGroups, PORTABLE_SERVER, SERVER, serverEnvironment, serverWords, setHooks, setServer } from './entries.js';
import type { HostFile } from './files.js';
import type { ClaudeState, HookMode, Preexisting } from './state.js';

/** A choice that is left out stays as the last run made it, so that an upgrade never opens an excluded folder. */
export interface ClaudeChoices {
  readonly hook?: HookMode;
  readonly hookBash?: boolean;
  readonly exclude?: readonly string[];
  readonly anyPath?: boolean;
  readonly shared?: boolean;
  readonly guided?: boolean;
}

type HookChoice = Pick<ClaudeState, 'hook' | 'watchesBash'>;

export function hookChoice(choices: ClaudeChoices, earlier: ClaudeState | null): HookChoice {
  return {
    hook: choices.hook ?? earlier?.hook ?? 'block',
    watchesBash: choices.hookBash ?? earlier?.watchesBash ?? true,
  };
}

/** Returns what the plan calls the hooks. */
export function installHooks(settings: HostFile, command: string, { hook, watchesBash }: HookChoice): string {
  setHooks(settings.json, hook === 'off' ? [] : hookGroups(command, watchesBash));
  if (hook === 'off') return 'no hook';
  return watchesBash ? 'a hook on Grep and Glob, and on grep, rg and find in Bash' : 'a hook on Grep and Glob';
}

/** The settings that the entry in `servers` gives its server. */
export function settingsOfEntry(servers: HostFile, roots: readonly string[], env: Environment): Settings {
  return serverSettings(roots, hostEnvironment(env, serverEnvironment(servers.json))).settings;
}

/** Returns the settings that the server will have, and what the person should know of them. */
export function installServer(
  servers: HostFile,
  entry: ServerEntry,
  roots: readonly string[],
  { exclude, anyPath }: ClaudeChoices,
  env: Environment,
): { settings: Settings; notes: string[] } {
  const before = settingsOfEntry(servers, roots, env);
  const saved = serverEnvironment(servers.json);
  const exclusions = exclusionVariables(roots, env, { saved, exclude, isPortable: entry === PORTABLE_SERVER });
  const isConfigured = () => serverSettings(roots, hostEnvironment(env, exclusions)).settings.allowAnyPath;
  setServer(servers.json, entry, {
    ...exclusions,
    ...(anyPath === true && { [ANY_PATH]: '1' }),
    ...(anyPath === false && { [ANY_PATH]: isConfigured() ? '0' : undefined }),
  });
  const settings = settingsOfEntry(servers, roots, env);
  const warning = settings.allowAnyPath
    ? ['The tools may read files anywhere on this computer, without a prompt.']
    : [];
  return { settings, notes: [...notesOnExclusions(settings, before), ...warning] };
}

export const OWN_SERVER_NOTE = 'Your own node-search server entry is changed. --remove puts it back.';

export function removeServer(servers: HostFile, found: Preexisting, env: Environment) {
  const copy = lastingCopyFolder(env);
  const usedCopy = serverWords(servers.json)[1]?.startsWith(copy);
  if (found.server) servers.json.restore(SERVER, found.server);
  else servers.json.remove(SERVER);
  return {
    changes: servers.changes(found.empty, found.server ? 'put your own server entry back' : 'take out the server'),
    notes: usedCopy ? [`${copy} stays, as other set-ups may run it. Delete it if none does.`] : [],
  };
}

export const claudeOffer = ({ tools }: Settings): Offer => ({ tools, toolName: claudeToolName });

/** This comes last in a plan, since a running server takes a change of the state to mean that the rest is in place. */
export function stateChanges(file: string, state: ClaudeState): Change[] {
  return changeTo(file, `${JSON.stringify(state, null, 2)}\n`, `these choices (hook: ${state.hook})`);
}
