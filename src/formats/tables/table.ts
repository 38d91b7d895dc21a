import type { LineRange } from '../../support/lines.js';
import { columnLetters, splitCells } from '../cells.js';

/** Rows under the file's own numbers, from `start` to `end`. A row may be short, or have no cells. */
export interface Grid extends LineRange {
  row(number: number): readonly string[];
  /** Set where the format itself says which row is the header. */
  readonly headerRow?: number;
}

/** Rows are split only when asked for, so a large sheet costs no more than its lines. */
export function gridOfLines(lines: readonly string[], range: LineRange, firstRow: number): Grid {
  const shift = range.start - firstRow - 1;
  return { start: firstRow, end: range.end - shift - 1, row: (number) => splitCells(lines[number + shift] ?? '') };
}

export function isFilled(cell: string | undefined): cell is string {
  return cell !== undefined && cell.trim() !== '';
}

/** The key of a row's number in JSON, so no column may have it. */
export const ROW_KEY = '_row';

export interface Column {
  /** Distinct within its table. */
  readonly name: string;
  /** 0 is column A. */
  readonly index: number;
}

export interface Table {
  readonly grid: Grid;
  /** Those with a name or a value. */
  readonly columns: readonly Column[];
  /** The numbers of the rows below the header that are not blank. */
  readonly rows: readonly number[];
}

export function tableOf(grid: Grid, headerRow: number | undefined): Table {
  const header = headerRow === undefined ? [] : grid.row(headerRow);
  const used = header.map(isFilled);
  const rows: number[] = [];
  for (let number = headerRow === undefined ? grid.start : headerRow + 1; number <= grid.end; number++) {
    let isBlank = true;
    grid.row(number).forEach((cell, index) => {
      if (!isFilled(cell)) return;
      used[index] = true;
      isBlank = false;
    });
    if (!isBlank) rows.push(number);
  }
  const indexes = used.flatMap((isUsed, index) => (isUsed ? [index] : []));
  return { grid, rows, columns: nameColumns(header, indexes) };
}

/** A blank header is named by its letter, and a repeat gets `_2`. A name that the file gives once is never changed. */
function nameColumns(header: readonly string[], indexes: readonly number[]): Column[] {
  const given = header.map((cell) => cell.replace(/\s+/g, ' ').trim());
  const reserved = new Set(given);
  const taken = new Set([ROW_KEY]);
  const lastCopy = new Map<string, number>();
  return indexes.map((index) => {
    const base = given[index] || columnLetters(index);
    let name = base;
    let copy = lastCopy.get(base) ?? 1;
    while (taken.has(name) || (name !== given[index] && reserved.has(name))) name = `${base}_${++copy}`;
    lastCopy.set(base, copy);
    taken.add(name);
    return { name, index };
  });
}
