import type { Span } from '../../core/ranker.js';

export const SNIPPET_CHARS = 120;
/** How much of what comes before the match is kept, when the line must be cut. */
const LEAD_CHARS = 30;
/** Matches further apart than this are not seen together in one snippet. */
const REACH_CHARS = SNIPPET_CHARS - LEAD_CHARS;

export function lineStartAt(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
}

function lineEndAt(text: string, offset: number): number {
  const end = text.indexOf('\n', offset);
  return end < 0 ? text.length : end;
}

/**
 * The match from which one snippet shows most of the query: by the letters of distinct clauses, since longer words are
 * rarer. The first wins a tie, but a match before `bodyStart`, in the frontmatter, only when no other is as good.
 */
export function bestSpan(text: string, spans: readonly Span[], bodyStart: number): Span | undefined {
  let best: Span | undefined;
  let bestWorth = 0;
  let lineEnd = -1;
  const worthOfClause: number[] = [];
  for (const { start, end, clause } of spans)
    worthOfClause[clause] = Math.min(worthOfClause[clause] ?? end - start, end - start);
  const lastSeenFrom: number[] = [];
  spans.forEach((span, i) => {
    if (span.start > lineEnd) lineEnd = lineEndAt(text, span.start);
    const reach = Math.min(lineEnd, span.start + REACH_CHARS);
    let worth = span.start >= bodyStart ? 0.5 : 0;
    for (let j = i, other = spans[j]; other && other.start < reach; other = spans[++j]) {
      if (lastSeenFrom[other.clause] !== i) worth += worthOfClause[other.clause] ?? 0;
      lastSeenFrom[other.clause] = i;
    }
    if (worth > bestWorth) [best, bestWorth] = [span, worth];
  });
  return best;
}

/** The line that holds `offset`, or as much of it around that place as fits, on one line with single spaces. */
export function snippetAt(text: string, offset: number): string {
  const before = tidy(text.slice(Math.max(lineStartAt(text, offset), offset - 4 * SNIPPET_CHARS), offset)).trimStart();
  const after = tidy(text.slice(offset, Math.min(lineEndAt(text, offset), offset + 4 * SNIPPET_CHARS))).trimEnd();
  if (before.length + after.length <= SNIPPET_CHARS) return (before + after).trim();

  const room = Math.max(LEAD_CHARS, SNIPPET_CHARS - after.length);
  // A cut falls between words where there are any near, and never inside a surrogate pair.
  const lead =
    before.length <= room ? before : `…${before.slice(1 - room).replace(/^(?:\S{0,20} |[\udc00-\udfff])/, '')}`;
  const rest = SNIPPET_CHARS - lead.length;
  return (
    lead + (after.length <= rest ? after : `${after.slice(0, rest - 1).replace(/(?: \S{0,20}|[\ud800-\udbff])$/, '')}…`)
  );
}

function tidy(text: string): string {
  return text.replace(/[\s\p{Cc}]{2,}|[\p{Cc}\u2028\u2029]/gu, ' ');
}
