import type { LineRange } from './document.js';
import { fenceAfter } from './fences.js';

const BLOCK_ID = /(?:^|[\s|]|\]\])\^([\w-]+)[\s|]*$/;
const LIST_ITEM = /^[\s>]*([-*+]|\d+[.)])\s/;
/** A heading, a rule, or the line that closes frontmatter: each is a block of one line. */
const SINGLE_LINE = /^ {0,3}(#{1,6}\s|(-{3,}|={3,}|\*{3,})\s*$)/;

/** The block that `^id` marks, in any case; or, if there is none, the ids that the note has. */
export function findBlock(lines: readonly string[], id: string): { range?: LineRange; ids: string[] } {
  const ids: string[] = [];
  /** The first line of each code block, by its last. */
  const codeStarts = new Map<number, number>();
  let fence: string | undefined;
  let fenceStart = 0;
  for (const [index, line] of lines.entries()) {
    const wasInCode = fence !== undefined;
    fence = fenceAfter(fence, line);
    if (!wasInCode) fenceStart = index + 1;
    else if (!fence) codeStarts.set(index + 1, fenceStart);
    const found = fence ? undefined : BLOCK_ID.exec(line)?.[1];
    if (found?.toLowerCase() === id.toLowerCase()) return { range: blockAt(lines, index + 1, codeStarts), ids };
    if (found) ids.push(`^${found}`);
  }
  return { ids };
}

function blockAt(lines: readonly string[], marked: number, codeStarts: ReadonlyMap<number, number>): LineRange {
  const text = (line: number) => lines[line - 1] ?? '';
  const isBlank = (line: number) => text(line).trim() === '';
  const isBoundary = (line: number) => isBlank(line) || SINGLE_LINE.test(text(line)) || codeStarts.has(line);

  // An id on a line of its own marks the whole list, table, quote or code block above it.
  const standsAlone = text(marked).trimStart().startsWith('^');
  let start = standsAlone ? Math.max(1, marked - 1) : marked;
  while (start > 1 && isBlank(start)) start--;
  if (isBoundary(start)) return { start: codeStarts.get(start) ?? start, end: marked };
  const isItem = (line: number) => !standsAlone && LIST_ITEM.test(text(line));
  while (!isItem(start) && !isBoundary(start - 1)) start--;

  // A list item comes with the items under it.
  const indent = (line: number) => text(line).search(/[^\s>]/);
  let end = marked;
  while (isItem(start) && indent(end + 1) > indent(start)) end++;
  return { start, end };
}
