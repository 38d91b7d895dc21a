import { BlockKind, type MarkdownBlock, markdownBlocks } from '../core/markdown.js';
import { holdsLine, type LineRange } from '../support/lines.js';

/** The lines that an embed shows for the `^id` that ends `line`. */
export function rangeOfBlockId(lines: readonly string[], id: string, line: number): LineRange {
  const blocks = markdownBlocks(lines.join('\n'));
  const block = blocks.findLast((candidate) => holdsLine(candidate, line));
  if (!block) return { start: line, end: line };
  const { parent } = block;
  const standsAlone = lines[line - 1]?.replace(/^[\s>]+/, '').trimEnd() === `^${id}`;
  if (parent?.kind === BlockKind.ListItem && (standsAlone || parent.start === block.start)) {
    return { start: parent.start, end: parent.end };
  }
  return { start: standsAlone && block.start === line ? startAbove(blocks, block) : block.start, end: line };
}

/** An id in a paragraph of its own names the block above it, or the whole list if that is a list item. */
function startAbove(blocks: readonly MarkdownBlock[], marker: MarkdownBlock): number {
  const above = blocks.filter(({ parent, start }) => parent === marker.parent && start < marker.start);
  const last = above.findLastIndex(({ kind }) => kind !== BlockKind.ListItem);
  const named = above[last + 1] ?? above[last];
  return named && named.kind !== BlockKind.Frontmatter ? named.start : marker.start;
}
