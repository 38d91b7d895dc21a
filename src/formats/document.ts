import type { LineRange } from '../support/lines.js';

export interface Heading {
  readonly level: number;
  readonly title: string;
  readonly line: number;
}

/** A PDF page or a workbook sheet. It runs from `line` to the line before the next part. */
export interface Part {
  /** The page number, or the sheet's name. */
  readonly name: string;
  readonly line: number;
  /** A sheet whose tab the workbook does not show. */
  readonly hidden?: true;
}

/**
 * A file that is not plain text, as the lines that are indexed and read. Plain JSON, so the snapshot can hold it.
 *
 * - pdf: a part a page, of one line at least. Bookmarks are headings.
 * - xlsx: a part a sheet. Line n of a part is row n, and its cells from column A are joined by tabs (see `joinCells`).
 * - docx: line n is paragraph n; a table row is one line. Footnotes come last.
 * - canvas, excalidraw: Markdown, in which a file node is an embed.
 */
export interface ExtractedDocument {
  /** Lines joined by LF. */
  readonly text: string;
  readonly parts: readonly Part[];
  readonly headings: readonly Heading[];
  /** docx: the lines that are rows of a table. */
  readonly tables?: readonly LineRange[];
  /** Canvas and Excalidraw: for each line of `text`, the line of the file that holds it. */
  readonly sourceLines?: readonly number[];
}

/** The lines of the part at `index`, in a document of `lineCount` lines. */
export function rangeOfPart(parts: readonly Part[], index: number, lineCount: number): LineRange {
  return { start: parts[index]?.line ?? 1, end: (parts[index + 1]?.line ?? lineCount + 1) - 1 };
}
