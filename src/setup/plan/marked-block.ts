import { BlockKind, type MarkdownBlock, markdownBlocks } from '../../core/markdown.js';
import { NodeSearchError } from '../../support/errors.js';
import { holdsLine, lineAt } from '../../support/lines.js';
import { lineEndOf } from './changes.js';

const BEGIN = '<!-- node-search:begin -->';
const END = '<!-- node-search:end -->';
/** Blocks in which a marker is the person's own text. */
const VERBATIM = [BlockKind.FencedCode, BlockKind.Math, BlockKind.Frontmatter];

function verbatimBlocks(text: string): MarkdownBlock[] {
  return markdownBlocks(text.replace(/^\uFEFF/, '').replaceAll('\r', '')).filter(({ kind }) => VERBATIM.includes(kind));
}

/** Markers count only alone on a line and outside code, so that a sentence or an example about them is left alone. */
function offsetsOf(marker: string, file: string, text: string, blocks: readonly MarkdownBlock[]): number[] {
  const counts = (offset: number): boolean => {
    const line = lineAt(text, offset);
    const block = blocks.find((one) => holdsLine(one, line));
    if (!block?.isUnclosed) return !block;
    const problem = `${file}, line ${block.start}: ${block.opening} is never closed, so all that follows is code.`;
    throw new NodeSearchError('invalid_config', `${problem} Close it, then try again.`);
  };
  const matches = text.matchAll(new RegExp(`(?<=^\\uFEFF?)${marker}(?=[ \\t]*$)`, 'gm'));
  return [...matches].map((match) => match.index).filter(counts);
}

function splitAtBlock(file: string, text: string): { above: string; below: string } | null {
  const blocks = verbatimBlocks(text);
  const [begins, ends] = [offsetsOf(BEGIN, file, text, blocks), offsetsOf(END, file, text, blocks)];
  if (begins.length + ends.length === 0) return null;
  const [begin = Infinity, end = -1] = [begins[0], ends[0]];
  if (begins.length + ends.length === 2 && begin < end) {
    return { above: text.slice(0, begin), below: text.slice(end + END.length) };
  }
  const line = lineAt(text, Math.min(...begins, ...ends));
  throw new NodeSearchError(
    'invalid_config',
    `${file}, line ${line}: expected one ${BEGIN} and then one ${END}. Mend or delete the markers, then try again.`,
  );
}

export function hasBlock(file: string, text: string | null): boolean {
  return text !== null && splitAtBlock(file, text) !== null;
}

/** The Markdown file's text with `body` between our markers, where they stand or else at the end. */
export function withBlock(file: string, text: string | null, body: string): string {
  const lineEnd = lineEndOf(text ?? '');
  const block = `${BEGIN}\n${body}\n${END}`.replaceAll('\n', lineEnd);
  if (text === null) return block + lineEnd;
  const parts = splitAtBlock(file, text);
  if (parts) return parts.above + block + parts.below;
  const extended = text + lineEnd + block + lineEnd;
  // This refuses a text whose last block of code would swallow ours.
  splitAtBlock(file, extended);
  return extended;
}

/** The text as it was before `withBlock`: null for a file that it made. */
export function withoutBlock(file: string, text: string | null): string | null {
  const parts = text === null ? null : splitAtBlock(file, text);
  if (!parts) return text;
  const below = parts.below.replace(/^[ \t]*\r?\n/, '');
  if (!parts.above) return below || null;
  const above = parts.above.replace(/\r?\n$/, '');
  // Lines that the person added below the block must not join the line above it.
  return below && !above.endsWith('\n') ? parts.above + below : above + below;
}
