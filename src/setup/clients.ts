import path from 'node:path';
import type { Environment } from '../config/folders.js';
import type { Settings } from '../config/settings.js';
import { exclusionVariables, hostEnvironment, serverSettings } from './access.js';
import type { Program } from './program.js';

export type ServerEntry = { command: string; args: string[]; env?: Environment };

export function serverEntry({ node, folder }: Program, roots: readonly string[]): ServerEntry {
  return { command: node, args: [path.join(folder, 'dist', 'cli.js'), 'mcp', ...roots] };
}

/** An entry for the person to paste, and the settings that its server will have. */
export function printedEntry(
  program: Program,
  roots: readonly string[],
  shell: Environment,
): { entry: ServerEntry; settings: Settings } {
  const variables = Object.entries(exclusionVariables(roots, shell)).filter(([, value]) => value);
  const env = Object.fromEntries(variables);
  return {
    entry: { ...serverEntry(program, roots), ...(variables.length > 0 && { env }) },
    settings: serverSettings(roots, hostEnvironment(shell, env)).settings,
  };
}

const json = (value: unknown): string => JSON.stringify(value, null, 2);
export const underMcpServers = (entry: object): string => json({ mcpServers: { 'node-search': entry } });

/** A JSON string is also a TOML string, once the one control character that JSON leaves bare is escaped. */
const toml = (text: string): string => JSON.stringify(text).replaceAll('\u007f', '\\u007f');

function asTomlTable({ command, args, env = {} }: ServerEntry): string {
  const variables = Object.entries(env).map(([name, value = '']) => `${name} = ${toml(value)}`);
  return [
    '[mcp_servers.node-search]',
    `command = ${toml(command)}`,
    `args = [${args.map(toml).join(', ')}]`,
    ...(variables.length > 0 ? [`env = { ${variables.join(', ')} }`] : []),
  ].join('\n');
}

/** The clients whose settings people edit themselves: where the entry goes, and how it is spelled there. */
const CLIENTS = {
  'claude-desktop': { place: 'Claude Desktop: claude_desktop_config.json', spell: underMcpServers },
  cursor: { place: 'Cursor: ~/.cursor/mcp.json, or .cursor/mcp.json in a project', spell: underMcpServers },
  vscode: {
    place: 'VS Code: .vscode/mcp.json',
    spell: (entry: ServerEntry) => json({ servers: { 'node-search': { type: 'stdio', ...entry } } }),
  },
  codex: { place: 'Codex: ~/.codex/config.toml', spell: asTomlTable },
} as const;

export type ClientName = keyof typeof CLIENTS;

/** One client's entry alone, fit for a pipe, or each client's under its title. */
export function entriesText(entry: ServerEntry, client?: ClientName): string {
  if (client) return CLIENTS[client].spell(entry);
  return Object.values(CLIENTS)
    .map(({ place, spell }) => `# ${place}\n${spell(entry)}`)
    .join('\n\n');
}
