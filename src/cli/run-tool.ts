import type { Command } from 'commander';
import type { ToolName } from '../config/tool-names.js';
import { NodeSearchError } from '../support/errors.js';
import { LIMITS } from '../support/limits.js';
import type { Naming } from '../tools/call/call.js';
import { ToolRunner } from '../tools/call/runner.js';
import { journalShortcut } from '../tools/journal/shortcut.js';
import { TOOLS } from '../tools/table.js';
import { flagOf } from './flags.js';
import { withProgress } from './progress.js';
import { searchSettings, sharedFlags } from './shared-flags.js';
import { EXIT, harmless, print, remark } from './terminal.js';
import { type CommandName, TOOL_COMMANDS } from './tool-commands.js';
import { jsonView, textView } from './views/view.js';

type Arguments = Record<string, unknown>;

interface Request {
  readonly tool: ToolName;
  readonly args: Arguments;
}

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

/** `Plan.md:5-9`, `Plan.md:5`, `Plan.md:5-` or `manual.pdf:p3`, as the other commands cite them. */
function citedPlace(citation: string): Arguments | undefined {
  const [, file, isPage, start, end] = /^(.+):(p?)(\d+)(?:-p?(\d*))?:?$/s.exec(citation) ?? [];
  if (!file) return undefined;
  const unit = isPage ? 'page' : 'line';
  return { file, [`${unit}_start`]: start, [`${unit}_end`]: end ?? start };
}

/** `costs.xlsx:Sheet1!B14` stands for that cell's row. */
function citedRow(citation: string): Arguments | undefined {
  const [, file, sheet, row] = /^(.+\.xls[xm]):([^:]+)![A-Z]+(\d+):?$/is.exec(citation) ?? [];
  return file ? { file, sheet, row_start: row, row_end: row } : undefined;
}

/** The calls that a command makes. Their answers are printed in order. */
function requestsFor(name: CommandName, command: Command, flags: Arguments, json: boolean): Request[] {
  const { tool, fills }: { tool: ToolName; fills?: string } = TOOL_COMMANDS[name];
  const words = command.args.join(' ');
  if (fills && words && fills in flags) {
    throw new NodeSearchError('invalid_argument', `Give ${JSON.stringify(words)} or ${flagOf(fills)}, not both.`);
  }
  const args: Arguments = fills ? { [fills]: words, ...flags } : flags;
  switch (name) {
    case 'search':
      // `detail` names the words that matched, which are to be highlighted.
      return [{ tool, args: { detail: !json, ...args, compact: false } }];
    case 'find':
      return [{ tool, args: { ...args, compact: false } }];
    case 'nodes':
      return [{ tool, args: { scope: '.', ...args } }];
    case 'get': {
      const [file = '', ...section] = command.args;
      const row = section.length === 0 ? citedRow(file) : undefined;
      if (row) return [{ tool: 'read_table', args: { ...row, ...flags } }];
      return [{ tool, args: { file, section: section.join(' '), ...citedPlace(file), ...flags } }];
    }
    case 'note':
      return [{ tool, args: json ? args : { body: LIMITS.answerChars, ...args } }];
    case 'journal':
      return [Object.keys(flags).length > 0 ? { tool, args } : journalShortcut(words)];
    case 'ls': {
      if (command.getOptionValue('folders')) return [{ tool: 'list_folders', args }];
      const isPlain = !json && Object.keys(flags).every((flag) => flag === 'limit');
      return [...(isPlain ? [{ tool: 'list_folders', args } as const] : []), { tool, args }];
    }
    default:
      return [{ tool, args }];
  }
}

/** The caps spare a model's context. A person reads a page at a time, and `--limit` bounds that. */
function uncapped({ tool, args }: Request): Request {
  const parameters = TOOLS.find(({ name }) => name === tool)?.parameters ?? {};
  const cap = ['max_chars', 'max_total_chars'].find((name) => name in parameters);
  return { tool, args: cap ? { [cap]: LIMITS.answerChars, ...args } : args };
}

function runnerFor(command: Command, naming?: Naming): ToolRunner {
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

export async function runToolCommand(name: CommandName, command: Command, flags: Arguments): Promise<void> {
  const { json } = sharedFlags(command);
  const runner = runnerFor(command, COMMAND_NAMING);
  const ask = ({ tool, args }: Request) =>
    withProgress((onProgress) => runner.run(tool, args, { onProgress, englishKeys: !json }));

  /** A name may end as a citation does: "Standup 9:30". */
  const askByWholeName = (request: Request, error: unknown) => {
    const [file = ''] = command.args;
    const isMissing = error instanceof NodeSearchError && error.code === 'not_found';
    if (name !== 'get' || !isMissing || !citedPlace(file)) throw error;
    const args = {
      ...request.args,
      file,
      line_start: null,
      line_end: null,
      page_start: null,
      page_end: null,
      ...flags,
    };
    return ask({ ...request, args }).catch(() => Promise.reject(error));
  };

  try {
    const asked = {
      words: [...command.args, flags.query ?? ''].join(' '),
      detail: flags.detail === true,
      offset: Number(flags.offset ?? 0),
    };
    const remarks: string[] = [];
    let found = false;
    for (const planned of requestsFor(name, command, flags, json)) {
      const request = json ? planned : uncapped(planned);
      const answer = await ask(request).catch((error: unknown) => askByWholeName(request, error));
      const shown = json ? jsonView(request.tool, answer) : textView(request.tool, answer, asked);
      print(shown.text);
      // An empty half of `ls` has nothing to explain while the other half has entries.
      if (shown.found && !found) remarks.length = 0;
      if (shown.found || !found) remarks.push(...shown.remarks);
      found ||= shown.found;
    }
    for (const text of new Set(remarks)) remark(text);
    if (!found) process.exitCode = EXIT.noMatch;
  } finally {
    await runner.close();
  }
}
