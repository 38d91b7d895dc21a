import { readFileSync } from 'node:fs';
import type { Command } from 'commander';
import { messageOf, NodeSearchError } from '../support/errors.js';
import { TOOLS } from '../tools/table.js';
import { withSharedFlags } from './shared-flags.js';

const STDIN = 0;

function parseArguments(json: string): unknown {
  try {
    return JSON.parse((json === '-' ? readFileSync(STDIN, 'utf8') : json).trim());
  } catch (error) {
    const example = `node-search call search '{"query":"garden"}'`;
    throw new NodeSearchError('invalid_argument', `The arguments are not JSON: ${messageOf(error)}. Try: ${example}`);
  }
}

export function addCallCommand(program: Command): void {
  withSharedFlags(program.command('call'))
    .description('call any tool, and print the answer that an agent would get')
    .argument('<tool>', TOOLS.map((tool) => tool.name).join(', '))
    .argument('[json]', 'its arguments as a JSON object, or - to read them from stdin', '{}')
    .action(async (tool: string, json: string, _flags: unknown, command: Command) => {
      const { runCall } = await import('./run-tool.js');
      await runCall(command, tool, parseArguments(json));
    });
}
