import { Command, CommanderError } from 'commander';
import { VERSION } from '../support/version.js';
import { renderFailure, toFailure } from '../tools/call/render.js';
import { addCallCommand } from './call-command.js';
import { addDoctorCommand } from './doctor-command.js';
import { addCheckCommand, addGraphCommand } from './health-commands.js';
import { addMcpCommand } from './mcp-command.js';
import { addSetupCommand } from './setup-command.js';
import { sharedFlags, withSharedFlags } from './shared-flags.js';
import { EXIT, harmless, ignoreClosedPipes, print, remark } from './terminal.js';
import { addToolCommands } from './tool-commands.js';

/** In the order of the help. Each only declares its command, and `import()`s the code that runs it. */
const COMMANDS: readonly ((program: Command) => void)[] = [
  // One a line.
  addToolCommands,
  addCheckCommand,
  addGraphCommand,
  addCallCommand,
  addMcpCommand,
  addSetupCommand,
  addDoctorCommand,
];

const program = withSharedFlags(new Command('node-search'))
  .description('Decide what to read in a Markdown or Obsidian vault, then read just that.')
  .version(VERSION)
  .enablePositionalOptions()
  .exitOverride()
  .addHelpText(
    'after',
    '\nWith no root configured, the current folder is searched.\nExit codes: 0 found, 1 no match, 2 error.',
  );
for (const addCommand of COMMANDS) addCommand(program);

let wantsJson = false;
program.hook('preAction', (_program, command) => {
  wantsJson = sharedFlags(command).json;
});

ignoreClosedPipes();
program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) {
    // Commander has printed the help or the complaint already.
    process.exitCode = error.exitCode === 0 ? 0 : EXIT.error;
  } else {
    if (wantsJson) print(harmless(renderFailure(error)));
    remark(`node-search: ${toFailure(error).message}`);
    process.exitCode = EXIT.error;
  }
});
