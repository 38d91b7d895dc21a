import path from 'node:path';
import { isJsonObject, type Json, type JsonObject } from '../../support/json.js';
import type { ServerEntry } from '../clients.js';
import type { JsonPath, JsonText } from '../plan/json-text.js';
import type { Program } from '../program.js';
import { leadingWords, shellCommand } from '../shell.js';

export const SERVER = ['mcpServers', 'node-search'] as const;
export const ALLOW = ['permissions', 'allow'] as const;
export const HOOKS = ['hooks', 'PreToolUse'] as const;

/** Allows every tool of the server. They only read. */
const PERMISSION = 'mcp__node-search';
const HOOK_FILE = 'node-search-hook.cjs';
const HOOK_TIMEOUT_SECONDS = 5;

function itemsAt(settings: JsonText, at: JsonPath): Json[] {
  settings.expect(at, 'array');
  const items = settings.get(at);
  return Array.isArray(items) ? items : [];
}

export function serverEnvironment(servers: JsonText): Record<string, string> {
  servers.expect([...SERVER, 'env'], 'object');
  const env = servers.get([...SERVER, 'env']);
  return Object.fromEntries(Object.entries(isJsonObject(env) ? env : {}).map(([name, value]) => [name, String(value)]));
}

/** Other keys and variables that the person gave the entry stay. A variable with no value is taken out. */
export function setServer(servers: JsonText, entry: ServerEntry, env: Record<string, string | undefined>): void {
  servers.expect(SERVER, 'object');
  servers.set([...SERVER, 'command'], entry.command);
  servers.set([...SERVER, 'args'], entry.args);
  for (const [name, value] of Object.entries(env)) {
    if (value) servers.set([...SERVER, 'env', name], value);
    else servers.remove([...SERVER, 'env', name]);
  }
  if (servers.isEmpty([...SERVER, 'env'])) servers.remove([...SERVER, 'env']);
}

export function isAllowed(settings: JsonText): boolean {
  return itemsAt(settings, ALLOW).includes(PERMISSION);
}

export function allow(settings: JsonText): void {
  if (!isAllowed(settings)) settings.set([...ALLOW, itemsAt(settings, ALLOW).length], PERMISSION);
}

export function disallow(settings: JsonText): void {
  if (isAllowed(settings)) settings.remove([...ALLOW, itemsAt(settings, ALLOW).lastIndexOf(PERMISSION)]);
}

/** Forward slashes work on Windows too, and need no quotes. */
export function commandFor({ node, folder }: Program, file: string, ...args: string[]): string {
  const words = [node, path.join(folder, 'dist', file), ...args];
  return shellCommand(words.map((word) => word.replaceAll(path.sep, '/')));
}

export function hookGroup(program: Program, vault: string, withBash: boolean): JsonObject {
  return {
    matcher: withBash ? 'Grep|Glob|Bash' : 'Grep|Glob',
    hooks: [{ type: 'command', command: commandFor(program, HOOK_FILE, vault), timeout: HOOK_TIMEOUT_SECONDS }],
  };
}

export interface InstalledHook {
  readonly group: number;
  readonly index: number;
  /** True when its group holds none of the person's own hooks. */
  readonly alone: boolean;
  /** The words of its command: Node, the script and the vault. */
  readonly words: readonly string[];
}

/** Ours are known by the script's name, wherever it was installed. */
export function installedHooks(settings: JsonText): InstalledHook[] {
  return itemsAt(settings, HOOKS).flatMap((item, group) => {
    const hooks = isJsonObject(item) && Array.isArray(item.hooks) ? item.hooks : [];
    return hooks.flatMap((hook, index) => {
      const { words } = leadingWords(isJsonObject(hook) && typeof hook.command === 'string' ? hook.command : '');
      return words[1]?.endsWith(`/${HOOK_FILE}`) ? [{ group, index, alone: hooks.length === 1, words }] : [];
    });
  });
}

/** Leaves at most one hook of ours. It takes the place of the first old one, if that has a group to itself. */
export function setHook(settings: JsonText, wanted: JsonObject | null): void {
  const installed = installedHooks(settings);
  const kept = wanted && installed[0]?.alone ? installed.shift() : undefined;
  for (const { group, index, alone } of installed.toReversed()) {
    settings.remove(alone ? [...HOOKS, group] : [...HOOKS, group, 'hooks', index]);
  }
  if (wanted) settings.set([...HOOKS, kept?.group ?? itemsAt(settings, HOOKS).length], wanted);
}
