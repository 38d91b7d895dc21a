import type { Command } from 'commander';
import { ToolRunner } from '../../call/runner.js';
import { NodeSearchError } from '../../support/errors.js';
import { LIMITS } from '../../support/limits.js';
import { type KnownTool, TOOLS } from '../../tools/table.js';
import type { Naming } from '../../vault/context.js';
import { flagOf, searchSettings, sharedFlags } from './flags.js';
import { EXIT, harmless, print, remark, withProgress } from './terminal.js';
import { TOOL_COMMANDS, type ToolCommand } from './tool-commands.js';
import type { Arguments, Invocation, View } from './views/view.js';

const COMMAND_NAMING: Naming = {
  toolName(name) {
    const [command] = Object.entries(TOOL_COMMANDS).find(([, { tool }]) => tool === name) ?? [`call ${name}`];
    return `node-search ${name === 'list_folders' ? 'ls' : command}`;
  },
  argument(name, value) {
    if (value === undefined || value === true) return flagOf(name);
    if (value === false) return flagOf(`no_${name}`);
    const text = String(value);
    return `${flagOf(name)} ${/^[\w./:,=-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`}`;
  },
};

/** The default caps spare a model's context. A person reads a page at a time, and `--limit` bounds that. */
function withLargestCap(tool: string, args: Arguments): Arguments {
  const parameters = TOOLS.find(({ name }) => name === tool)?.parameters ?? {};
  const cap = ['max_chars', 'max_total_chars'].find((name) => name in parameters);
  return cap ? { [cap]: LIMITS.answerChars, ...args } : args;
}

export function runnerFor(command: Command, naming?: Naming): ToolRunner<KnownTool> {
  return new ToolRunner(TOOLS, searchSettings(command), { waitForDocuments: true, singleCall: true, naming });
}

/** `node-search call`: the answer as an agent gets it, whether or not anything matched. */
export async function runCall(command: Command, tool: string, args: unknown): Promise<void> {
  const runner = runnerFor(command);
  try {
    print(harmless(await withProgress((onProgress) => runner.run(tool, args, { onProgress }))));
  } finally {
    await runner.close();
  }
}

function withOperands(command: Command, flags: Arguments, fills: string | undefined): Arguments {
  if (!fills) return flags;
  const words = command.args.join(' ');
  if (words && fills in flags) {
    throw new NodeSearchError('invalid_argument', `Give ${JSON.stringify(words)} or ${flagOf(fills)}, not both.`);
  }
  return { [fills]: words, ...flags };
}

export async function runToolCommand({ fills, load }: ToolCommand, command: Command, flags: Arguments): Promise<void> {
  const { json } = sharedFlags(command);
  const runner = runnerFor(command, COMMAND_NAMING);
  const views: View[] = [];
  const respond = <Name extends KnownTool['name']>(tool: Name, args: Arguments) =>
    withProgress((onProgress) =>
      runner.ask(tool, json ? args : withLargestCap(tool, args), { onProgress, englishKeys: !json, isPrinted: !json }),
    );
  const ask: Invocation['ask'] = async (tool, args) => (await respond(tool, args)).value;
  const show: Invocation['show'] = async (tool, args, viewOf) => {
    const { value, text } = await respond(tool, args);
    const view = viewOf(value);
    views.push(view);
    if (!json) print(view.text);
    else print(harmless(typeof value === 'string' ? JSON.stringify({ text }) : text));
  };
  try {
    const run = await load();
    await run({ command, flags, args: withOperands(command, flags, fills), json, naming: COMMAND_NAMING, ask, show });
    const withResults = views.filter(({ found }) => found);
    // `ls` asks for folders and for files. An empty half has nothing to explain while the other half has entries.
    const remarks = (withResults.length > 0 ? withResults : views).flatMap((view) => view.remarks);
    if (!json) for (const text of new Set(remarks)) remark(text);
    if (withResults.length === 0) process.exitCode = EXIT.noMatch;
  } finally {
    await runner.close();
  }
}
