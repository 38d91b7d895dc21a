import type { ExtractedDocument, Part } from '../document.js';
import { LineBuffer } from '../extraction/line-buffer.js';
import { wronglyNamed } from '../extraction/signature.js';
import { TableWriter } from '../tables/table-writer.js';
import type { OfficeArchive, Relationship } from './archive.js';
import { type NumberFormat, numberFormat } from './number-formats.js';
import { SheetReader, unescapeText, ValueText } from './sheet.js';
import { attribute } from './xml.js';

interface Workbook {
  readonly sheets: { readonly name: string; readonly id: string | undefined; readonly hidden: boolean }[];
  from1904: boolean;
}

export async function readXlsx(archive: OfficeArchive): Promise<ExtractedDocument> {
  const main = await archive.mainPart('xlsx');
  const workbook = await readWorkbook(archive, main);
  const related = await archive.relationshipsOf(main);
  const strings = await readSharedStrings(archive, related);
  const styles = await readStyles(archive, related, workbook.from1904);

  const lines = new LineBuffer();
  const table = new TableWriter(lines);
  const parts: Part[] = [];
  for (const { name, id, hidden } of workbook.sheets) {
    const sheet = related.find((relationship) => relationship.id === id);
    if (sheet?.type !== 'worksheet') continue;
    const line = lines.nextLine;
    parts.push(hidden ? { name, line, hidden } : { name, line });
    await archive.read(sheet.part, new SheetReader(table, strings, styles));
    lines.padTo(line + 1);
  }
  if (parts.length === 0) throw new Error('it has no worksheet');
  return { text: lines.toString(), parts, headings: [], ...table.details() };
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
  const styles: NumberFormat[] = [];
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
