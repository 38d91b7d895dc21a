import type { Command } from 'commander';
import { loadSettings } from '../config/load.js';
import { collect, requestForRoots, sharedFlags } from './shared-flags.js';

export function addMcpCommand(program: Command): void {
  program
    .command('mcp')
    .description('serve the tools to an MCP client on stdin and stdout')
    .argument('[root...]', 'folders that may be read (default: the configured roots)')
    .option('--root <dir>', 'the same as naming the folder', collect)
    .action(async (roots: string[], _flags: unknown, command: Command) => {
      const request = requestForRoots([...roots, ...sharedFlags(command).roots]);
      const { serveMcp } = await import('../mcp/server.js');
      await serveMcp((env) => loadSettings({ ...request, env }).settings);
    });
}
