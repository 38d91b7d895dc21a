import type { LineRange } from '../../formats/document.js';
import type { OpenFile } from '../files/open-file.js';

export interface OutlineEntry {
  readonly level: number;
  readonly title: string;
  readonly kind?: string;
  readonly line: number;
  readonly line_end: number;
  readonly page?: number;
}

/** What a request comes to, before it is cut to fit. Ranges count the lines of `file.lines`. */
export interface Passage {
  readonly file: OpenFile;
  /** Absent where the outline is the whole answer. */
  readonly range?: LineRange;
  /** How much of the range's first line is passed over. */
  readonly skippedChars?: number;
  readonly section?: string;
  readonly outline?: readonly OutlineEntry[];
  /** Where the file goes on past a range that the caller did not choose. */
  readonly isExcerpt?: boolean;
  readonly hints?: readonly string[];
}

/** The number that a search cites for this line. They differ only in a drawing, whose text is drawn from its JSON. */
export function citedLine(file: OpenFile, line: number): number {
  return file.document?.sourceLines?.[line - 1] ?? line;
}

export function pageAt(file: OpenFile, line: number): number | undefined {
  return file.format === 'pdf' ? (file.document?.parts.findLastIndex((part) => part.line <= line) ?? 0) + 1 : undefined;
}
