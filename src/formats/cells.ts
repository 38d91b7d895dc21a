const LETTERS = 26;
const CODE_OF_A = 65;

/** The size of the largest sheet. */
export const SHEET_ROWS = 1_048_576;
export const SHEET_COLUMNS = 16_384;

export interface Cell {
  /** 0 is column A. */
  readonly column: number;
  readonly text: string;
  /** In a workbook, the number or ISO time that it holds, where `text` is no safe guide to that. */
  readonly stored?: string | undefined;
}

/**
 * A row as one line. Inside a cell, a line break is kept as VT and a tab as FF: both are white space to a search,
 * XML can hold neither, and `splitCells` turns them back.
 */
export function joinCells(cells: readonly (string | undefined)[]): string {
  return Array.from(cells, (cell = '') => (/[\t\n\r]/.test(cell) ? hideBreaks(cell) : cell)).join('\t');
}

export function splitCells(line: string): string[] {
  const cells = line.split('\t');
  return /[\v\f]/.test(line) ? cells.map((cell) => cell.replaceAll('\v', '\n').replaceAll('\f', '\t')) : cells;
}

/** Lines of a document for a reader, who has no use for the marks that `joinCells` leaves. */
export function withoutCellMarks(text: string): string {
  return text.replace(/[\v\f]/g, ' ');
}

function hideBreaks(cell: string): string {
  return cell.replace(/\r\n?|\n/g, '\v').replaceAll('\t', '\f');
}

/** 0 is A, 26 is AA. */
export function columnLetters(index: number): string {
  const last = String.fromCharCode(CODE_OF_A + (index % LETTERS));
  return index < LETTERS ? last : columnLetters(Math.floor(index / LETTERS) - 1) + last;
}

/** The column of `AB` or `AB14`, in upper case; -1 if it starts with no letter. */
export function columnIndex(reference: string): number {
  let number = 0;
  for (let i = 0; i < reference.length; i++) {
    const letter = reference.charCodeAt(i) - CODE_OF_A;
    if (letter < 0 || letter >= LETTERS) break;
    number = number * LETTERS + letter + 1;
  }
  return number - 1;
}
