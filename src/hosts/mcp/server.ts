import { Console } from 'node:console';
import { suggest } from '../../call/arguments.js';
import { PLAIN_NAMING } from '../../call/call.js';
import type { CallOptions } from '../../call/runner.js';
import { listTools } from '../../call/schema.js';
import type { Tool } from '../../call/tool.js';
import type { Environment } from '../../config/folders.js';
import type { LoadedSettings } from '../../config/load.js';
import type { Settings } from '../../config/settings.js';
import { quote } from '../../guard/quote.js';
import { CLAUDE_CODE, SetupWatch } from '../../setup/claude/setup-watch.js';
import { usageText } from '../../setup/usage.js';
import { LIMITS } from '../../support/limits.js';
import { VERSION } from '../../support/version.js';
import { journalShortcut } from '../../tools/journal/tools.js';
import { TOOLS } from '../../tools/table.js';
import { type Reply, ToolService } from '../service.js';
import { ClientRoots } from './client-roots.js';
import { connectOverStdio, type ListedTool, type Prompt } from './sdk.js';

const JOURNAL_PROMPT: Prompt = {
  name: 'journal',
  description: 'Ask your journal a question, and get an answer with citations. With no words, the status of the index.',
  arguments: [{ name: 'query', description: 'Such as: my writing routine, this week', required: false }],
};

const CITE = "citing each excerpt's path, date and lines";

/** Claude Code cuts an argument at its first space unless it is quoted, but shows the model all that was typed. */
function mayBeCutShort(query: string, client: string | undefined): boolean {
  return client === CLAUDE_CODE && /^\S+$/.test(query);
}

async function journalPrompt(query: string, ask: (tool: string, args: unknown) => Promise<Reply>): Promise<string> {
  const { tool, args } = journalShortcut(query);
  const { text, failed } = await ask(tool, args);
  if (failed) return `The journal could not be read. Tell me why, and what to do about it:\n${text}`;
  if (!args.query) return `Tell me the status of my journal's index:\n${text}`;
  return `Answer from my journal, ${CITE}: ${args.query}\n\n${text}`;
}

function offeredTools(settings: Settings | undefined): readonly Tool[] {
  return TOOLS.filter((tool) => settings?.tools.includes(tool.name) ?? true);
}

/** The roots are named because the client may be working in another folder, where a relative path means something else. */
function instructions(settings: Settings | undefined, roots: readonly string[] | undefined): string {
  return usageText({
    tools: offeredTools(settings).map(({ name }) => name),
    toolName: PLAIN_NAMING.toolName,
    remark: roots && `The notes are in ${roots.join(' and ')}.`,
  });
}

/** `get_section` is "Get section". */
const titleOf = (name: string): string => name.replaceAll('_', ' ').replace(/^./, (first) => first.toUpperCase());

/** Claude Code would put an answer of over 50,000 characters in a file, unless its tool states a larger limit. */
function metaOf(isAlwaysLoaded: boolean, client: string | undefined): Pick<ListedTool, '_meta'> {
  const _meta = {
    ...(isAlwaysLoaded && { 'anthropic/alwaysLoad': true }),
    ...(client === CLAUDE_CODE && { 'anthropic/maxResultSizeChars': LIMITS.answerChars }),
  };
  return Object.keys(_meta).length > 0 ? { _meta } : {};
}

/** A tool that the settings turn off is known: calling it gives an answer that says how to turn it on. */
function unknownTool(name: string, settings: Settings | undefined): string | undefined {
  if (TOOLS.some((tool) => tool.name === name)) return undefined;
  return `Unknown tool ${quote(name)}. ${suggest(
    name,
    offeredTools(settings).map((tool) => tool.name),
  )}`;
}

function advertised(settings: Settings | undefined, client: string | undefined): ListedTool[] {
  const alwaysLoaded = new Set(TOOLS.filter((tool) => tool.alwaysLoad).map((tool): string => tool.name));
  return listTools(offeredTools(settings), settings?.language ?? 'en', PLAIN_NAMING).map(
    ({ name, description, parameters }) => ({
      name,
      title: titleOf(name),
      description,
      inputSchema: parameters,
      annotations: { readOnlyHint: true, openWorldHint: false },
      ...metaOf(alwaysLoaded.has(name), client),
    }),
  );
}

/** Serves the tools on stdin and stdout until stdin closes. Only roots that the user named are indexed before a call. */
export async function serveMcp(load: (env: Environment, roots?: readonly string[]) => LoadedSettings): Promise<void> {
  // Stdout carries protocol only, whatever a library chooses to log.
  globalThis.console = new Console(process.stderr);
  let env: Environment = process.env;
  const clientRoots = new ClientRoots((roots) => load(env, roots));
  const service = new ToolService(() => clientRoots.settings());
  service.exitWithParent();
  const setup = new SetupWatch({
    settings: () => service.settings,
    async restartWith(variables) {
      env = { ...env, ...variables };
      await service.restart();
      (await connection).toolsChanged();
      warmUp((await connection).clientName());
    },
  });

  /** During a guided set-up, the folders to keep out are not known yet. */
  const warmUp = (client: string | undefined): void => {
    if (clientRoots.hasConfiguredRoots && !setup.hidesToolsFrom(client)) service.warmUp();
  };
  /** The tools and their language are known even while there is no folder to serve. */
  const listedSettings = (): Settings | undefined => {
    try {
      return service.settings ?? load(env).settings;
    } catch {
      return undefined;
    }
  };
  const reply = async (name: string, args: unknown, options: CallOptions) => {
    if (!service.settings) await clientRoots.learn((await connection).listRoots);
    return service.reply(name, args, options);
  };

  const connection = connectOverStdio({
    name: 'node-search',
    version: VERSION,
    instructions: instructions(listedSettings(), service.settings?.roots),
    initialized: warmUp,
    listTools: (client) => (setup.hidesToolsFrom(client) ? [] : advertised(listedSettings(), client)),
    unknownTool: (name) => unknownTool(name, service.settings),
    callTool: reply,
    listPrompts: () => (listedSettings()?.tools.includes('search_journal') === false ? [] : [JOURNAL_PROMPT]),
    async getPrompt(_name, { query = '' }, options): Promise<string> {
      if (!mayBeCutShort(query, (await connection).clientName())) {
        return journalPrompt(query, (tool, args) => reply(tool, args, options));
      }
      const question = `My question is all that I typed after the command, from ${JSON.stringify(query)} on.`;
      return `${question} Call search_journal with it, and answer from my journal, ${CITE}.`;
    },
    async rootsChanged() {
      const wereServed = clientRoots.areServed;
      clientRoots.forget();
      if (wereServed) await service.restart();
    },
  });
  await connection;
}
