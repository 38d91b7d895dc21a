import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { type Environment, homeFolder } from '../../config/folders.js';
import type { Settings } from '../../config/settings.js';
import { NodeSearchError } from '../../support/errors.js';
import { packageFile } from '../../support/package-files.js';
import { type ServerEntry, serverEntry } from '../clients.js';
import { type Change, changeTo, type Plan, readText } from '../plan/changes.js';
import { lastingCopyFolder, type Program } from '../program.js';
import {
  allow,
  commandFor,
  disallow,
  hookGroup,
  installedHooks,
  isAllowed,
  SERVER,
  serverEnvironment,
  setHook,
  setServer,
} from './entries.js';
import { emptyFolders, HostFile, prunedFolders, SERVERS_FILE, SKILL_FILE, settingsName } from './files.js';
import { ANY_PATH, EXCLUDE, exclusionsVariable, pidFileFolder, serverSettings } from './server-settings.js';
import { type ClaudeState, type HookMode, type Preexisting, readState, stateFile } from './state.js';

/** A choice that is left out stays as the last run made it, so that an upgrade never opens an excluded folder. */
export interface ClaudeChoices {
  readonly hook?: HookMode;
  readonly hookBash?: boolean;
  readonly exclude?: readonly string[];
  readonly anyPath?: boolean;
  readonly shared?: boolean;
  readonly guided?: boolean;
}

const SKILL_MARK = '<!-- Written by node-search setup';

const isOurSkill = (vault: string): boolean => readText(path.join(vault, SKILL_FILE))?.includes(SKILL_MARK) ?? false;

function skillChanges(vault: string, program: Program): Change[] {
  const file = path.join(vault, SKILL_FILE);
  if (existsSync(file) && !isOurSkill(vault)) {
    throw new NodeSearchError('denied', `${file} was not written by node-search. Rename its folder, then try again.`);
  }
  const text = readFileSync(packageFile('dist', 'SKILL.md'), 'utf8').replace(/\{\{(\w+)\}\}/g, (_, subcommand) =>
    commandFor(program, 'cli.js', 'setup', subcommand, '--root', vault),
  );
  return changeTo(file, text, 'the skill that guides a set-up');
}

/** Taken once, before the first run changes anything. */
function preexistingIn(vault: string, servers: HostFile, settings: HostFile, state: ClaudeState | null): Preexisting {
  // With the state deleted, the entries that are there are still ours.
  const isFirstRun = !state && !isOurSkill(vault);
  const isNewFile = isFirstRun || (state !== null && settings.name !== settingsName(state.shared));
  const empty = new Set([
    ...(state?.found.empty ?? []),
    ...(isFirstRun ? [...emptyFolders(vault), ...servers.foundEmpty()] : []),
    ...(isNewFile ? settings.foundEmpty() : []),
  ]);
  const server = isFirstRun ? servers.json.sourceOf(SERVER) : state?.found.server;
  const allowed = isNewFile ? isAllowed(settings.json) : state?.found.allowed;
  return { ...(empty.size > 0 && { empty: [...empty] }), ...(server && { server }), ...(allowed && { allowed }) };
}

function clearedSettings(settings: HostFile, found: Preexisting): Change[] {
  setHook(settings.json, null);
  if (!found.allowed) disallow(settings.json);
  return settings.changes(found.empty ?? [], 'take out the hook and the permission');
}

function refuseVariables({ command, args }: ServerEntry): void {
  const expanded = [command, ...args].find((word) => /\$\{.+\}/.test(word));
  if (!expanded) return;
  throw new NodeSearchError(
    'unsupported',
    `Claude Code would read a variable in the path ${expanded}. Rename the folder.`,
  );
}

function setServerFrom(choices: ClaudeChoices, servers: HostFile, entry: ServerEntry, vault: string, env: Environment) {
  const { exclude, anyPath } = choices;
  const { [EXCLUDE]: _replaced, ...others } = serverEnvironment(servers.json);
  const isConfigured = () => serverSettings(vault, env).settings.allowAnyPath;
  setServer(servers.json, entry, {
    ...(exclude && { [EXCLUDE]: exclusionsVariable(vault, exclude, { ...env, ...others }) }),
    ...(anyPath === true && { [ANY_PATH]: '1' }),
    ...(anyPath === false && { [ANY_PATH]: isConfigured() ? '0' : undefined }),
  });
}

function notesOnAccess(before: Settings, { excludedFolders, allowAnyPath }: Settings): string[] {
  const opened = before.excludedFolders.filter((folder) => !excludedFolders.includes(folder));
  return [
    ...(excludedFolders.length > 0 ? [`Kept out of the index: ${excludedFolders.join(', ')}.`] : []),
    ...(opened.length > 0 ? [`No longer kept out: ${opened.join(', ')}.`] : []),
    ...(allowAnyPath ? ['The tools may read files anywhere on this computer, without a prompt.'] : []),
  ];
}

function nextSteps(vault: string, state: ClaudeState, earlier: ClaudeState | null): string[] {
  if (earlier?.pending && !state.pending) return ['The tools now appear in Claude Code. If they do not, restart it.'];
  const start = `Start or restart Claude Code in ${vault}, and approve the node-search server if it asks.`;
  return state.pending ? [start, 'Then type /node-search-setup. The tools stay hidden until that is done.'] : [start];
}

export function planClaude(vault: string, choices: ClaudeChoices, program: Program, env: Environment): Plan {
  const earlier = readState(vault);
  const shared = choices.shared ?? earlier?.shared ?? false;
  const servers = new HostFile(vault, SERVERS_FILE);
  const settings = new HostFile(vault, settingsName(shared));
  const found = preexistingIn(vault, servers, settings, earlier);

  const entry = serverEntry(program, [vault]);
  refuseVariables(entry);
  const settingsOfServer = () => serverSettings(vault, { ...env, ...serverEnvironment(servers.json) }).settings;
  const servedBefore = settingsOfServer();
  setServerFrom(choices, servers, entry, vault, env);
  const served = settingsOfServer();
  const state: ClaudeState = {
    version: 1,
    pending: choices.guided ?? false,
    hook: choices.hook ?? earlier?.hook ?? 'block',
    hookBash: choices.hookBash ?? earlier?.hookBash ?? false,
    shared,
    cacheFolder: pidFileFolder(served, env) ?? '',
    found,
  };
  allow(settings.json);
  setHook(settings.json, state.hook === 'off' ? null : hookGroup(program, vault, state.hookBash));

  const isMoved = earlier !== null && earlier.shared !== shared;
  const hook =
    state.hook === 'off' ? 'no hook' : `a hook on ${state.hookBash ? 'Grep, Glob and Bash' : 'Grep and Glob'}`;
  return {
    changes: [
      ...program.changes,
      ...servers.changes([], 'the node-search server'),
      ...settings.changes(found.empty ?? [], `its tools allowed without a prompt, and ${hook}`),
      ...(isMoved ? clearedSettings(new HostFile(vault, settingsName(earlier.shared)), earlier.found) : []),
      ...skillChanges(vault, program),
      // Last, since a running server takes a change here to mean that the rest is in place.
      ...changeTo(stateFile(vault), `${JSON.stringify(state, null, 2)}\n`, `these choices (hook: ${state.hook})`),
    ],
    notes: [
      ...(vault === homeFolder(env) ? ['This is your whole home folder. To name a vault, use --root.'] : []),
      ...(!earlier && found.server ? ['Your own node-search server entry is changed. --remove puts it back.'] : []),
      ...notesOnAccess(servedBefore, served),
    ],
    nextSteps: nextSteps(vault, state, earlier),
  };
}

export function planClaudeRemoval(vault: string, env: Environment): Plan {
  const state = readState(vault);
  const found = state?.found ?? {};
  const keep = found.empty ?? [];
  const servers = new HostFile(vault, SERVERS_FILE);
  // With the state deleted, our skill or hook shows that setup was here. An entry made by hand is left alone.
  const settings = (state ? [state.shared] : [false, true]).map((shared) => new HostFile(vault, settingsName(shared)));
  if (!state && !isOurSkill(vault) && settings.every((file) => installedHooks(file.json).length === 0)) {
    return { changes: [], notes: [`${vault} has no set-up for Claude Code.`], nextSteps: [] };
  }
  const copy = lastingCopyFolder(env);
  const usedCopy = String(servers.json.get([...SERVER, 'args', 0])).startsWith(copy);
  if (found.server) servers.json.restore(SERVER, found.server);
  else servers.json.remove(SERVER);
  return {
    changes: [
      ...servers.changes(keep, found.server ? 'put your own server entry back' : 'take out the server'),
      ...settings.flatMap((file) => clearedSettings(file, found)),
      ...(isOurSkill(vault) ? changeTo(path.join(vault, SKILL_FILE), null, 'the skill') : []),
      ...changeTo(stateFile(vault), null, 'the choices of the set-up'),
      ...prunedFolders(vault, keep),
    ],
    notes: usedCopy ? [`${copy} stays, as other set-ups may run it. Delete it if none does.`] : [],
    nextSteps: ['Restart Claude Code.'],
  };
}
