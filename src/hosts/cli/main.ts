import { readFileSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { renderFailure, toFailure } from '../../call/render.js';
import { loadSettings } from '../../config/load.js';
import { plainToolName } from '../../config/tool-names.js';
import { messageOf, NodeSearchError } from '../../support/errors.js';
import { typosBetween } from '../../support/near-names.js';
import { optimizeLate } from '../../support/v8-flags.js';
import { VERSION } from '../../support/version.js';
import { TOOLS } from '../../tools/table.js';
import { addDoctorCommand } from './doctor-command.js';
import { collect, requestForRoots, sharedFlags, withSharedFlags } from './flags.js';
import { addCheckCommand, addGraphCommand } from './health-commands.js';
import { stderr, stdout } from './output.js';
import { addHookCommand, addSetupCommand } from './setup-command.js';
import { EXIT, harmless, print, remark, reportFailedWrites } from './terminal.js';
import { TOOL_DECLARATIONS } from './tool-commands.js';

const STDIN = 0;

function parseArguments(json: string): unknown {
  try {
    return JSON.parse((json === '-' ? readFileSync(STDIN, 'utf8') : json).trim());
  } catch (error) {
    const example = `node-search call search '{"query":"garden"}'`;
    throw new NodeSearchError('invalid_argument', `The arguments are not JSON: ${messageOf(error)}. Try: ${example}`);
  }
}

function addCallCommand(program: Command): void {
  withSharedFlags(program.command('call'))
    .description("call any tool with an agent's arguments, and print its answer")
    .argument('<tool>', TOOLS.map((tool) => tool.name).join(', '))
    .argument('[json]', 'its arguments as a JSON object, or - to read them from stdin', '{}')
    .action(async (tool: string, json: string, _flags: unknown, command: Command) => {
      const { runCall } = await import('./run-tool.js');
      await runCall(command, plainToolName(tool), parseArguments(json));
    });
}

function addMcpCommand(program: Command): void {
  program
    .command('mcp')
    .description('serve the tools to an MCP client on stdin and stdout')
    .argument('[root...]', 'folders that may be read (default: the configured roots, else those of the client)')
    .option('--root <dir>', 'the same as naming the folder', collect)
    .option('--project', 'serve the nearest folder, from the current one up, whose .mcp.json has this server')
    .action(async (roots: string[], flags: { project?: true }, command: Command) => {
      const named = [...roots, ...sharedFlags(command).roots];
      if (flags.project) named.unshift((await import('../../setup/folders.js')).currentProject());
      const { startMcp } = await import('../mcp/start.js');
      await startMcp((env, offered = named) => loadSettings({ ...requestForRoots(offered), env }));
    });
}

/** In the order of the help. Each only declares its command, and `import()`s the code that runs it. */
const COMMANDS = new Map<string, (program: Command) => void>([
  ...TOOL_DECLARATIONS,
  ['check', addCheckCommand],
  ['graph', addGraphCommand],
  ['call', addCallCommand],
  ['mcp', addMcpCommand],
  ['hook', addHookCommand],
  ['setup', addSetupCommand],
  ['doctor', addDoctorCommand],
]);

/** Words that name no command are a search. A slip in a command's name, or a tool's name, is left for an error. */
function withDefaultCommand(words: readonly string[]): string[] {
  const at = words.findIndex((word, place) => !/^--(?:json$|root\b)/.test(word) && words[place - 1] !== '--root');
  const first = words[at];
  if (first === undefined || first.startsWith('-') || COMMANDS.has(first) || first === 'help') return [...words];
  const isSlip = first.length > 3 && [...COMMANDS.keys()].some((name) => typosBetween(first, name) === 1);
  return isSlip || TOOLS.some(({ name }) => name === plainToolName(first))
    ? [...words]
    : words.toSpliced(at, 0, 'search');
}

const program = withSharedFlags(new Command('node-search'))
  .description('Decide what to read in a Markdown or Obsidian vault, then read just that.')
  .version(VERSION)
  .enablePositionalOptions()
  .exitOverride()
  .configureOutput({ writeOut: (text) => stdout.write(text), writeErr: (text) => stderr.write(text) })
  .addHelpText(
    'after',
    '\nWords without a command are a search. With no root configured, the current folder is searched.\nExit codes: 0 found, 1 no match, 2 error.',
  );
// Declaring their flags takes milliseconds. So once the first word names a command, the others are left out.
const words = withDefaultCommand(process.argv.slice(2));
const named = COMMANDS.get(words[0] ?? '');
for (const addCommand of named ? [named] : COMMANDS.values()) addCommand(program);

let wantsJson = false;
program.hook('preAction', (_program, command) => {
  wantsJson = sharedFlags(command).json;
});

reportFailedWrites();
if (new Map(TOOL_DECLARATIONS).has(words[0] ?? '')) {
  optimizeLate();
  // Once nothing is left to do, Node would still take milliseconds to free the heap piece by piece.
  process.once('beforeExit', () => process.exit());
} else {
  // Servers and prompts write to the streams themselves.
  for (const output of [stdout, stderr]) output.open();
}
program.parseAsync(words, { from: 'user' }).catch((error: unknown) => {
  if (error instanceof CommanderError) {
    // Commander has printed the help or the complaint already.
    process.exitCode = error.exitCode === 0 ? 0 : EXIT.error;
  } else {
    if (wantsJson) print(harmless(renderFailure(error)));
    remark(`node-search: ${toFailure(error).message}`);
    process.exitCode = EXIT.error;
  }
});
