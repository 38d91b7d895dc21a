import type { Heading, LineRange } from './document.js';
import { fenceAfter } from './fences.js';

const LIST_ITEM = /^[\s>]*([-*+]|\d+[.)])\s/;

/** A block as an embed shows it: a code block from its fence, blank lines or not, and a list item with those below it. */
export function wholeBlock(lines: readonly string[], headings: readonly Heading[], run: LineRange): LineRange {
  const text = (line: number) => lines[line - 1] ?? '';
  const { end } = run;
  // A heading parts blocks even with no blank line around it.
  const heading = headings.findLast(({ line }) => line + 1 < end && text(line + 1).trim() !== '');
  const start = Math.max(run.start, (heading?.line ?? 0) + 1);
  let first = start;
  let fence: string | undefined;
  for (let line = 1; line < start; line++) {
    if (fence === undefined) first = line;
    fence = fenceAfter(fence, text(line));
  }
  if (fence !== undefined) return { start: first, end };

  const indent = (line: number) => text(line).search(/[^\s>]/);
  let last = end;
  while (LIST_ITEM.test(text(start)) && indent(last + 1) > indent(start)) last++;
  return { start, end: last };
}
