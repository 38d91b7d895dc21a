import { cutText } from '../support/cut.js';
import { NodeSearchError } from '../support/errors.js';
import { counted } from '../support/text.js';
import type { Call } from './call.js';
import type { List } from './list.js';
import { WORDS } from './portuguese.js';
import { either, raiseCap } from './repair.js';
import type { Answer } from './tool.js';

/** The part of a call that sizing an answer needs. */
export type Budget = Pick<Call, 'maxChars' | 'largestCap' | 'measure' | 'argument' | 'language'>;

export function fits(call: Budget, answer: Answer): boolean {
  return call.measure(answer) <= call.maxChars;
}

/**
 * `build(n)` for the largest n from `least` to `most` that fits; `build(least)` if none does.
 * Below `most`, a larger n must not give a shorter answer. `build` adds the notice of its own cut, so that it is counted.
 */
export function largestThatFits<A extends Answer>(call: Budget, most: number, build: (n: number) => A, least = 0): A {
  const whole = build(most);
  if (most <= least || fits(call, whole)) return whole;
  let [low, high] = [least, most - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(call, build(middle))) low = middle;
    else high = middle - 1;
  }
  return build(low);
}

export interface Page<Result> {
  /** Matches on all pages together. */
  readonly total: number;
  readonly offset: number;
  /** This page's results: those from `offset` on, at most `limit` of them. */
  readonly results: readonly Result[];
  readonly hints?: readonly string[];
}

/** The page of a list that is already whole. */
export function pageOf<Result>(
  all: readonly Result[],
  { offset, limit }: { readonly offset: number; readonly limit: number },
  hints?: readonly string[],
): Page<Result> {
  return { total: all.length, offset, results: all.slice(offset, offset + limit), hints };
}

/** Follows `Cut to fit` in an answer that could pass for one without matches. */
export const NONE_FITS = '. There are results, but even the first is too long';

function listOf<Result>(call: Budget, page: Page<Result>, count: number, hintCount: number): List<Result> {
  const { total, offset } = page;
  const list: List<Result> = { total, results: page.results.slice(0, count) };
  const hints = page.hints?.slice(0, hintCount) ?? [];
  if (total > offset + count) list.remaining = total - offset - count;
  if (count < page.results.length || hintCount < (page.hints?.length ?? 0)) {
    list.truncated = true;
    const nextPage = count > 0 && list.remaining !== undefined && `pass ${call.argument('offset', offset + count)}`;
    const isEmptied = count === 0 && page.results.length > 0;
    hints.push(`Cut to fit${isEmptied ? NONE_FITS : ''}: ${either([nextPage, raiseCap(call)])}.`);
  } else if (total > 0 && offset >= total) {
    hints.push(`${call.argument('offset', offset)} is past the last of ${counted(total, 'result')}.`);
  }
  if (hints.length > 0) list.hints = hints;
  return list;
}

/** Results are given up from the end, down to one; then hints; then that last result. */
function fitPage<Result, A extends Answer>(call: Budget, page: Page<Result>, shape: (list: List<Result>) => A): A {
  const build = (count: number, hintCount: number) => shape(listOf(call, page, count, hintCount));
  const allHints = page.hints?.length ?? 0;
  const whole = build(page.results.length, allHints);
  if (fits(call, whole)) return whole;
  const first = Math.min(1, page.results.length);
  if (fits(call, build(first, allHints))) {
    return largestThatFits(call, page.results.length, (count) => build(count, allHints), first);
  }
  const count = fits(call, build(first, 0)) ? first : 0;
  return largestThatFits(call, allHints, (hintCount) => build(count, hintCount));
}

/** `{total, results, remaining?, truncated?, hints?}` within the cap, with the fields of `extra` after them. */
export function listAnswer<Result, Extra extends object = object>(
  call: Budget,
  page: Page<Result>,
  extra?: Extra,
): List<Result> & Extra {
  return fitPage(call, page, (list) => Object.assign(list, extra));
}

/** A reader counts up to this many lines without a slip. */
const MOST_UNCOUNTED = 10;

/** The total of a long list that ends on this page, where no `+N` is left to tell of its size. */
export function totalHints({ total, offset, results }: Page<unknown>, noun: string): string[] {
  const isLastPage = results.length > 0 && offset + results.length === total;
  return isLastPage && total > MOST_UNCOUNTED ? [`${counted(total, noun)} in all.`] : [];
}

/**
 * The line or lines of each result (or `0 results`), `+N` when N remain, then `hint: …` lines, all within the cap.
 * `describeRest` words what follows the `+`.
 */
export function compactAnswer(
  call: Budget,
  page: Page<string | readonly string[]>,
  describeRest: (remaining: number) => string = String,
): string {
  const words = WORDS[call.language];
  return fitPage(call, page, ({ results, remaining, hints = [] }) =>
    [
      ...(page.results.length === 0 ? [words.noResults] : results.flat()),
      ...(remaining ? [`+${describeRest(remaining)}`] : []),
      ...hints.map((hint) => `${words.hint}: ${hint}`),
    ]
      // A file's name may hold a line break, and would then pass for two results.
      .map((line) => line.replace(/[\n\r]/g, (breaker) => (breaker === '\n' ? '\\n' : '\\r')))
      .join('\n'),
  );
}

/** Handles an answer that its tool left too long. Text is cut. JSON is refused, since only its tool knows what can go. */
export function enforceCap(call: Omit<Budget, 'measure'>, answer: Answer, sent: string): string {
  if (sent.length <= call.maxChars) return sent;
  const repair =
    sent.length > call.largestCap
      ? 'Ask for less.'
      : `Pass ${call.argument('max_chars', sent.length)}, or ask for less.`;
  if (typeof answer !== 'string') {
    throw new NodeSearchError(
      'too_large',
      `The answer has ${sent.length} characters; the cap is ${call.maxChars}. ${repair}`,
    );
  }
  const notice = `\n${WORDS[call.language].hint}: Cut to fit. ${repair}`;
  return cutText(sent, call.maxChars - notice.length) + notice;
}
