import { type Cell, joinCells } from '../cells.js';
import type { CellDetails, Merge } from '../document.js';
import type { LineBuffer } from '../extraction/line-buffer.js';

/** A row keeps its empty cells while they are about this few. Past that, one value in column XFD would cost 16,383 tabs. */
const FREE_GAPS = 64;
const GAPS_PER_CELL = 8;

/** Writes the rows of a document's tables as lines, and keeps what the lines do not show. `gridOfLines` reads both back. */
export class TableWriter {
  readonly merges: Merge[] = [];
  readonly #columns: Record<number, number[]> = {};
  readonly #stored: Record<number, string> = {};

  constructor(readonly lines: LineBuffer) {}

  /** `cells` are in the order of their columns. */
  addRow(cells: readonly Cell[]): void {
    const line = this.lines.nextLine;
    const isSparse = (cells.at(-1)?.column ?? 0) > FREE_GAPS + GAPS_PER_CELL * cells.length;
    if (isSparse) this.#columns[line] = cells.map(({ column }) => column);
    const texts: string[] = [];
    const values: string[] = [];
    for (const [at, { column, text, stored }] of cells.entries()) {
      texts[isSparse ? at : column] = text;
      if (stored !== undefined) values[isSparse ? at : column] = stored;
    }
    this.lines.add(joinCells(texts));
    if (values.length > 0) this.#stored[line] = joinCells(values);
  }

  /** A kind of detail that no row needs is left out. */
  details(): CellDetails {
    const details = { merges: this.merges, columns: this.#columns, stored: this.#stored };
    return Object.fromEntries(Object.entries(details).filter(([, detail]) => Object.keys(detail).length > 0));
  }
}
