// The set-up of Claude Code in one vault.

import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { type Environment, homeFolder } from '../../config/folders.js';
import { NodeSearchError } from '../../support/errors.js';
import { packageFile } from '../../support/package-files.js';
import { serverEntry } from '../clients.js';
import { type Change, changeTo, type Plan } from '../plan/changes.js';
import { isOnPath, type Program } from '../program.js';
import { isOurSkill, removedSkill, usageSkillChanges, usageSkillFile } from '../skills.js';
import {
  type ClaudeChoices,
  claudeOffer,
  hookChoice,
  installHooks,
  installServer,
  OWN_SERVER_NOTE,
  removeServer,
  stateChanges,
} from './choices.js';
import {
  APPROVED,
  commandFor,
  hasBashHook,
  hasUserHook,
  hookCommand,
  installedHooks,
  isAllowed,
  isListed,
  NAME,
  PORTABLE_HOOK,
  PORTABLE_SERVER,
  REFUSED,
  SERVER,
  setAllowed,
  setHooks,
  setListed,
} from './entries.js';
import { setupSkillFile, type VaultFiles, vaultFiles } from './files.js';
import { pidFileFolder } from './setup-watch.js';
import { type ClaudeState, type Preexisting, readState, stateFile, userStateFile } from './state.js';

const permissionFile = (files: VaultFiles, isShared: boolean) => (isShared ? files.shared : files.local);

/** With no `program`, its commands name no path. */
function setupSkillChanges(vault: string, program: Program | null): Change[] {
  const file = setupSkillFile(vault);
  if (existsSync(file) && !isOurSkill(file)) {
    throw new NodeSearchError('denied', `${file} was not written by node-search. Rename its folder, then try again.`);
  }
  const text = readFileSync(packageFile('dist', 'SKILL.md'), 'utf8').replace(/\{\{(\w+)\}\}/g, (_, subcommand) =>
    program
      ? commandFor(program, 'cli.js', 'setup', subcommand, '--root', vault)
      : `${NAME} setup ${subcommand} --root .`,
  );
  return changeTo(file, text, 'the skill that guides a set-up');
}

/** Taken before this run changes anything. Setup leaves nothing empty behind, so whatever is empty is the person's. */
function preexistingIn(vault: string, files: VaultFiles, isShared: boolean, state: ClaudeState | null): Preexisting {
  // With the state deleted, the entries that are there are still ours.
  const isFirstRun = !state && !isOurSkill(setupSkillFile(vault));
  const isNewFile = isFirstRun || (state !== null && state.shared !== isShared);
  const written = [files.servers, files.local, permissionFile(files, isShared), ...(isFirstRun ? [files.folders] : [])];
  const empty = new Set([...(state?.found.empty ?? []), ...written.flatMap((file) => file.foundEmpty())]);
  const server = isFirstRun ? files.servers.json.sourceOf(SERVER) : state?.found.server;
  const allowed = isNewFile ? isAllowed(permissionFile(files, isShared).json) : state?.found.allowed;
  const answer = isFirstRun
    ? [REFUSED, APPROVED].find((list) => isListed(files.local.json, [list]))
    : state?.found.answer;
  return {
    ...(empty.size > 0 && { empty: [...empty] }),
    ...(server && { server }),
    ...(allowed && { allowed }),
    ...(server && answer && { answer }),
  };
}

/** Started below the vault's top, Claude Code finds its settings only in `settings.local.json` at the top of a repository. */
export function worksInSubfolders(vault: string, hasSharedEntries: boolean): boolean {
  return !hasSharedEntries && existsSync(path.join(vault, '.git'));
}

function notesOnPlace(vault: string, isShared: boolean, isPortable: boolean, env: Environment): string[] {
  const notes: [boolean, string][] = [
    [vault === homeFolder(env), 'This is your whole home folder. To name a vault, use --root.'],
    [isPortable, 'The entries name no path. Whoever shares the vault needs node-search on their PATH.'],
    [
      isShared && !isPortable,
      'This release of node-search is not on your PATH, so .mcp.json and the skill hold paths of this computer, and ' +
        'the hook stays in settings.local.json. To share them too, install it globally and run this again.',
    ],
    [
      !worksInSubfolders(vault, isShared),
      "Start Claude Code in the vault's top folder: below it, the tools ask first and there is no hook.",
    ],
    [true, 'For these notes in every project and folder, use setup claude --user.'],
  ];
  return notes.filter(([applies]) => applies).map(([, note]) => note);
}

function nextSteps(vault: string, state: ClaudeState, earlier: ClaudeState | null): string[] {
  if (earlier?.pending && !state.pending) return ['The tools now appear in Claude Code. If they do not, restart it.'];
  const start = `Start or restart Claude Code in ${vault}.`;
  return state.pending ? [start, 'Then type /node-search-setup. The tools stay hidden until that is done.'] : [start];
}

export function planClaude(vault: string, choices: ClaudeChoices, program: Program, env: Environment): Plan {
  const earlier = readState(stateFile(vault));
  const isShared = choices.shared ?? earlier?.shared ?? false;
  const isPortable = isShared && isOnPath(env);
  const files = vaultFiles(vault);
  const { servers, local, shared } = files;
  const found = preexistingIn(vault, files, isShared, earlier);

  const entry = isPortable ? PORTABLE_SERVER : serverEntry(program, [vault]);
  const { settings, notes } = installServer(servers, entry, [vault], choices, env);
  const state: ClaudeState = {
    version: 1,
    pending: choices.guided ?? false,
    ...hookChoice(choices, earlier),
    shared: isShared,
    cacheFolder: isPortable ? '' : (pidFileFolder(settings, env) ?? ''),
    found,
  };

  // Release 1.0.0 stored its default and `--no-hook-bash` alike, so the person is told, and can choose again.
  const startsWatchingBash =
    earlier !== null &&
    choices.hookBash === undefined &&
    state.watchesBash &&
    state.hook !== 'off' &&
    ![local, shared].some(({ json }) => hasBashHook(json));

  if (earlier && earlier.shared !== isShared && !earlier.found.allowed) {
    setAllowed(permissionFile(files, earlier.shared).json, false);
  }
  setAllowed(permissionFile(files, isShared).json, true);
  if (isPortable) setHooks(local.json, []);
  else if (earlier?.shared) setHooks(shared.json, []);
  const hooks = installHooks(
    isPortable ? shared : local,
    isPortable ? PORTABLE_HOOK : hookCommand(program, vault),
    state,
  );
  // Claude Code would ask whether the server may run, and the answer that it preselects is no.
  setListed(local.json, [APPROVED], true);
  setListed(local.json, [REFUSED], false);

  const allowed = 'its tools allowed without a prompt';
  const purposes = (...parts: (string | false)[]) => parts.filter(Boolean).join('; ') || 'take out our entries';
  return {
    changes: [
      ...(isPortable ? [] : program.changes),
      ...servers.changes([], 'the node-search server'),
      ...local.changes(found.empty, purposes('the server approved', !isShared && allowed, !isPortable && hooks)),
      ...shared.changes(found.empty, purposes(isShared && allowed, isPortable && hooks)),
      ...usageSkillChanges(path.join(vault, '.claude'), claudeOffer(settings)),
      ...setupSkillChanges(vault, isPortable ? null : program),
      ...stateChanges(stateFile(vault), state),
    ],
    notes: [
      ...(!earlier && found.server ? [OWN_SERVER_NOTE] : []),
      ...(isListed(shared.json, [REFUSED]) ? [`${shared.json.file} turns the server off, by ${REFUSED}.`] : []),
      ...(startsWatchingBash ? ['The hook now watches Bash too. To leave Bash alone, add --no-hook-bash.'] : []),
      ...notes,
      ...notesOnPlace(vault, isShared, isPortable, env),
    ],
    nextSteps: nextSteps(vault, state, earlier),
  };
}

export function planClaudeRemoval(vault: string, env: Environment): Plan {
  const state = readState(stateFile(vault));
  const found = state?.found ?? {};
  const files = vaultFiles(vault);
  // In the home folder, settings.json and the usage skill may belong to the set-up for every project.
  const holdsUserSetup =
    existsSync(userStateFile({ CLAUDE_CONFIG_DIR: path.join(vault, '.claude') })) ||
    (state?.shared !== false && hasUserHook(files.shared.json));
  const settings = holdsUserSetup || state?.shared === false ? [files.local] : [files.local, files.shared];
  // With the state deleted, our skill or hook shows that setup was here. An entry made by hand is left alone.
  if (!state && !isOurSkill(setupSkillFile(vault)) && settings.every(({ json }) => installedHooks(json).length === 0)) {
    const note = `${vault} has no set-up for Claude Code. To undo the one for every project, add --user.`;
    return { changes: [], notes: [note], nextSteps: [] };
  }
  for (const file of found.allowed ? [] : settings) {
    if (!state || file === permissionFile(files, state.shared)) setAllowed(file.json, false);
  }
  for (const { json } of settings) setHooks(json, []);
  for (const list of [APPROVED, REFUSED]) setListed(files.local.json, [list], list === found.answer);
  const server = removeServer(files.servers, found, env);
  return {
    changes: [
      ...server.changes,
      ...settings.flatMap((file) => file.changes(found.empty, 'take out our entries')),
      ...(holdsUserSetup ? [] : removedSkill(usageSkillFile(path.join(vault, '.claude')))),
      ...removedSkill(setupSkillFile(vault)),
      ...changeTo(stateFile(vault), null, 'the choices of the set-up'),
      ...files.folders.pruned(found.empty),
    ],
    notes: server.notes,
    nextSteps: ['Restart Claude Code.'],
  };
}
