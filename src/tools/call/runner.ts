import type { Settings } from '../../config/settings.js';
import { NodeSearchError } from '../../support/errors.js';
import { LIMITS } from '../../support/limits.js';
import { Workspace, type WorkspaceOptions } from '../../vault/workspace.js';
import { ArgumentReader } from './arguments.js';
import { type Naming, PLAIN_NAMING } from './call.js';
import { suggest } from './coerce.js';
import { enforceCap } from './fit.js';
import { Queue } from './queue.js';
import { quote, render, toFailure } from './render.js';
import type { Answer, Tool } from './tool.js';

export interface CallOptions {
  readonly conversation?: string;
  readonly signal?: AbortSignal;
  readonly onProgress?: (done: number, total: number) => void;
  /** For code that reads the answer by its type: the keys stay English in every language. */
  readonly englishKeys?: boolean;
}

/** How one way in differs from the others. */
export interface Host extends WorkspaceOptions {
  readonly naming?: Naming;
}

/** The one road from every way in to the tools: arguments are read here, and answers are capped here. */
export class ToolRunner {
  /** The tools that the settings leave on. */
  readonly offered: readonly Tool[];
  private readonly queue = new Queue();
  private workspace: Workspace | undefined;

  constructor(
    private readonly tools: readonly Tool[],
    readonly settings: Settings,
    private readonly host: Host,
  ) {
    this.offered = tools.filter((tool) => settings.tools.includes(tool.name));
  }

  /** The answer as it is sent. Throws a `NodeSearchError`, or the signal's reason. */
  async run(name: string, sent: unknown, options: CallOptions = {}): Promise<string> {
    const { settings } = this;
    const reader = new ArgumentReader();
    const language = () => (reader.sawPortuguese ? 'pt' : settings.language);
    let maxChars: number = LIMITS.defaultAnswerChars;
    try {
      const tool = this.toolNamed(name);
      const args = reader.read(tool.parameters, sent);
      const { max_chars: askedChars }: { max_chars?: number } = args;
      maxChars = tool.maxChars?.(args, settings) ?? askedChars ?? maxChars;
      const style = {
        language: language(),
        keys: options.englishKeys || (tool.keepsKeys && !reader.sawPortuguese) ? 'en' : language(),
        keepsEmpty: tool.keepsEmpty,
      } as const;
      const asSent = (answer: Answer) => render(answer, style);
      const call = {
        ...(this.host.naming ?? PLAIN_NAMING),
        settings,
        conversation: options.conversation ?? '',
        singleCall: this.host.singleCall === true,
        onProgress: options.onProgress,
        language: language(),
        maxChars,
        measure: (answer: Answer) => asSent(answer).length,
      };
      const answer = await this.queue.run(async (signal) => {
        const { run } = await tool.load();
        this.workspace ??= new Workspace(settings, this.host);
        const { workspace } = this;
        return workspace.during(async () => run(args, { ...call, workspace, signal }));
      }, options.signal);
      return enforceCap(call, answer, asSent(answer));
    } catch (error) {
      options.signal?.throwIfAborted();
      throw toFailure(error, language(), maxChars);
    }
  }

  /** Waits for the calls under way, then writes the snapshots and stops the watchers. A later call starts afresh. */
  close(): Promise<void> {
    return this.queue.runToEnd(async () => {
      await this.workspace?.close();
      this.workspace = undefined;
    });
  }

  cancelCalls(): void {
    this.queue.abortAll();
  }

  private toolNamed(name: string): Tool {
    const tool = this.offered.find((offered) => offered.name === name);
    if (tool) return tool;
    if (this.tools.some((known) => known.name === name)) {
      const repair = 'Its owner can add it to the tools setting, or to NODE_SEARCH_TOOLS.';
      throw new NodeSearchError('denied', `The tool ${name} is turned off. ${repair}`);
    }
    const valid = this.offered.map((offered) => offered.name);
    throw new NodeSearchError('invalid_argument', `Unknown tool ${quote(name)}. ${suggest(name, valid)}`);
  }
}
