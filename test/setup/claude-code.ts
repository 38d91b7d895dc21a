import { spawnSync } from 'node:child_process';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, vi } from 'vitest';
import { serversOf } from '../../src/setup/claude/running-servers.js';
import type { Home } from './home.js';

/** Starts the server as Claude Code does, from the entry that setup wrote. */
export async function startServer(
  home: Home,
  { clientName = 'claude-code', cwd = home.vault, file = '.mcp.json' } = {},
) {
  const { command, args, env } = home.json(file).mcpServers['node-search'];
  const transport = new StdioClientTransport({ command, args, cwd, env: { ...home.env, ...env } });
  const client = new Client({ name: clientName, version: '2.1.0' });
  await client.connect(transport);
  onTestFinished(() => client.close());
  const call = async (name: string, args: object) => {
    const { content, isError } = await client.callTool({ name, arguments: { ...args } });
    expect(isError, content[0].text).toBeUndefined();
    return content[0].text as string;
  };
  return { client, call, pid: transport.pid as number };
}

export function announcedServers(home: Home) {
  return serversOf(home.vault, [home.json('.claude/node-search/state.json').cacheFolder]);
}

export const until = (check: () => unknown) => vi.waitFor(check, { timeout: 20_000, interval: 20 });

export function payload(home: Home, tool: string, input: object, more = {}): string {
  return JSON.stringify({
    session_id: '5f0c2d1e-7a44-4b0b-9c36-0d6f5b1a9e21',
    transcript_path: `${home.folder}/.claude/projects/vault/session.jsonl`,
    cwd: home.vault,
    permission_mode: 'default',
    hook_event_name: 'PreToolUse',
    tool_name: tool,
    tool_input: input,
    tool_use_id: `toolu_${performance.now()}`,
    ...more,
  });
}

export function hookCommand(home: Home): string {
  return home.json('.claude/settings.local.json').hooks.PreToolUse[0].hooks[0].command;
}

/** Runs the very command that setup wrote, which must exit with 0 and say nothing on stderr. Null is a pass. */
export function runHook(home: Home, stdin: string, command = hookCommand(home)) {
  const options = { input: stdin, env: home.env, cwd: home.folder, encoding: 'utf8' } as const;
  const { status, stdout, stderr } = spawnSync('sh', ['-c', command], options);
  expect([status, stderr]).toEqual([0, '']);
  return stdout === '' ? null : JSON.parse(stdout).hookSpecificOutput;
}

export function suggestedCall(answer): [string, object] {
  const message = answer.permissionDecisionReason ?? answer.additionalContext;
  const [, tool, args] = /^mcp__node-search__(\w+) (.*)$/m.exec(message) ?? [];
  return [tool, JSON.parse(args)];
}
