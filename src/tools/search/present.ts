import { textOrNothing } from '../../vault/content.js';
import type { Ranking } from '../../vault/query/ranking.js';
import type { Call } from '../call/call.js';
import { compactAnswer, cutText, largestThatFits, listAnswer, type Page } from '../call/fit.js';
import type { Answer } from '../call/tool.js';
import { modifiedOf } from '../files/refs.js';
import { placeOf } from './citation.js';
import { type Match, type Passage, passageOf } from './passage.js';
import { cutReading, headingsOf, readingOf } from './reading.js';
import type { Relation } from './relatives.js';
import { SNIPPET_CHARS } from './snippet.js';
import type { SearchArguments } from './tool.js';

export interface Found extends Match {
  readonly relation?: Relation;
}

interface Shown {
  readonly found: Found;
  readonly passage: Passage;
}

const MAX_MATCHED_WORDS = 12;
const MAX_TITLE_CHARS = 200;
/** No result is shorter than this, so later ones of a long page need not be read at all. */
const MIN_RESULT_CHARS = 8;

export function present(
  page: Page<Found>,
  ranking: Ranking | undefined,
  pending: number,
  args: SearchArguments,
  call: Call,
): Answer {
  const texts = new Map<string, string>();
  const shown = page.results.slice(0, Math.ceil(call.maxChars / MIN_RESULT_CHARS)).map((found): Shown => {
    const key = `${found.file} ${found.vault.top}`;
    const text = texts.get(key) ?? textOrNothing(found.vault, found.file);
    texts.set(key, text);
    return { found, passage: passageOf(found, text, ranking) };
  });
  if (args.compact && !args.detail && args.read === 0)
    return compactAnswer(call, { ...page, results: shown.map((one) => compactLine(one, args)) });

  const extra = pending > 0 ? { pending } : {};
  const results = shown.map((one) => ({ ...leanResult(one), ...(args.detail ? details(one) : {}) }));
  if (args.read === 0) return listAnswer(call, { ...page, results }, extra);

  const readings = shown.slice(0, args.read).map(({ found, passage }) => readingOf(found, passage));
  const withContent = (maxChars: number) => {
    const isCut = readings.some(({ content }) => content.length > maxChars);
    const hint = `Content was cut: read on with ${call.toolName('get_section')}, or raise ${call.argument('max_chars')}.`;
    const read = results.map((result, i) => {
      const reading = readings[i];
      return reading ? { ...result, ...cutReading(reading, maxChars) } : result;
    });
    return { ...page, results: read, hints: isCut ? [hint, ...(page.hints ?? [])] : page.hints };
  };
  // Content shrinks first, down to half of the answer; after that, results are given up from the end.
  const longest = Math.min(call.maxChars, Math.max(0, ...readings.map(({ content }) => content.length)));
  const least = Math.min(longest, Math.floor(call.maxChars / 2 / Math.max(1, readings.length)));
  const fitted = largestThatFits(
    call,
    longest,
    (chars) => ({ ...withContent(chars), remaining: page.total, ...extra }),
    least,
  );
  const answer = listAnswer(call, fitted, extra);
  return answer.results.length > 0 || results.length === 0 ? answer : listAnswer(call, withContent(0), extra);
}

/** In a tree, the note's place in it shares the room of the snippet. */
function compactLine({ found, passage }: Shown, { tree }: SearchArguments): string {
  const { depth, parent } = found.relation ?? {};
  const place = `${found.vault.displayPathOf(found.file)}:${placeOf(passage.citation)}:`;
  if (tree === undefined) return place + passage.snippet;
  const relation = ` (depth ${depth}, parent ${parent})`;
  return place + cutText(passage.snippet, SNIPPET_CHARS - relation.length) + relation;
}

function leanResult({ found, passage }: Shown) {
  const heading = headingsOf(found).findLast(({ line }) => line <= passage.line);
  return {
    path: found.vault.displayPathOf(found.file),
    ...passage.citation,
    snippet: passage.snippet,
    section: heading && cutText(heading.title, MAX_TITLE_CHARS),
    depth: found.relation?.depth,
    parent: found.relation?.parent,
  };
}

function details({ found, passage: { spans, sectionText } }: Shown) {
  const { vault, file, score } = found;
  const matched = new Set(
    spans.map(({ start, end }) => cutText(sectionText.slice(start, end).toLowerCase(), MAX_TITLE_CHARS)),
  );
  return {
    score: score === undefined ? undefined : Number(score.toPrecision(5)),
    title: cutText(vault.catalog.titleOf(file), MAX_TITLE_CHARS),
    tags: vault.catalog.tagsOf(file),
    modified: modifiedOf(found),
    matched: [...matched].slice(0, MAX_MATCHED_WORDS),
  };
}
