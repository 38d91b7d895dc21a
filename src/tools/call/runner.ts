import type { Settings } from '../../config/settings.js';
import { NodeSearchError } from '../../support/errors.js';
import { LIMITS } from '../../support/limits.js';
import { ArgumentReader } from './arguments.js';
import { type Call, type Language, type Naming, PLAIN_NAMING } from './call.js';
import { suggest } from './coerce.js';
import { enforceCap } from './fit.js';
import { Queue } from './queue.js';
import { quote, render, renderFailure, toFailure } from './render.js';
import type { Answer, Tool } from './tool.js';

export interface CallOptions {
  readonly conversation?: string;
  readonly signal?: AbortSignal;
  readonly onProgress?: (done: number, total: number) => void;
  /** Fixes the answer's language, whatever the settings and the names of the arguments. */
  readonly language?: Language;
}

export interface Reply {
  /** The answer, or the error's JSON. */
  readonly text: string;
  readonly failed: boolean;
}

/** The one road from every way in to the tools: arguments are read here, and answers are capped here. */
export class ToolRunner {
  /** The tools that the settings leave on. */
  readonly offered: readonly Tool[];
  private readonly queue = new Queue();

  constructor(
    private readonly tools: readonly Tool[],
    private readonly settings: Settings,
    private readonly naming: Naming = PLAIN_NAMING,
  ) {
    this.offered = tools.filter((tool) => settings.tools.includes(tool.name));
  }

  /** The answer as it is sent. Throws a `NodeSearchError`, or the signal's reason. */
  async run(name: string, sent: unknown, options: CallOptions = {}): Promise<string> {
    const { settings, naming } = this;
    const reader = new ArgumentReader();
    const language = () => options.language ?? (reader.sawPortuguese ? 'pt' : settings.language);
    try {
      const tool = this.toolNamed(name);
      const args = reader.read(tool.parameters, sent);
      const { max_chars: askedChars }: { max_chars?: number } = args;
      const asSent = (answer: Answer) => render(answer, language(), tool.keepsEmpty);
      const call: Call = {
        ...naming,
        settings,
        conversation: options.conversation ?? '',
        signal: options.signal,
        onProgress: options.onProgress,
        language: language(),
        maxChars: tool.maxChars?.(args, settings) ?? askedChars ?? LIMITS.defaultAnswerChars,
        measure: (answer) => asSent(answer).length,
      };
      const answer = await this.queue.run(async () => (await tool.load()).run(args, call), options.signal);
      return enforceCap(call, answer, asSent(answer));
    } catch (error) {
      options.signal?.throwIfAborted();
      throw toFailure(error, language());
    }
  }

  /** As `run`, for hosts that take a failure as text. */
  reply(name: string, sent: unknown, options?: CallOptions): Promise<Reply> {
    return this.run(name, sent, options).then(
      (text) => ({ text, failed: false }),
      (error: unknown) => ({ text: renderFailure(error), failed: true }),
    );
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
