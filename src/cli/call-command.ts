import { readFileSync } from 'node:fs';
import type { Command } from 'commander';
import { messageOf, NodeSearchError } from '../support/errors.js';
import { ToolRunner } from '../tools/call/runner.js';
import { TOOLS } from '../tools/table.js';
import { withProgress } from './progress.js';
import { commandSettings, withSharedFlags } from './shared-flags.js';
import { harmless, print } from './terminal.js';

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
      const runner = new ToolRunner(TOOLS, commandSettings(command).settings, {
        waitForDocuments: true,
        singleCall: true,
      });
      try {
        print(harmless(await withProgress((onProgress) => runner.run(tool, parseArguments(json), { onProgress }))));
      } finally {
        await runner.close();
      }
    });
}
