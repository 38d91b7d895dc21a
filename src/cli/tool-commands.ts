import type { Command } from 'commander';
import type { ToolName } from '../config/tool-names.js';
import { TOOLS } from '../tools/table.js';
import { addFlags } from './flags.js';
import { withSharedFlags } from './shared-flags.js';

export type CommandName = keyof typeof TOOL_COMMANDS;

interface ToolCommand {
  readonly tool: ToolName;
  readonly summary: string;
  /** In commander's notation. */
  readonly operands?: string;
  /** The parameter that the operands fill. */
  readonly fills?: string;
  readonly example?: string;
}

/** The commands that put one tool before a person. Their flags come from the tool table. */
export const TOOL_COMMANDS = {
  search: {
    tool: 'search',
    summary: 'find passages by their words, best first',
    operands: '[words...]',
    fills: 'query',
    example: `search '"raised bed"' compost -worms --tag garden`,
  },
  find: { tool: 'find', summary: 'find files by name, alias or glob', operands: '[name...]', fills: 'query' },
  nodes: {
    tool: 'node_search',
    summary: 'choose notes by name, properties, tags and links',
    operands: '[query...]',
    fills: 'query',
    example: 'nodes --link-state unresolved',
  },
  get: {
    tool: 'get_section',
    summary: 'print a section, symbol, lines or pages of a file',
    operands: '[file] [section...]',
    fills: 'file',
    example: ['get Plan Risks', 'get Plan.md:5-9', 'get manual.pdf:p3', "get 'costs.xlsx:Sheet1!B14'"].join(
      '\n  node-search ',
    ),
  },
  note: { tool: 'get_note', summary: "show a note's properties, links and text", operands: '<note...>', fills: 'note' },
  table: {
    tool: 'read_table',
    summary: 'print rows of a CSV, workbook or table',
    operands: '<file>',
    fills: 'file',
    example: "table costs.xlsx --where 'total>100' --columns item --columns total",
  },
  ls: { tool: 'list_files', summary: 'list folders and files', operands: '[folder]', fills: 'folder' },
  tags: { tool: 'list_tags', summary: 'list tags, most used first', operands: '[prefix]', fills: 'prefix' },
  recent: { tool: 'recent_notes', summary: 'list the notes changed last', operands: '[folder]', fills: 'folder' },
  journal: {
    tool: 'search_journal',
    summary: 'ask your journal; with no words, show the status',
    operands: '[words...]',
    fills: 'query',
    example: 'journal writing routine this week',
  },
  status: { tool: 'index_status', summary: 'show what is indexed, and what was skipped' },
  index: { tool: 'refresh_index', summary: 'build the index again' },
} as const satisfies Record<string, ToolCommand>;

function addToolCommand(program: Command, name: CommandName): void {
  const { tool, summary, operands, fills, example }: ToolCommand = TOOL_COMMANDS[name];
  const command = program.command(name).description(summary);
  if (operands) command.arguments(operands);
  if (example) command.addHelpText('after', `\nExample:\n  node-search ${example}`);
  const parameters = TOOLS.find((candidate) => candidate.name === tool)?.parameters ?? {};
  const readFlags = addFlags(command, parameters, fills);
  if (name === 'ls') command.option('--folders', 'List folders only.');
  if (name === 'search') keepWords(command);
  withSharedFlags(command).action(async () => {
    const { runToolCommand } = await import('./run-tool.js');
    await runToolCommand(name, command, readFlags());
  });
}

/**
 * Keeps two kinds of word from being taken for something else: `-word`, which is query syntax, and a word after a bare
 * `--read`. A mistyped `--flag` is still refused.
 */
function keepWords(command: Command): void {
  const parseOptions = command.parseOptions.bind(command);
  command.parseOptions = (args) => {
    const isBareRead = (word: string, index: number) => word === '--read' && !/^\d+$/.test(args[index + 1] ?? '');
    const { operands, unknown } = parseOptions(
      args.map((word, index) => (isBareRead(word, index) ? '--read=true' : word)),
    );
    const end = unknown.includes('--') ? unknown.indexOf('--') : unknown.length;
    const isFlag = (word: string, index: number) => index < end && (word.startsWith('--') || word === '-h');
    const words = unknown.filter((word, index) => index !== end && !isFlag(word, index));
    return { operands: [...operands, ...words], unknown: unknown.filter(isFlag) };
  };
}

export function addToolCommands(program: Command): void {
  for (const name of Object.keys(TOOL_COMMANDS)) addToolCommand(program, name as CommandName);
}
