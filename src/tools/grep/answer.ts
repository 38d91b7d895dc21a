import type { List } from '../../call/list.js';

/** A line, cited as `search` cites it. One of over 240 characters is cut, with `…` where text is missing. */
export interface GrepLine {
  /** In a Word file, the paragraph's number. */
  line?: number;
  /** In a CSV file, the row that `readTable` takes. */
  row?: number;
  page?: number;
  sheet?: string;
  cell?: string;
  text?: string;
}

/** A matching line. With `output: 'files'` it is only a path, and with `output: 'count'` a path and a count. */
export interface GrepResult extends GrepLine {
  path: string;
  count?: number;
  /** With `context`. No line is given twice, so these stop at the lines of neighbouring results. */
  before?: GrepLine[];
  after?: GrepLine[];
}

export interface GrepAnswer extends List<GrepResult> {
  /** The matching lines, and the files that have one, on all pages together. */
  lines: number;
  files: number;
  /** Documents whose text is still being extracted, and was not searched. */
  pending?: number;
}
