import { columnIndex, joinCells } from '../cells.js';
import type { ExtractedDocument, Part } from '../document.js';
import { LineBuffer } from '../extraction/line-buffer.js';
import { wronglyNamed } from '../extraction/signature.js';
import type { OfficeArchive, Relationship } from './archive.js';
import { numberFormat, type ShowNumber, showGeneral } from './number-formats.js';
import { type Attributes, attribute, type XmlVisitor } from './xml.js';

const LAST_ROW = 1_048_576;
const COLUMN_COUNT = 16_384;

interface Workbook {
  readonly sheets: { readonly name: string; readonly id: string | undefined; readonly hidden: boolean }[];
  from1904: boolean;
}

export async function readXlsx(archive: OfficeArchive): Promise<ExtractedDocument> {
  const main = await archive.mainPart();
  if (!main) throw wronglyNamed('xlsx', 'some other zip archive');
  const workbook = await readWorkbook(archive, main);
  const related = await archive.relationshipsOf(main);
  const strings = await readSharedStrings(archive, related);
  const styles = await readStyles(archive, related, workbook.from1904);

  const lines = new LineBuffer();
  const parts: Part[] = [];
  for (const { name, id, hidden } of workbook.sheets) {
    const sheet = related.find((relationship) => relationship.id === id);
    if (sheet?.type !== 'worksheet') continue;
    const line = lines.nextLine;
    parts.push(hidden ? { name, line, hidden } : { name, line });
    await archive.read(sheet.part, new SheetReader(lines, strings, styles));
    lines.padTo(line + 1);
  }
  if (parts.length === 0) throw new Error('it has no worksheet');
  return { text: lines.toString(), parts, headings: [] };
}

async function readWorkbook(archive: OfficeArchive, part: string): Promise<Workbook> {
  if (part.endsWith('.bin')) throw wronglyNamed('xlsx', 'a binary workbook (.xlsb)');
  const workbook: Workbook = { sheets: [], from1904: false };
  await archive.read(part, {
    open(name, attributes) {
      if (name === 'document') throw wronglyNamed('xlsx', 'a Word document');
      if (name === 'presentation') throw wronglyNamed('xlsx', 'a presentation');
      if (name === 'workbookPr') workbook.from1904 ||= /^(1|true)$/.test(attributes.date1904 ?? '');
      if (name !== 'sheet') return;
      const hidden = (attributes.state ?? 'visible') !== 'visible';
      workbook.sheets.push({ name: unescapeText(attributes.name ?? ''), id: attribute(attributes, 'id'), hidden });
    },
  });
  return workbook;
}

async function readSharedStrings(archive: OfficeArchive, related: readonly Relationship[]): Promise<string[]> {
  const strings: string[] = [];
  const value = new ValueText();
  await archive.readRelated(related, 'sharedStrings', {
    open: (name) => value.open(name),
    text: (text) => value.text(text),
    close(name) {
      if (name === 'si') strings.push(unescapeText(value.take()));
      else value.close(name);
    },
  });
  return strings;
}

/** How each cell style, by its index, shows a number. */
async function readStyles(archive: OfficeArchive, related: readonly Relationship[], from1904: boolean) {
  const custom = new Map<number, string>();
  const styles: ShowNumber[] = [];
  let inCellStyles = false;
  await archive.readRelated(related, 'styles', {
    open(name, { numFmtId = '0', formatCode = '' }) {
      if (name === 'numFmt') custom.set(Number(numFmtId), formatCode);
      else if (name === 'cellXfs') inCellStyles = true;
      else if (name === 'xf' && inCellStyles) styles.push(numberFormat(Number(numFmtId), custom, from1904));
    },
    close(name) {
      if (name === 'cellXfs') inCellStyles = false;
    },
  });
  return styles;
}

/** Gathers a stored value or the runs of a string, without formulas and phonetic guides. */
class ValueText {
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

class SheetReader implements XmlVisitor {
  readonly #value = new ValueText();
  readonly #firstLine: number;
  #row = 0;
  #column = -1;
  #cells: string[] = [];
  #cell: Attributes = {};

  constructor(
    private readonly lines: LineBuffer,
    private readonly strings: readonly string[],
    private readonly styles: readonly ShowNumber[],
  ) {
    this.#firstLine = lines.nextLine;
  }

  open(name: string, attributes: Attributes): void {
    // A row or cell without a reference follows the one before it.
    if (name === 'c') {
      this.#cell = attributes;
      this.#column = attributes.r ? columnIndex(attributes.r) : this.#column + 1;
    } else if (name === 'row') {
      this.#row = attributes.r ? Number(attributes.r) : this.#row + 1;
      this.#column = -1;
    } else {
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
    const stored = this.#value.take();
    const shown = stored && this.#show(stored).trim();
    if (shown === '') return;
    if (this.#column < 0 || this.#column >= COLUMN_COUNT) throw new Error(`row ${this.#row} has a cell off the sheet`);
    this.#cells[this.#column] = shown;
  }

  #endRow(): void {
    if (this.#cells.length === 0) return;
    const line = this.#firstLine + this.#row - 1;
    if (!(line >= this.lines.nextLine && this.#row <= LAST_ROW)) throw new Error(`row ${this.#row} is out of place`);
    this.lines.padTo(line);
    this.lines.add(joinCells(this.#cells));
    this.#cells = [];
  }

  #show(stored: string): string {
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
      case 'n': {
        const number = Number(stored);
        return Number.isFinite(number) ? (this.styles[Number(this.#cell.s ?? 0)] ?? showGeneral)(number) : stored;
      }
      default:
        return unescapeText(stored);
    }
  }
}

/** Excel writes what XML cannot hold as `_x000D_`. */
function unescapeText(text: string): string {
  if (!text.includes('_x')) return text;
  return text.replace(/_x([0-9a-fA-F]{4})_/g, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
}
