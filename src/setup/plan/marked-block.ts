import { NodeSearchError } from '../../support/errors.js';
import { lineEndOf } from './changes.js';

const BEGIN = '<!-- node-search:begin -->';
const END = '<!-- node-search:end -->';

/** Markers count only alone on a line, so that a sentence about them is left alone. */
function offsetsOf(marker: string, text: string): number[] {
  return [...text.matchAll(new RegExp(`(?<=^\\uFEFF?)${marker}(?=[ \\t]*$)`, 'gm'))].map((match) => match.index);
}

function splitAtBlock(file: string, text: string): { above: string; below: string } | null {
  const [begins, ends] = [offsetsOf(BEGIN, text), offsetsOf(END, text)];
  if (begins.length + ends.length === 0) return null;
  const [begin = Infinity, end = -1] = [begins[0], ends[0]];
  if (begins.length + ends.length === 2 && begin < end) {
    return { above: text.slice(0, begin), below: text.slice(end + END.length) };
  }
  const line = text.slice(0, Math.min(...begins, ...ends)).split('\n').length;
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
  return parts ? parts.above + block + parts.below : text + lineEnd + block + lineEnd;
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
