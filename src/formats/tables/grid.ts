import type { LineRange } from '../../support/lines.js';
import { splitCells } from '../cells.js';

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
