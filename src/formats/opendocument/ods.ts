// An OpenDocument spreadsheet, in the same lines as an Excel workbook.

import { SHEET_COLUMNS, SHEET_ROWS } from '../cells.js';
import type { ExtractedDocument } from '../document.js';
import { DocumentWriter, type RowWriter } from '../extraction/document-writer.js';
import type { OfficeArchive } from '../office/archive.js';
import { type ShownNumber, shownAmount } from '../office/number-formats.js';
import { type Attributes, attribute, type XmlVisitor } from '../office/xml.js';
import { collapsed, isCell, readContent, repeatsOf, spaceOf, spanOf } from './package.js';

/** What floats over a sheet is no cell's value, and neither is the copy of a linked table. */
const UNSEEN = new Set(['annotation', 'frame', 'custom-shape', 'shapes', 'tracked-changes', 'dde-links']);
const DURATION = /^(-?)PT(\d+)H(\d+)M(\d+)(?:\.\d+)?S$/;

export async function readOds(archive: OfficeArchive): Promise<ExtractedDocument> {
  const writer = new DocumentWriter();
  await readContent(archive, 'ods', new SheetsReader(writer));
  if (writer.parts.length === 0) throw new Error('it has no sheet');
  return writer.finish();
}

class SheetsReader implements XmlVisitor {
  readonly #hiddenStyles = new Set<string | undefined>();
  #style: string | undefined;
  #rows: RowWriter | undefined;
  #rowRepeats = 1;
  #cell: Attributes = {};
  #paragraphs: string[] = [];
  #inParagraph = false;
  #unseenDepth = 0;

  constructor(private readonly writer: DocumentWriter) {}

  open(name: string, attributes: Attributes): void {
    if (this.#unseenDepth > 0 || UNSEEN.has(name)) this.#unseenDepth++;
    else if (isCell(name)) [this.#cell, this.#paragraphs] = [attributes, []];
    else if (name === 'p') {
      this.#paragraphs.push('');
      this.#inParagraph = true;
    } else if (name === 'table-row') this.#rowRepeats = repeatsOf(attributes, 'rows');
    else if (name === 'table') this.#startSheet(attributes);
    else if (name === 'style') this.#style = attribute(attributes, 'name');
    else if (name === 'table-properties' && attribute(attributes, 'display') === 'false')
      this.#hiddenStyles.add(this.#style);
    else this.#append(spaceOf(name, attributes));
  }

  text(text: string): void {
    if (this.#unseenDepth === 0) this.#append(collapsed(text));
  }

  close(name: string): void {
    const rows = this.#rows;
    if (this.#unseenDepth > 0) this.#unseenDepth--;
    else if (name === 'p') this.#inParagraph = false;
    else if (rows && isCell(name)) this.#endCell(rows);
    else if (rows && name === 'table-row') rows.endRow(Math.max(0, Math.min(this.#rowRepeats, SHEET_ROWS - rows.row)));
    else if (rows && name === 'table') {
      rows.finish();
      this.#rows = undefined;
      this.writer.lines.padTo((this.writer.parts.at(-1)?.line ?? 0) + 1);
    }
  }

  #append(text: string): void {
    if (this.#inParagraph) this.#paragraphs.push(`${this.#paragraphs.pop()}${text}`);
  }

  #startSheet(attributes: Attributes): void {
    const { parts, lines } = this.writer;
    const part = { name: attribute(attributes, 'name') ?? `Sheet${parts.length + 1}`, line: lines.nextLine };
    parts.push(this.#hiddenStyles.has(attribute(attributes, 'style-name')) ? { ...part, hidden: true } : part);
    this.#rows = this.writer.startTable();
  }

  #endCell(rows: RowWriter): void {
    const value = cellValue(this.#cell, this.#paragraphs.join('\n').trim());
    if (value.text !== '' && (rows.column >= SHEET_COLUMNS || rows.row >= SHEET_ROWS))
      throw new Error(`row ${rows.row + 1} has a cell off the sheet`);
    rows.addCell(value, spanOf(this.#cell), Math.min(repeatsOf(this.#cell, 'columns'), SHEET_COLUMNS - rows.column));
  }
}

/** A cell stores its value beside the text that shows it, which is in the language of whoever saved the file. */
function cellValue(cell: Attributes, shown: string): ShownNumber {
  // A formula that failed has the type of its neighbours and the value 0. Only LibreOffice's own attribute tells.
  if (cell['calcext:value-type'] === 'error') return { text: shown };
  const type = attribute(cell, 'value-type');
  const stored = (name: string) => attribute(cell, name) ?? '';
  switch (type) {
    case 'float':
    case 'percentage':
    case 'currency': {
      const number = Number.parseFloat(stored('value'));
      return Number.isFinite(number) ? shownAmount(shown, number) : { text: shown };
    }
    case 'date': {
      const time = stored('date-value')
        .replace(/\.\d+/, '')
        .replace(/T00:00:00Z?$/, '');
      const [day = ''] = time.split('T');
      const hidesTime = time !== day && shown !== '' && !shown.includes(':');
      return hidesTime ? { text: day, stored: time } : { text: time || shown };
    }
    case 'time': {
      const [, sign, hours = '', minutes = '', seconds = ''] = DURATION.exec(stored('time-value')) ?? [];
      const fields = /:.*:/.test(shown) || Number(seconds) > 0 ? [hours, minutes, seconds] : [hours, minutes];
      return { text: hours ? sign + fields.map((field) => field.padStart(2, '0')).join(':') : shown };
    }
    case 'boolean':
      return { text: /^(true|1)$/.test(stored('boolean-value')) ? 'TRUE' : 'FALSE' };
    default:
      return { text: shown || stored('string-value') };
  }
}
