import { strToU8, zipSync } from 'fflate';
import { Language } from './language.js';
import { Random, times } from './random.js';

const SEED = 3;
const MAIN = 'http://schemas.openxmlformats.org/spreadsheetml/2006/main';
const RELATIONSHIPS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const COLUMNS = ['Order', 'Date', 'Customer', 'Product', 'Quantity', 'Price', 'Total', 'Remark'];
const FIRST_DAY_OF_2020 = 43_831;
const DATE_FORMAT = 14;

function relationships(targets: Record<string, string>): string {
  const items = Object.entries(targets).map(
    ([type, target]) => `<Relationship Id="${type}" Type="${RELATIONSHIPS}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${items.join('')}</Relationships>`;
}

/** One sheet of orders under a header row, with shared strings and styled dates, as Excel saves them. */
export function workbookOf(rowCount: number): Uint8Array {
  const random = new Random(SEED);
  const language = new Language(random);
  const strings = new Map<string, number>();
  const text = (value: string) => {
    if (!strings.has(value)) strings.set(value, strings.size);
    return ` t="s"><v>${strings.get(value)}</v>`;
  };
  const number = (value: number, style = 0) => ` s="${style}"><v>${value}</v>`;
  const order = (index: number) => {
    const [quantity, cents] = [random.between(1, 40), random.between(100, 50_000)];
    return [
      number(index + 1),
      number(FIRST_DAY_OF_2020 + random.between(0, 2000), 1),
      text(`${language.contentWord()} ${language.contentWord()}`),
      text(language.contentWord()),
      number(quantity),
      number(cents / 100),
      number((quantity * cents) / 100),
      text(times(4, () => language.contentWord()).join(' ')),
    ];
  };
  const rows = [COLUMNS.map(text), ...times(rowCount, order)].map((cells, index) => {
    const placed = cells.map((cell, column) => `<c r="${'ABCDEFGH'[column]}${index + 1}"${cell}</c>`);
    return `<row r="${index + 1}">${placed.join('')}</row>`;
  });
  const shared = [...strings.keys()].map((value) => `<si><t>${value}</t></si>`);
  const parts = {
    '_rels/.rels': relationships({ officeDocument: 'xl/workbook.xml' }),
    'xl/_rels/workbook.xml.rels': relationships({
      worksheet: 'worksheets/sheet1.xml',
      sharedStrings: 'sharedStrings.xml',
      styles: 'styles.xml',
    }),
    'xl/workbook.xml': `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONSHIPS}"><sheets><sheet name="Orders" sheetId="1" r:id="worksheet"/></sheets></workbook>`,
    'xl/styles.xml': `<styleSheet xmlns="${MAIN}"><cellXfs><xf numFmtId="0"/><xf numFmtId="${DATE_FORMAT}"/></cellXfs></styleSheet>`,
    'xl/sharedStrings.xml': `<sst xmlns="${MAIN}">${shared.join('')}</sst>`,
    'xl/worksheets/sheet1.xml': `<worksheet xmlns="${MAIN}"><sheetData>${rows.join('')}</sheetData></worksheet>`,
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])), { level: 1 });
}
