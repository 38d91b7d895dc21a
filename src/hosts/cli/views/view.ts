import type { Command } from 'commander';
import { lazy } from '../../../support/lazy.js';
import { foldAccents } from '../../../support/text.js';
import type { List } from '../../../tools/answers.js';
import type { AnswerOf, KnownTool } from '../../../tools/table.js';
import type { Naming } from '../../../vault/context.js';
import { harmlessLine, paint } from '../terminal.js';

// What the commands share in showing an answer to a person.

export type Arguments = Record<string, unknown>;

export interface View {
  /** For stdout. */
  readonly text: string;
  /** For stderr. */
  readonly remarks: readonly string[];
  readonly found: boolean;
}

/** One run of a command. */
export interface Invocation {
  readonly command: Command;
  /** The flags that were given, under the names of the tool's parameters. */
  readonly flags: Arguments;
  /** The flags, and the operands as the parameter that they fill. */
  readonly args: Arguments;
  readonly json: boolean;
  readonly naming: Naming;
  /** Calls a tool and prints nothing. */
  ask<Name extends KnownTool['name']>(tool: Name, args: Arguments): Promise<AnswerOf<Name>>;
  /** Calls a tool and prints the view of its answer. With `--json` it prints the answer, and the view only sets the exit code. */
  show<Name extends KnownTool['name']>(
    tool: Name,
    args: Arguments,
    viewOf: (answer: AnswerOf<Name>) => View,
  ): Promise<void>;
}

export function hintsOf({ hints = [] }: { hints?: string[] }): string[] {
  return hints.map((hint) => `hint: ${hint}`);
}

/** The tools take a negative offset as zero. */
export function offsetOf(args: Arguments): number {
  return Math.max(0, Number(args.offset ?? 0));
}

/** `pagingFlags` are those that the next page needs before its offset. */
export function listView<Result>(
  list: Omit<List<Result>, 'total'>,
  show: (result: Result) => string,
  { flags }: Invocation,
  pagingFlags = '--offset',
): View {
  const { results, remaining } = list;
  // No result fitted, as a hint says. Neither another page nor a higher limit would help.
  if (results.length === 0 && remaining && list.truncated) return { text: '', remarks: hintsOf(list), found: true };
  const next = offsetOf(flags) + results.length;
  const more = remaining ? [`+${remaining} more (${pagingFlags} ${next}, or a higher --limit)`] : [];
  return {
    text: results.map((result) => show(result)).join('\n'),
    remarks: [...(results.length === 0 ? ['0 results'] : []), ...more, ...hintsOf(list)],
    found: results.length > 0,
  };
}

export function showPath(path: string): string {
  return paint.path(harmlessLine(path));
}

/** `2026-03-04 09:30`, in the local time zone. */
export function localTime(iso: string): string {
  const time = new Date(iso);
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace('T', ' ');
}

const HAS_UNSPACED = lazy(() => /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u);
const WORD = lazy(() => /[\p{L}\p{N}\p{M}]+/gu);
/** A shorter word starts too many others to be worth showing there. */
const SHORTEST_PREFIX = 3;

const NOT_SHOWN =
  /(?<![^\s(])(?:(?:-|NOT |tag:|path:|file:)(?:"[^"]*"|\([^()]*\)|\S+)|(?:AND|OR)\b|\/\S+\/(?![^\s)])|(?:content|line|block|section|task|task-\w+|\w+-case):)/g;

/** The words of a query that a hit may show: not the excluded ones, nor filters, operators and patterns. */
export function wordsToShow(query: string): string[] {
  // Compiling the patterns takes milliseconds, which a pipe is spared.
  return paint.isOn() ? (query.replace(NOT_SHOWN, ' ').match(WORD()) ?? []) : [];
}

/** `text` on one harmless line, with each of `words` painted, in any case and with any accents. Display only. */
export function highlight(text: string, words: readonly string[]): string {
  if (words.length === 0 || !paint.isOn()) return harmlessLine(text);
  const unspaced = words.filter((word) => HAS_UNSPACED().test(word));
  const folded = words.map(foldAccents);
  const isWanted = (part: string) => {
    const key = foldAccents(part);
    return folded.some((word) => (word.length < SHORTEST_PREFIX ? key === word : key.startsWith(word)));
  };
  return harmlessLine(text).replace(WORD(), (word) => {
    const inner = unspaced.find((wanted) => word.includes(wanted));
    if (inner) return word.replaceAll(inner, paint.match);
    if (isWanted(word)) return paint.match(word);
    const camelParts = word.split(/(?<=\p{Ll})(?=\p{Lu})/u);
    return camelParts.map((part) => (isWanted(part) ? paint.match(part) : part)).join('');
  });
}
