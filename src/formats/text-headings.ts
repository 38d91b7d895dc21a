// The headings of plain text files that are not notes: Org, reStructuredText, and the dialects of Markdown.

import { BlockKind, markdownBlocks } from '../core/markdown.js';
import type { Heading } from './document.js';
import { extensionOf } from './format.js';

type HeadingReader = (text: string) => Heading[];

const READERS = new Map<string, HeadingReader>([
  ['org', orgHeadings],
  ['rst', restructuredHeadings],
  ['mdx', markdownHeadings],
  ['qmd', markdownHeadings],
  ['rmd', markdownHeadings],
]);

/** Undefined for a file whose kind has no headings. The reader takes text with LF line ends. */
export function headingReaderOf(fileName: string): HeadingReader | undefined {
  return READERS.get(extensionOf(fileName));
}

/** The text without its end, if that starts at the last `opening` and fits `pattern`. */
function withoutEnd(text: string, opening: string, pattern: RegExp): string {
  const at = text.lastIndexOf(opening);
  return at > 0 && pattern.test(text.slice(at)) ? text.slice(0, at).trimEnd() : text;
}

export function markdownHeadings(text: string): Heading[] {
  const lines = text.split('\n');
  return markdownBlocks(text)
    .filter(({ kind }) => kind === BlockKind.Heading)
    .map(({ opening, start, end }) => {
      const hashes = start === end ? (/^#+/.exec(opening)?.[0].length ?? 0) : 0;
      const written = [opening.slice(hashes), ...lines.slice(start, end - 1)].map((line) => line.trim()).join(' ');
      // Pandoc's attributes, as in `{#sec-intro .unnumbered}`, are no part of the title.
      const title = withoutEnd(withoutEnd(written, '{', /^\{(?:[#.-]|\w+=).*\}$/), ' ', /^ #+$/);
      return { level: hashes || (lines[end - 1]?.includes('=') ? 1 : 2), title, line: start };
    })
    .filter(({ title }) => title !== '');
}

/** Stars open a heading even inside a block, which is why Org escapes them there. */
function orgHeadings(text: string): Heading[] {
  return text.split('\n').flatMap((line, at) => {
    const [, stars, rest] = /^(\*+) (.*)/s.exec(line) ?? [];
    const title = withoutEnd(rest?.replaceAll('\t', ' ').trim() ?? '', ' ', /^ :[\p{L}\p{N}_@#%:]+:$/u);
    return stars && title ? { level: stars.length, title, line: at + 1 } : [];
  });
}

/** Docutils takes a line of this length as an underline even below a longer title. */
const SURE_ADORNMENT = 4;

function isAdornment(line: string): boolean {
  return /^[!-/:-@[-`{-~]/.test(line) && line === line.charAt(0).repeat(line.length);
}

/** A style of underline, with or without an overline, has the level at which it is first met. */
function restructuredHeadings(text: string): Heading[] {
  const lines = text.split('\n').map((line) => line.trimEnd());
  const styles: string[] = [];
  const headings: Heading[] = [];
  let lastUnderline = -1;
  lines.forEach((line, at) => {
    const [above = '', below = '', title] = [lines[at - 1], lines[at + 1], line.trimStart()];
    if (title === '' || !isAdornment(below) || isAdornment(title)) return;
    const hasOverline = above === below && at - 1 > lastUnderline;
    const opensBlock = above === '' || at - 1 === lastUnderline;
    if (!hasOverline && (!opensBlock || title !== line)) return;
    if (below.length < Math.min([...title].length, SURE_ADORNMENT)) return;
    const style = below.charAt(0).repeat(hasOverline ? 2 : 1);
    if (!styles.includes(style)) styles.push(style);
    headings.push({ level: styles.indexOf(style) + 1, title, line: at + 1 });
    lastUnderline = at + 1;
  });
  return headings;
}
