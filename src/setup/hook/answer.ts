import { readFileSync, writeSync } from 'node:fs';
import path from 'node:path';
import { isJsonObject, type JsonObject } from '../../support/json.js';
import { truePath } from '../../support/true-path.js';
import { blockOnce, foldersToLookIn, type RunningServer, serversOf } from '../claude/running-servers.js';
import { type ClaudeState, projectAbove, readState, stateFile, USER_FLAG, userStateFile } from '../claude/state.js';
import { claudeToolName } from '../usage.js';
import { searchOfBash } from './bash-search.js';
import { type DiskSearch, searchOfGlob, searchOfGrep } from './disk-search.js';
import { equivalentCall, indexedPathOf } from './equivalent-call.js';

/** Never `allow`, which would skip the person's own permission prompt. */
type HookAnswer =
  | { readonly permissionDecision: 'deny'; readonly permissionDecisionReason: string }
  | { readonly additionalContext: string };

function searchOf(tool: unknown, input: JsonObject, cwd: string): DiskSearch | null {
  if (tool === 'Bash') return typeof input.command === 'string' ? searchOfBash(input.command, cwd) : null;
  const search = tool === 'Grep' ? searchOfGrep(input) : tool === 'Glob' ? searchOfGlob(input) : null;
  return search && { ...search, path: path.resolve(cwd, search.path) };
}

/** The set-up that started the hook, by its argument: a vault, `--user`, or none in a vault that names no path. */
function setupOf(argument: string | undefined, project: string): { state: ClaudeState | null; vaults: string[] } {
  if (argument === USER_FLAG) {
    const state = readState(userStateFile(process.env));
    return { state, vaults: state?.roots ?? [] };
  }
  const vault = argument === undefined ? projectAbove(truePath(project)) : path.normalize(argument);
  return vault === undefined ? { state: null, vaults: [] } : { state: readState(stateFile(vault)), vaults: [vault] };
}

/** What to tell Claude Code about the call in `payload`. Null lets it go ahead. */
function answerTo(payload: unknown, argument: string | undefined): HookAnswer | null {
  if (!isJsonObject(payload) || !isJsonObject(payload.tool_input) || typeof payload.cwd !== 'string') return null;
  const { tool_name: tool, tool_input: input, session_id: session } = payload;
  const search = searchOf(tool, input, payload.cwd);
  if (!search) return null;
  const project = process.env.CLAUDE_PROJECT_DIR;
  const { state, vaults } = setupOf(argument, project ?? payload.cwd);
  if (!state || state.pending || state.hook === 'off') return null;
  // Under our name, another project may have a server for other notes, or none.
  const isOfThisProject = (server: RunningServer) =>
    !project || !server.project || server.project === path.resolve(project);

  for (const vault of vaults) {
    const server = serversOf(vault, foldersToLookIn(state.cacheFolder, process.env)).find(isOfThisProject);
    const call = server && equivalentCall(search, (target) => indexedPathOf(target, vault, server));
    if (!call || !server.tools.includes(call.tool)) continue;
    const ready = `${claudeToolName(call.tool)} ${JSON.stringify(call.args)}`;
    const opening = 'node-search has this vault indexed.';
    if (state.hook === 'warn') return { additionalContext: `${opening} For such a search, call:\n${ready}` };
    if (!blockOnce(server, JSON.stringify([session, tool, search]))) return null;
    const reason = `${opening} Call this instead:\n${ready}\nIf it does not serve, repeat the same ${tool} call, and it will run.`;
    return { permissionDecision: 'deny', permissionDecisionReason: reason };
  }
  return null;
}

const [STDIN, STDOUT] = [0, 1];

/** Reads Claude Code's message from stdin, and prints nothing unless there is advice. */
export function answerOnStdout(argument: string | undefined): void {
  try {
    const answer = answerTo(JSON.parse(readFileSync(STDIN, 'utf8')), argument);
    if (answer) writeSync(STDOUT, JSON.stringify({ hookSpecificOutput: { hookEventName: 'PreToolUse', ...answer } }));
  } catch {
    // Fail open: whatever went wrong, the search goes ahead.
  }
}
