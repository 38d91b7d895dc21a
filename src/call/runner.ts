import type { Settings } from '../config/settings.js';
import { quote } from '../guard/quote.js';
import { NodeSearchError } from '../support/errors.js';
import { LIMITS } from '../support/limits.js';
import type { Context, Naming } from '../vault/context.js';
import { Workspace, type WorkspaceOptions } from '../vault/workspace.js';
import { ArgumentReader, suggest } from './arguments.js';
import { type Call, type Language, PLAIN_NAMING } from './call.js';
import { enforceCap } from './fit.js';
import { notFoundWithOmissions, omissionHints, withOmissions } from './omissions.js';
import { Queue } from './queue.js';
import { cleanCopy, render, type Style, toFailure } from './render.js';
import type { Answer, ResultOf, Tool } from './tool.js';

export interface CallOptions extends Partial<Pick<Call, 'isPrinted' | 'isWarmUp'>> {
  readonly conversation?: string;
  readonly signal?: AbortSignal;
  readonly onProgress?: (done: number, total: number) => void;
  /** The text, too, keeps its English keys in every language, and is capped as such. */
  readonly englishKeys?: boolean;
}

/** An answer for code to read. */
export interface TypedAnswer<Value> {
  /** Always under English keys. */
  readonly value: Value;
  /** The same answer as an agent gets it. */
  readonly text: string;
}

/** What differs between the MCP server, the Hermes plugin, the command line and the library. */
export interface Host extends WorkspaceOptions {
  readonly naming?: Naming;
  /** The longest answer that the host hands to a model whole, whatever a call asks for. */
  readonly answerChars?: number;
}

type WaitingCall = Omit<Call, 'workspace' | 'signal' | 'measure'>;

/** Every host calls the tools through this. It reads the arguments, and cleans, serialises and caps the answer. */
export class ToolRunner<Known extends Tool = Tool> {
  /** The tools that the settings leave on. */
  readonly offered: readonly Tool[];
  private readonly queue = new Queue();
  private workspace: Workspace | undefined;

  constructor(
    private readonly tools: readonly Known[],
    readonly settings: Settings,
    private readonly host: Host,
  ) {
    this.offered = tools.filter((tool) => settings.tools.includes(tool.name));
  }

  /** The answer as it is sent. Throws a `NodeSearchError`, or the signal's reason. */
  async run(name: string, sent: unknown, options: CallOptions = {}): Promise<string> {
    return (await this.respond(name, sent, options, false)).text;
  }

  /** The answer as a value of the tool's result type. A tool that has a `compact` form never uses it here. */
  ask<Name extends Known['name']>(name: Name, sent: unknown, options: CallOptions = {}) {
    // The name picks the tool, and cleaning leaves out only empty fields, which the result types have as optional.
    return this.respond(name, sent, options, true) as Promise<TypedAnswer<ResultOf<Extract<Known, { name: Name }>>>>;
  }

  /**
   * Runs a command that reports on a vault's links and is no tool, such as `check`. Its value is redacted as an answer is,
   * but keeps its empty fields and has no cap. `hints` name what the call could not read.
   */
  async report<Value extends object>(
    build: (call: Context) => Promise<Value>,
    options: CallOptions = {},
  ): Promise<{ value: Value; hints: string[] }> {
    const { language } = this.settings;
    try {
      const report = await this.inTurn(this.callWith(options, language, Infinity), options, async (call) => {
        const value = await build(call);
        call.workspace.lookAtWholeIndexes();
        return { value, hints: omissionHints(call.workspace.omissions) };
      });
      return cleanCopy(report, { language, keys: 'en', keepsEmpty: 'all' }) as typeof report;
    } catch (error) {
      options.signal?.throwIfAborted();
      throw toFailure(error, language);
    }
  }

  /** Waits for the calls under way, then writes the snapshots and stops the watchers. A later call starts afresh. */
  close(): Promise<void> {
    return this.queue.runAlone(async () => {
      await this.workspace?.close();
      this.workspace = undefined;
    });
  }

  cancelCalls(): void {
    this.queue.abortAll();
  }

  private async respond(
    name: string,
    sent: unknown,
    options: CallOptions,
    wantsValue: boolean,
  ): Promise<TypedAnswer<unknown>> {
    const { settings } = this;
    const reader = new ArgumentReader();
    const language = () => (reader.sawPortuguese ? 'pt' : settings.language);
    let maxChars: number = LIMITS.defaultAnswerChars;
    try {
      const tool = this.toolNamed(name);
      const given = reader.read(tool.parameters, sent);
      const args = wantsValue && 'compact' in tool.parameters ? { ...given, compact: false } : given;
      const { max_chars: askedChars }: { max_chars?: number } = given;
      const wantedChars = tool.maxChars?.(args, settings) ?? askedChars ?? maxChars;
      maxChars = Math.min(wantedChars, this.host.answerChars ?? wantedChars);
      const style: Style = {
        language: language(),
        keys: options.englishKeys || (tool.keepsKeys && !reader.sawPortuguese) ? 'en' : language(),
        keepsEmpty: tool.keepsEmpty,
        userData: tool.userData,
      };
      const call = this.callWith(options, language(), maxChars);
      const answer = await this.inTurn(call, options, async (turn) => {
        const { run } = await tool.load();
        const { workspace } = turn;
        const completed = (draft: Answer) => {
          if (tool.followsLinks) workspace.lookAtWholeIndexes();
          return withOmissions(draft, workspace.omissions, call);
        };
        const measure = (draft: Answer) => render(completed(draft), style).length;
        return completed(await run(args, { measure, ...turn }));
      });
      const text = enforceCap(call, answer, render(answer, style));
      const isObjectWanted = wantsValue && typeof answer !== 'string';
      return { text, value: isObjectWanted ? cleanCopy(answer, { ...style, keys: 'en' }) : text };
    } catch (error) {
      options.signal?.throwIfAborted();
      throw toFailure(error, language(), maxChars);
    }
  }

  private callWith(
    { conversation = '', onProgress, isPrinted = false, isWarmUp = false }: CallOptions,
    language: Language,
    maxChars: number,
  ): WaitingCall {
    const { settings, host } = this;
    const singleCall = host.singleCall === true;
    const largestCap = host.answerChars ?? LIMITS.answerChars;
    return {
      settings,
      ...(host.naming ?? PLAIN_NAMING),
      conversation,
      isPrinted,
      isWarmUp,
      singleCall,
      onProgress,
      language,
      maxChars,
      largestCap,
    };
  }

  /** Waits for the call's turn, and runs `work` on the workspace. `Workspace.during` may run it more than once. */
  private inTurn<Result>(
    call: WaitingCall,
    { signal: cancellation }: CallOptions,
    work: (call: Omit<Call, 'measure'>) => Promise<Result>,
  ): Promise<Result> {
    return this.queue.run((signal, stepAside) => {
      this.workspace ??= new Workspace(this.settings, this.host);
      const { workspace } = this;
      const started = { workspace, signal, ...call };
      const runOnce = async () => {
        try {
          return await work(started);
        } catch (error) {
          if (!(error instanceof NodeSearchError && error.code === 'not_found')) throw error;
          throw notFoundWithOmissions(error, workspace.omissions);
        }
      };
      return workspace.during(runOnce, started, stepAside);
    }, cancellation);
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
