// The set-up of Claude Code for every project, in the user's own files.

import type { Environment } from '../../config/folders.js';
import { serverEntry } from '../clients.js';
import { changeTo, type Plan } from '../plan/changes.js';
import type { Program } from '../program.js';
import { removedSkill, usageSkillChanges, usageSkillFile } from '../skills.js';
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
import { hasUserHook, hookCommand, isAllowed, SERVER, setAllowed, setHooks } from './entries.js';
import { userFiles } from './files.js';
import { pidFileFolder } from './setup-watch.js';
import { type ClaudeState, claudeFolder, type Preexisting, readState, USER_FLAG, userStateFile } from './state.js';

/** Claude Code keeps the person's account in its file of servers. */
const OWNER_ONLY = 0o600;

function preexistingIn(files: ReturnType<typeof userFiles>): Preexisting {
  if (hasUserHook(files.settings.json)) return {};
  const empty = Object.values(files).flatMap((file) => file.foundEmpty());
  const server = files.servers.json.sourceOf(SERVER);
  return {
    ...(empty.length > 0 && { empty }),
    ...(server && { server }),
    ...(isAllowed(files.settings.json) && { allowed: true }),
  };
}

export function planClaudeUser(roots: string[], choices: ClaudeChoices, program: Program, env: Environment): Plan {
  const earlier = readState(userStateFile(env));
  const files = userFiles(env);
  const found = earlier?.found ?? preexistingIn(files);
  const { settings, notes } = installServer(files.servers, serverEntry(program, roots), roots, choices, env);
  const state: ClaudeState = {
    version: 1,
    pending: false,
    ...hookChoice(choices, earlier),
    shared: false,
    cacheFolder: pidFileFolder(settings, env) ?? '',
    roots,
    found,
  };
  setAllowed(files.settings.json, true);
  const hooks = installHooks(files.settings, hookCommand(program, USER_FLAG), state);
  const server = files.servers.changes([], `the node-search server for ${roots.join(' and ')}`);
  return {
    changes: [
      ...program.changes,
      ...server.map((change) => ({ ...change, newMode: OWNER_ONLY })),
      ...files.settings.changes(found.empty, `its tools allowed without a prompt; ${hooks}`),
      ...usageSkillChanges(claudeFolder(env), claudeOffer(settings)),
      ...stateChanges(userStateFile(env), state),
    ],
    notes: [
      `In every project, Claude Code may read ${roots.join(' and ')} without a prompt.`,
      ...(!earlier && found.server ? [OWN_SERVER_NOTE] : []),
      ...notes,
    ],
    nextSteps: ['Start or restart Claude Code, in any folder.'],
  };
}

export function planClaudeUserRemoval(env: Environment): Plan {
  const state = readState(userStateFile(env));
  const files = userFiles(env);
  if (!state && !hasUserHook(files.settings.json)) {
    return { changes: [], notes: ['Claude Code has no set-up for every project.'], nextSteps: [] };
  }
  const found = state?.found ?? {};
  setHooks(files.settings.json, []);
  if (!found.allowed) setAllowed(files.settings.json, false);
  const server = removeServer(files.servers, found, env);
  return {
    changes: [
      ...server.changes,
      ...files.settings.changes(found.empty, 'take out our entries'),
      ...removedSkill(usageSkillFile(claudeFolder(env))),
      ...changeTo(userStateFile(env), null, 'the choices of the set-up'),
      ...files.folders.pruned(found.empty),
    ],
    notes: server.notes,
    nextSteps: ['Restart Claude Code.'],
  };
}
