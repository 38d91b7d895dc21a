import { describe, expect, test } from 'vitest';
import { Extractor } from '../../src/formats/extractor.js';
import { docx, paragraph, wordTable, xlsx } from '../support/documents.js';
import { toolOn, vaultOf } from '../support/tool-vault.js';

async function linesOf(name, file, args = {}) {
  const { table } = await toolOn('read_table', { [name]: file })({ file: name, format: 'csv', ...args });
  return table.split('\n');
}

describe('merged cells', () => {
  const SHOPS = [
    ['Region', 'Shop', 'Q1', 'Q2'],
    ['North', 'A', 1, 2],
    [null, 'B', 'closed', null],
    [null, null, null, null],
    ['Figures are net'],
    [null, 'C', 5, 6],
  ];
  const book = xlsx(
    {
      S: SHOPS,
      Next: [
        ['k', 'v'],
        [null, 1],
      ],
    },
    { merges: ['A2:A4', 'C3:D3', 'A5:D5', 'A6:A99'] },
  );

  test('belong to all their rows and columns, but for one across the whole table', async () => {
    expect(await linesOf('b.xlsx', book)).toEqual([
      'Region,Shop,Q1,Q2',
      'North,A,1,2',
      'North,B,closed,closed',
      'Figures are net,,,',
      ',C,5,6',
    ]);
    expect(await linesOf('b.xlsx', book, { where: 'Region=North', columns: 'Shop' })).toEqual(['Shop', 'A', 'B']);
  });

  test('end with their sheet', async () => {
    const sheets = {
      S: [
        ['k', 'v'],
        ['x', 1],
      ],
      Next: [
        ['k', 'v'],
        [null, 2],
      ],
    };
    expect(await linesOf('b.xlsx', xlsx(sheets, { merges: ['A2:A99'] }), { sheet: 'Next' })).toEqual(['k,v', ',2']);
  });

  test('name the columns of a header in two tiers', async () => {
    const rows = [
      ['Shop', '2025', null, '2026', null],
      [null, 'Q1', 'Q2', 'Q1', 'Q2'],
      ['A', 1, 2, 3, 4],
    ];
    const tiers = xlsx({ S: rows }, { merges: ['A1:A2', 'B1:C1', 'D1:E1'] });
    expect(await linesOf('b.xlsx', tiers)).toEqual(['Shop,2025 Q1,2025 Q2,2026 Q1,2026 Q2', 'A,1,2,3,4']);
    expect((await linesOf('b.xlsx', tiers, { header_row: 1 }))[0]).toBe('Shop,2025 Q1,2025 Q2,2026 Q1,2026 Q2');
  });

  test('do the same in Word', async () => {
    const down = (value, text = '') => `<w:tcPr><w:vMerge ${value}/></w:tcPr>${paragraph(text)}`;
    const table = wordTable([
      ['Region', 'Shop'],
      [down('w:val="restart"', 'North'), 'A'],
      [down(''), 'B'],
      [down('w:val="continue"'), 'C'],
      ['', 'D'],
      [down('w:val="restart"', 'South'), 'E'],
      [down(''), 'F'],
    ]);
    const lines = await linesOf('d.docx', docx([paragraph('Shops'), table]));
    expect(lines).toEqual(['Region,Shop', 'North,A', 'North,B', 'North,C', ',D', 'South,E', 'South,F']);
  });
});

describe('a value in the last column', () => {
  const text = (reference, value) => `<c r="${reference}" t="str"><v>${value}</v></c>`;
  const rows = Array.from(
    { length: 200 },
    (_, at) => `<row>${text(`A${at + 1}`, `a${at}`)}${text(`XFD${at + 1}`, `z${at}`)}</row>`,
  );
  const book = xlsx({ S: rows.join('') });

  test('costs no more than one in the second', async () => {
    const extractor = new Extractor();
    const document = await extractor.extract('xlsx', book).finally(() => extractor.close());
    expect(JSON.stringify(document).length).toBeLessThan(50 * rows.length);
  });

  test('keeps its letters', async () => {
    expect(await linesOf('b.xlsx', book, { where: 'XFD=z7' })).toEqual(['a0,z0', 'a7,z7']);
    expect(await vaultOf({ 'b.xlsx': book }).text('search', { query: 'z199' })).toMatch(/^b\.xlsx:S!XFD200:/);
  });
});

test("a CSV hit has the row that read_table takes, also after a cell's line breaks", async () => {
  const { json, text } = vaultOf({ 'a.csv': 'sep=,\nitem,note\ntea,"one\ntwo\nheron"\n\noil,"a 5"" heron"\n' });
  const { results } = await json('grep', { pattern: 'heron', compact: false });
  expect(results).toMatchObject([
    { line: 5, row: 3 },
    { line: 7, row: 5 },
  ]);
  expect(await text('grep', { pattern: 'oil' })).toMatch(/a\.csv:7 is row 5/);
  expect(await text('search', { query: 'oil' })).toMatch(/a\.csv:7 is row 5/);
  expect((await json('search', { query: 'oil', compact: false })).results).toMatchObject([{ line: 7, row: 5 }]);
  expect((await json('read_table', { file: 'a.csv', row_start: 5, format: 'json' })).table).toMatchObject([
    { _row: 5, item: 'oil' },
  ]);
});
