// The cells of a sheet or a table, before it is known which row is the header.

import { firstWhere } from '../../support/collections.js';
import type { LineRange } from '../../support/lines.js';
import { type Cell, splitCells } from '../cells.js';
import type { CellDetails, Merge } from '../document.js';

/** Rows under the file's own numbers, from `start` to `end`. A row may be short, or have no cells. */
export interface Grid extends LineRange {
  row(number: number): readonly string[];
  /** The column of each text of a row, where they are not simply those from A on. */
  columns?(number: number): readonly number[] | undefined;
  /** Beside each text of a row, the value that a workbook stores for it, or nothing. */
  stored?(number: number): readonly string[] | undefined;
  /** Their `start` and `end` are row numbers. */
  readonly merges?: readonly Merge[];
  /** Set where the format itself says which row is the header. */
  readonly headerRow?: number;
}

/** Rows are split only when asked for, so a large sheet costs no more than its lines. */
export function gridOfLines(
  lines: readonly string[],
  range: LineRange,
  firstRow: number,
  details: CellDetails = {},
): Grid {
  const shift = range.start - firstRow;
  return {
    start: firstRow,
    end: range.end - shift,
    row: (number) => splitCells(lines[number + shift - 1] ?? ''),
    columns: (number) => details.columns?.[number + shift],
    stored: (number) => details.stored?.[number + shift]?.split('\t'),
    get merges() {
      return details.merges
        ?.filter(({ start }) => range.start <= start && start <= range.end)
        .map((merge) => ({ ...merge, start: merge.start - shift, end: merge.end - shift }));
    },
  };
}

export function isFilled(text: string | undefined): text is string {
  return text !== undefined && text.trim() !== '';
}

export function filledCells(grid: Grid, number: number): Cell[] {
  const columns = grid.columns?.(number);
  const cells: Cell[] = [];
  grid.row(number).forEach((text, at) => {
    if (isFilled(text)) cells.push({ column: columns?.[at] ?? at, text });
  });
  return cells;
}

/** Finds a cell by its place. Each place that a merge covers gives the merge's first cell. */
export class MergedGrid {
  /** The merges that cover a column, from the top down. They never overlap. */
  readonly #mergesByColumn = new Map<number, Merge[]>();
  readonly #firstCells = new Map<Merge, Cell | undefined>();
  /** Callers go along a row, which is then split once. */
  #last: { number: number; texts: readonly string[]; stored: readonly string[] | undefined } | undefined;

  constructor(
    private readonly grid: Grid,
    private readonly merges: readonly Merge[],
  ) {}

  /** Undefined where it is empty. */
  cell(row: number, column: number): Cell | undefined {
    // Some programs leave values under a merge, and a spreadsheet's own filter then goes by those.
    const own = this.#ownCell(row, column);
    const merge = own && isFilled(own.text) ? undefined : this.#mergeAt(row, column);
    if (!merge) return own;
    if (!this.#firstCells.has(merge)) this.#firstCells.set(merge, this.#ownCell(merge.start, merge.firstColumn));
    return this.#firstCells.get(merge);
  }

  #ownCell(number: number, column: number): Cell | undefined {
    const { grid } = this;
    if (this.#last?.number !== number) this.#last = { number, texts: grid.row(number), stored: grid.stored?.(number) };
    const at = grid.columns?.(number)?.indexOf(column) ?? column;
    const text = this.#last.texts[at];
    return text ? { column, text, stored: this.#last.stored?.[at] || undefined } : undefined;
  }

  #mergeAt(row: number, column: number): Merge | undefined {
    let merges = this.#mergesByColumn.get(column);
    if (!merges) {
      merges = this.merges.filter(({ firstColumn, lastColumn }) => firstColumn <= column && column <= lastColumn);
      this.#mergesByColumn.set(
        column,
        merges.sort((a, b) => a.start - b.start),
      );
    }
    const merge = merges[firstWhere(merges, ({ start }) => start > row) - 1];
    return merge && row <= merge.end ? merge : undefined;
  }
}
