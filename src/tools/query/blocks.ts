// The queries in a note's text. Other tools use this for a hint, so it loads no query language.

import { BlockKind, type MarkdownBlock, markdownBlocks } from '../../core/markdown.js';

const LANGUAGES = ['dataview', 'dataviewjs', 'tasks'] as const;
const MAY_HOLD_ONE = new RegExp(`(?:\`\`\`|~~~)[ \\t]*(?:${LANGUAGES.join('|')})`);

export interface QueryBlock {
  /** Of its opening fence. */
  readonly line: number;
  readonly language: (typeof LANGUAGES)[number];
  readonly text: string;
}

/** In the order of the note. */
export function queryBlocksIn(text: string): QueryBlock[] {
  if (!MAY_HOLD_ONE.test(text)) return [];
  const lines = text.split('\n');
  return markdownBlocks(text).flatMap((block) => {
    const language = LANGUAGES.find((name) => name === block.info.split(/\s/, 1)[0]);
    if (block.kind !== BlockKind.FencedCode || !language) return [];
    return [{ line: block.start, language, text: contentOf(block, lines) }];
  });
}

/** Without the fences, and without the margin of the quotes, callouts and list items around it. */
function contentOf({ start, end, opening, isUnclosed }: MarkdownBlock, lines: readonly string[]): string {
  const first = lines[start - 1] ?? '';
  const steps = first.slice(0, first.length - opening.length).split('>');
  const margin = new RegExp(`^${'[ \\t]*>'.repeat(steps.length - 1)}[ \\t]{0,${steps.at(-1)?.length}}`);
  return lines
    .slice(start, isUnclosed ? end : end - 1)
    .map((line) => line.replace(margin, ''))
    .join('\n');
}
