import path from 'node:path';
import type { Program } from './program.js';

export type ServerEntry = { command: string; args: string[] };

export function serverEntry({ node, folder }: Program, roots: readonly string[]): ServerEntry {
  return { command: node, args: [path.join(folder, 'dist', 'cli.js'), 'mcp', ...roots] };
}

const json = (value: unknown): string => JSON.stringify(value, null, 2);
export const underMcpServers = (entry: ServerEntry): string => json({ mcpServers: { 'node-search': entry } });

/** A JSON string is also a TOML string, once the one control character that JSON leaves bare is escaped. */
const toml = (text: string): string => JSON.stringify(text).replaceAll('\u007f', '\\u007f');

/** The clients whose settings people edit themselves: where the entry goes, and how it is spelled there. */
const CLIENTS = {
  'claude-desktop': { place: 'Claude Desktop: claude_desktop_config.json', spell: underMcpServers },
  cursor: { place: 'Cursor: ~/.cursor/mcp.json, or .cursor/mcp.json in a project', spell: underMcpServers },
  vscode: {
    place: 'VS Code: .vscode/mcp.json',
    spell: (entry: ServerEntry) => json({ servers: { 'node-search': { type: 'stdio', ...entry } } }),
  },
  codex: {
    place: 'Codex: ~/.codex/config.toml',
    spell: ({ command, args }: ServerEntry) =>
      `[mcp_servers.node-search]\ncommand = ${toml(command)}\nargs = [${args.map(toml).join(', ')}]`,
  },
} as const;

export type ClientName = keyof typeof CLIENTS;

/** One client's entry alone, fit for a pipe, or each client's under its title. */
export function entriesText(entry: ServerEntry, client?: ClientName): string {
  if (client) return CLIENTS[client].spell(entry);
  return Object.values(CLIENTS)
    .map(({ place, spell }) => `# ${place}\n${spell(entry)}`)
    .join('\n\n');
}
