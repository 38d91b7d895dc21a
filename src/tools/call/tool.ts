import type { Settings } from '../../config/settings.js';
import type { Call } from './call.js';
import type { ArgumentsOf, ParameterTable } from './parameters.js';

/** Text, or an object that is sent as minified JSON. Always under English keys: the edge translates. */
export type Answer = string | object;

export interface Tool<Table extends ParameterTable = ParameterTable> {
  readonly name: string;
  /**
   * The first sentence says when to use the tool, in at most 60 characters: Hermes shows no more.
   * Put another tool's name in backticks, so that it gets the host's prefix.
   */
  readonly description: string;
  readonly parameters: Table;
  /** Claude Code hides tools until a model looks for them, unless they are marked. */
  readonly alwaysLoad?: true;
  /** Null and empty fields are dropped from answers, but for `results` and a few like it. Names more, or keeps all. */
  readonly keepsEmpty?: 'all' | readonly string[];
  /** The `language` setting leaves its answer's keys alone: only a call that uses a Portuguese name gets those. */
  readonly keepsKeys?: true;
  /** The cap, for a tool that does not take it from `max_chars`. */
  maxChars?(args: ArgumentsOf<Table>, settings: Settings): number;
  /** `() => import('./run.js')`, so that listing the tools, or running another, loads none of this one's code. */
  load(): Promise<{ run(args: ArgumentsOf<Table>, call: Call): Answer | Promise<Answer> }>;
}

export function defineTool<const Table extends ParameterTable>(tool: Tool<Table>): Tool<Table> {
  return tool;
}
