import path from 'node:path';
import { isJsonObject, type JsonObject } from '../../support/json.js';
import { blockOnce, foldersToLookIn, serversOf } from '../claude/running-servers.js';
import { readState } from '../claude/state.js';
import { searchOfBash } from './bash-search.js';
import { type DiskSearch, searchOfGlob, searchOfGrep } from './disk-search.js';
import { equivalentCall, indexedPathOf } from './equivalent-call.js';

/** Never `allow`, which would skip the person's own permission prompt. */
export type HookAnswer =
  | { readonly permissionDecision: 'deny'; readonly permissionDecisionReason: string }
  | { readonly additionalContext: string };

function searchOf(tool: unknown, input: JsonObject, cwd: string): DiskSearch | null {
  if (tool === 'Bash') return typeof input.command === 'string' ? searchOfBash(input.command, cwd) : null;
  const search = tool === 'Grep' ? searchOfGrep(input) : tool === 'Glob' ? searchOfGlob(input) : null;
  return search && { ...search, path: path.resolve(cwd, search.path) };
}

/** What to tell Claude Code about the call in `payload`. Null lets it go ahead. */
export function answerTo(payload: unknown, vaultPath: string): HookAnswer | null {
  if (!isJsonObject(payload) || !isJsonObject(payload.tool_input) || typeof payload.cwd !== 'string') return null;
  const { tool_name: tool, tool_input: input, session_id: session } = payload;
  const search = searchOf(tool, input, payload.cwd);
  const vault = path.normalize(vaultPath);
  const state = search && readState(vault);
  if (!search || !state || state.pending || state.hook === 'off') return null;
  const [server] = serversOf(vault, foldersToLookIn(state.cacheFolder, process.env));
  const call = server && equivalentCall(search, (target) => indexedPathOf(target, vault, server));
  if (!call || !server.tools.includes(call.tool)) return null;

  const ready = `mcp__node-search__${call.tool} ${JSON.stringify(call.args)}`;
  const opening = `node-search has this vault indexed. To find ${search.text ?? search.glob}`;
  if (state.hook === 'warn' || tool === 'Bash') {
    return {
      additionalContext: `${opening} in fewer tokens, call:\n${ready}`,
    };
  }
  if (!blockOnce(server, JSON.stringify([session, tool, search.path, Object.entries(input).sort()]))) return null;
  const reason = `${opening}, call this instead:\n${ready}\nIf it does not serve, repeat the same ${tool} call, and it will run.`;
  return { permissionDecision: 'deny', permissionDecisionReason: reason };
}
