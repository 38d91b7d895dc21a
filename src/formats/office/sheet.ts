// The cells of one worksheet.

import { type Cell, columnIndex, SHEET_COLUMNS, SHEET_ROWS } from '../cells.js';
import type { TableWriter } from '../tables/table-writer.js';
import { GENERAL, type NumberFormat, type ShownNumber } from './number-formats.js';
import type { Attributes, XmlVisitor } from './xml.js';

const CELL_RANGE = /^([A-Z]{1,3})([1-9]\d*):([A-Z]{1,3})(\d+)$/;

/** Gathers a stored value or the runs of a string, without formulas and phonetic guides. */
export class ValueText {
  #text = '';
  #inValue = false;
  #inPhonetics = false;

  open(name: string): void {
    if (name === 'rPh') this.#inPhonetics = true;
    this.#inValue = (name === 'v' || name === 't') && !this.#inPhonetics;
  }

  text(text: string): void {
    if (this.#inValue) this.#text += text;
  }

  close(name: string): void {
    if (name === 'rPh') this.#inPhonetics = false;
    this.#inValue = false;
  }

  take(): string {
    const text = this.#text;
    this.#text = '';
    return text;
  }
}

export class SheetReader implements XmlVisitor {
  readonly #value = new ValueText();
  readonly #firstLine: number;
  #row = 0;
  #column = -1;
  #cells: Cell[] = [];
  #cell: Attributes = {};

  constructor(
    private readonly table: TableWriter,
    private readonly strings: readonly string[],
    private readonly styles: readonly NumberFormat[],
  ) {
    this.#firstLine = table.lines.nextLine;
  }

  open(name: string, attributes: Attributes): void {
    // A row or cell without a reference follows the one before it.
    if (name === 'c') {
      this.#cell = attributes;
      this.#column = attributes.r ? columnIndex(attributes.r) : this.#column + 1;
    } else if (name === 'row') {
      this.#row = attributes.r ? Number(attributes.r) : this.#row + 1;
      this.#column = -1;
    } else if (name === 'mergeCell') this.#merge(attributes.ref ?? '');
    else {
      // Some writers store an inline string twice, as a value too.
      if (name === 'is') this.#value.take();
      this.#value.open(name);
    }
  }

  text(text: string): void {
    this.#value.text(text);
  }

  close(name: string): void {
    if (name === 'c') this.#endCell();
    else if (name === 'row') this.#endRow();
    else this.#value.close(name);
  }

  #endCell(): void {
    const written = this.#value.take();
    const number = written.trim() !== '' && (this.#cell.t ?? 'n') === 'n' ? Number(written) : Number.NaN;
    const { text, stored }: ShownNumber = Number.isFinite(number)
      ? (this.styles[Number(this.#cell.s ?? 0)] ?? GENERAL)(number)
      : { text: written && this.#textOf(written).trim() };
    if (text === '') return;
    if (this.#column < 0 || this.#column >= SHEET_COLUMNS) throw new Error(`row ${this.#row} has a cell off the sheet`);
    this.#cells.push({ column: this.#column, text, stored });
  }

  #endRow(): void {
    if (this.#cells.length === 0) return;
    const { lines } = this.table;
    const line = this.#lineOf(this.#row);
    if (!(line >= lines.nextLine && this.#row <= SHEET_ROWS)) throw new Error(`row ${this.#row} is out of place`);
    lines.padTo(line);
    this.table.addRow(this.#cells.splice(0).sort((a, b) => a.column - b.column));
  }

  /** A sheet lists its merges after its rows. One that runs past the last row must not reach into the next sheet. */
  #merge(reference: string): void {
    const [, left = '', top, right = '', bottom] = CELL_RANGE.exec(reference.replaceAll('$', '')) ?? [];
    const start = this.#lineOf(Number(top));
    const end = Math.min(this.#lineOf(Number(bottom)), this.table.lines.nextLine - 1);
    if (start <= end)
      this.table.merges.push({ start, end, firstColumn: columnIndex(left), lastColumn: columnIndex(right) });
  }

  #lineOf(row: number): number {
    return this.#firstLine + row - 1;
  }

  #textOf(stored: string): string {
    switch (this.#cell.t ?? 'n') {
      case 's': {
        const text = this.strings[Number(stored)];
        if (text === undefined) throw new Error(`the text of a cell in row ${this.#row} is missing`);
        return text;
      }
      case 'b':
        return stored === '0' || stored === 'false' ? 'FALSE' : 'TRUE';
      case 'd':
        return stored.replace(/T00:00:00(\.0+)?Z?$/, '');
      default:
        return unescapeText(stored);
    }
  }
}

/** Excel writes what XML cannot hold as `_x000D_`. */
export function unescapeText(text: string): string {
  if (!text.includes('_x')) return text;
  return text.replace(/_x([0-9a-fA-F]{4})_/g, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
}
