// How an answer names a place in a file of any format.

import { columnLetters } from '../formats/cells.js';
import { formatOf } from '../formats/format.js';
import { documentOf } from '../vault/content.js';
import type { FileRef } from '../vault/file-lookup.js';

/** Where a hit is: a line, a PDF's page, or a workbook's sheet and cell. */
export interface Citation {
  line?: number;
  page?: number;
  sheet?: string;
  cell?: string;
}

/** `14`, `p3` or `Sheet!B14`. */
export function placeOf({ line = 1, page, sheet, cell }: Citation): string {
  if (page !== undefined) return `p${page}`;
  return sheet === undefined ? String(line) : `${sheet}!${cell}`;
}

/** `line` counts in the file's text. In a workbook, what stands before the match decides the column. */
export function cite({ index, file }: FileRef, line: number, lineBeforeMatch: string): Citation {
  const format = formatOf(index.catalog.pathOf(file));
  const document = format === 'markdown' ? undefined : documentOf(index, file);
  if (!document) return { line };
  const at = document.parts.findLastIndex((part) => part.line <= line);
  const part = document.parts[at];
  if (format === 'pdf') return { page: at + 1 };
  if (format !== 'xlsx' || !part) return { line: document.sourceLines?.[line - 1] ?? line };
  const position = lineBeforeMatch.split('\t').length - 1;
  const column = columnLetters(document.columns?.[line]?.[position] ?? position);
  return { sheet: part.name, cell: `${column}${line - part.line + 1}` };
}
