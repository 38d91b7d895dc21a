import { describe, expect, test } from 'vitest';
import { docx, paragraph, pdf, wordTable, xlsx } from '../support/documents.js';
import { failure } from '../support/server.js';
import { toolOn } from '../support/tool-vault.js';

const ROWS = [
  ['id', 'name'],
  ['007', 'caf\u00e9'],
];
const STOCK = 'Stock\n\nid;item;price;due\n007;tea;1.250;13/04/2025\n008;oil;2,5;02/05/2025\n\n009;salt;n/a;\n';
const counted = (count) => `n,square\n${Array.from({ length: count }, (_, n) => `${n},${n * n}`).join('\n')}`;

function reader(files) {
  const call = toolOn('read_table', files);
  return (args) => call({ format: 'json', ...args });
}

test('every format and encoding gives the same rows', async () => {
  const files = {
    'bom.csv': '\ufeffid;name\r\n007;caf\u00e9\r\n',
    'mac.CSV': Buffer.from('id,name\r007,caf\u00e9', 'latin1'),
    'wide.txt': Buffer.from('\ufeffid\tname\r\n007\tcaf\u00e9\r\n', 'utf16le'),
    'note.md': '| id | name |\n|---|---|\n| 007 | caf\u00e9 |\n',
    'book.xlsx': xlsx({ Empty: [], Lists: [['x']], Data: [['Stock'], [], ...ROWS] }, { hidden: ['Lists'] }),
    'letter.docx': docx([paragraph('Dear Ann'), wordTable(ROWS)]),
  };
  const read = reader(files);
  for (const file of Object.keys(files)) {
    expect((await read({ file })).table, file).toEqual([{ _row: expect.any(Number), id: '007', name: 'caf\u00e9' }]);
  }
});

test('the whole answer', async () => {
  expect(await toolOn('read_table', { 's.csv': STOCK })({ file: 's.csv', row_end: 5, columns: 'B,ID' })).toEqual({
    path: 's.csv',
    sheet: 's',
    columns: ['item', 'id'],
    total_rows: 3,
    row_start: 4,
    row_end: 5,
    table: '| item | id |\n|---|---|\n| tea | 007 |\n| oil | 008 |',
    remaining: 1,
    hints: ['Row 3 was taken as the header; header_row overrides that.'],
  });
});

test.each([
  [{ where: 'price>100' }, [4]],
  [{ where: 'price=1250' }, [4]],
  [{ where: ['C<3', 'item~O'] }, [5]],
  [{ where: 'due>=2025-05-01' }, [5]],
  [{ where: 'due=13/04/2025' }, [4]],
  [{ where: 'id=007' }, [4]],
  [{ where: 'id=7' }, []],
  [{ where: '!due' }, [7]],
  [{ where: 'item!=tea', row_end: 6 }, [5]],
  [{ row_start: 6 }, [7]],
  [{ header_row: 5 }, [7]],
  [{ header_row: 0, row_end: 3 }, [1, 3]],
])('%j selects rows %j', async (args, expected) => {
  const { table } = await reader({ 's.csv': STOCK })({ file: 's.csv', ...args });
  expect(table.map(({ _row }) => _row)).toEqual(expected);
});

test.each([
  [{ where: 'price>1' }, /"price" is no number were left out: 1, such as "n\/a"/],
  [{ where: 'price>2025-01-01' }, /no date were left out: 3/],
  [{ where: 'item=rice' }, /None of the 3 rows/],
  [{ row_start: 8 }, /the last is 7/],
])('%j says what it left out', async (args, words) => {
  expect((await reader({ 's.csv': STOCK })({ file: 's.csv', ...args })).hints.join()).toMatch(words);
});

test.each([
  [{ columns: ['prise'] }, 'invalid_argument', /Did you mean "price"/],
  [{ where: 'cost>1' }, 'invalid_argument', /Its columns: "id", "item"/],
  [{ header_row: 99 }, 'invalid_argument', /1 to 7/],
  [{ row_start: 5, row_end: 4 }, 'invalid_argument', /before/],
  [{ sheet: 'Other' }, 'not_found', /single table/],
  [{ file: 'b.xlsx', sheet: 'Reprot' }, 'not_found', /Did you mean "Report"/],
  [{ file: 'a.md' }, 'not_found', /no table/],
  [{ file: 'a.pdf' }, 'unsupported', /get_section/],
  [{ file: 'cut.xlsx' }, 'unreadable', /cut short/],
])('%j is refused', async (args, code, words) => {
  const book = xlsx({ Report: ROWS });
  const files = { 's.csv': STOCK, 'b.xlsx': book, 'cut.xlsx': book.subarray(0, 99), 'a.md': '', 'a.pdf': pdf([['a']]) };
  await expect(reader(files)({ file: 's.csv', ...args })).rejects.toMatchObject(failure(code, words));
});

test('a table of a note is chosen by number, heading or line', async () => {
  const table = (name) => `| ${name} |\n|---|\n| 1 |\n`;
  const read = reader({ 'n.md': `# Shop\n## Costs\n${table('a')}\n${table('b')}# Farm\n## Yield\n${table('c')}` });
  expect((await read({ file: 'n' })).sheets).toEqual(['Costs', '2', 'Yield']);
  for (const [args, column] of [
    [{ sheet: 2 }, 'b'],
    [{ sheet: 'yield' }, 'c'],
    [{ sheet: 'Farm' }, 'c'],
    [{ file: '[[n#Yield]]' }, 'c'],
    [{ row_start: 9 }, 'b'],
  ]) {
    expect((await read({ file: 'n', ...args })).columns).toEqual([column]);
  }
});

test('cells keep their line breaks, and columns may have any name', async () => {
  const read = reader({
    'b.xlsx': xlsx({
      S: [
        ['__proto__', 'path'],
        ['a\nb', null],
      ],
    }),
  });
  const { tabela } = await read({ arquivo: 'b.xlsx' });
  expect(JSON.stringify(tabela)).toBe('[{"_row":2,"__proto__":"a\\nb","path":""}]');
});

test('a token in a cell is redacted, and the cells beside it stay in place', async () => {
  const token = ['ghp', 'A1b2C3d4'.repeat(5)].join('_');
  const rows = [
    ['key', 'role', 'owner'],
    [token, 'Bearer', 'Ann'],
  ];
  const read = reader({ 'a.csv': rows.join('\n'), 'b.xlsx': xlsx({ S: rows, [token]: [] }) });
  for (const file of ['a.csv', 'b.xlsx']) {
    const answer = await read({ file });
    expect(answer.table).toEqual([{ _row: 2, key: '[REDACTED]', role: 'Bearer', owner: 'Ann' }]);
    expect(JSON.stringify(answer)).not.toContain('A1b2');
  }
});

describe('how much comes back', () => {
  test('50 rows, unless a range asks for more', async () => {
    const read = reader({ 'a.csv': counted(50), 'b.csv': counted(51) });
    expect(await read({ file: 'a.csv' })).not.toHaveProperty('remaining');
    expect(await read({ file: 'b.csv' })).toMatchObject({ row_end: 51, remaining: 1 });
    expect((await read({ file: 'b.csv', row_end: 999 })).table).toHaveLength(51);
  });

  test('following the hints under a small cap gives every row once', async () => {
    const read = reader({ 'a.csv': counted(120) });
    const rows = [];
    for (let next = '1'; next; ) {
      const answer = await read({ file: 'a.csv', format: 'csv', row_start: next, max_chars: 300 });
      rows.push(...answer.table.split('\n').slice(1));
      next = /row_start=(\d+)/.exec(answer.hints?.[0] ?? '')?.[1];
    }
    expect(rows).toEqual(counted(120).split('\n').slice(1));
  });

  test('a table that just fits comes whole, though its first row with a hint would not fit', async () => {
    const read = reader({ 'a.csv': `${'long name '.repeat(20)}a,b\n1,2\n3,4` });
    const whole = await read({ file: 'a.csv', format: 'csv' });
    expect(await read({ file: 'a.csv', format: 'csv', max_chars: JSON.stringify(whole).length })).toEqual(whole);
  });

  test('a row that is too long or too wide is cut, and says so', async () => {
    const names = Array.from({ length: 3000 }, (_, index) => `name ${index}`);
    const read = reader({ 'long.csv': `a,b\n${'word '.repeat(9000)},end`, 'wide.csv': `${names}\n${names}` });
    const cut = { truncated: true, hints: [expect.stringMatching(/choose columns/)] };
    expect(await read({ file: 'long.csv' })).toMatchObject({ ...cut, table: [{ b: 'end' }] });
    expect(await read({ file: 'wide.csv' })).toMatchObject({ ...cut, table: [{ 'name 0': 'name 0' }] });
  });
});
