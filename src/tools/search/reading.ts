// The text that `read` adds to a result.

import { withoutCellMarks } from '../../formats/cells.js';
import { type Heading, type LineRange, rangeOfPart } from '../../formats/document.js';
import { sectionsOf } from '../../formats/headings.js';
import { documentOf } from '../../vault/content.js';
import { cutText } from '../call/render.js';
import { type Match, type Passage, textOfLines } from './passage.js';

export interface Reading {
  readonly content: string;
  /** Absent where the file is not cited by the lines of its text. */
  readonly range?: LineRange;
  /** The line of the match: where it lies in `content`, and its number in the file. */
  readonly match: { readonly start: number; readonly end: number; readonly line: number };
}

export function headingsOf({ vault, file }: Match): readonly Heading[] {
  return vault.catalog.isNote(file) ? vault.catalog.headingsOf(file) : (documentOf(vault, file)?.headings ?? []);
}

/** Under a heading, all that it heads; in a PDF, the page; elsewhere the passage that was ranked, or the whole file. */
export function readingOf(found: Match, { text, line, citation }: Passage): Reading {
  const document = documentOf(found.vault, found.file);
  const lineCount = text.replace(/\n$/, '').split('\n').length;
  const isRanked = found.score !== undefined;
  const ranked: LineRange = isRanked
    ? { start: found.firstLine ?? 1, end: found.lastLine ?? lineCount }
    : { start: 1, end: lineCount };
  const headed = isRanked ? sectionsOf(headingsOf(found), lineCount).findLast(({ start }) => start <= line) : undefined;
  const range =
    document && citation.page ? rangeOfPart(document.parts, citation.page - 1, lineCount) : (headed ?? ranked);
  const upTo = (end: number) => withoutCellMarks(textOfLines(text, { start: range.start, end }));
  return {
    content: upTo(range.end).trimEnd(),
    range: citation.line !== undefined && !document?.sourceLines ? range : undefined,
    match: { start: upTo(line - 1).length, end: upTo(line).length, line },
  };
}

/** A cut that would lose the match starts at its line instead. The range is that of what is shown. */
export function cutReading({ content, range, match }: Reading, maxChars: number) {
  if (content.length <= maxChars) return { line_start: range?.start, line_end: range?.end, content };
  const skips = match.end > maxChars;
  const shown = cutText(content.slice(skips ? match.start : 0), maxChars);
  const first = range && (skips ? match.line : range.start);
  return {
    line_start: first,
    line_end: first && first + shown.split('\n').length - 1,
    content: shown,
    truncated: true,
  };
}
