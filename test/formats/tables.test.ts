import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { columnIndex, columnLetters } from '../../src/formats/cells.js';
import { readCsv } from '../../src/formats/tables/csv.js';
import { findHeaderRow } from '../../src/formats/tables/header.js';
import { markdownTables } from '../../src/formats/tables/markdown.js';
import { readAmounts, readDates } from '../../src/formats/tables/notation.js';
import { tableOf } from '../../src/formats/tables/table.js';
import { toCsv, toMarkdown } from '../../src/formats/tables/write.js';

function read(grid) {
  const { columns, rows, cell } = tableOf(grid, grid.headerRow ?? findHeaderRow(grid));
  return [
    columns.map(({ name }) => name),
    ...rows.map((row) => columns.map((column) => cell(row, column)?.text ?? '')),
  ];
}
const csv = (text) => read(readCsv(text)).map((row) => row.join('/'));

describe('CSV as people save it', () => {
  test.each(
    Object.entries({
      plain: 'id,name,qty\n007,tea,1\n008,oil,2',
      semicolons: 'id;name;qty\n007;tea;1\n008;oil;2\n',
      tabs: 'id\tname\tqty\n007\ttea\t1\n008\toil\t2\n',
      pipes: 'id|name|qty\n007|tea|1\n008|oil|2\n',
      'a sep line': '"sep=~"\nid~name~qty\n007~tea~1\n008~oil~2\n',
      'quotes and spaces': '"id", "name" , qty\n"007", "tea", 1\n="008",oil , 2\n\x1a',
      'blank rows': '\n\nid,name,qty\n\n007,tea,1\n,,\n  \n008,oil,2\n\n',
      'blank columns': ',id,,name,qty,\n,007,,tea,1,\n,008,,oil,2,\n',
      titles: 'Stock, by shelf\nPrinted today\n\nid;name;qty\n007;tea;1\n008;oil;2\n',
      'a title with a comma': 'Stock, by shelf\nid,name,qty\n007,tea,1\n008,oil,2\n',
      'a centred title': ',Stock,\nid,name,qty\n007,tea,1\n008,oil,2\n',
      properties: 'Shop,North\nDate,2026-01-02\nOwner,Ann\n\nid,name,qty\n007,tea,1\n008,oil,2\n',
      'a code fence': '```csv\nid,name,qty\n007,tea,1\n008,oil,2\n```\n',
      comments: '# made by till 4, v2, beta\nid,name,qty\n007,tea,1\n008,oil,2\n',
    }),
  )('%s', (_, text) => {
    expect(csv(text)).toEqual(['id/name/qty', '007/tea/1', '008/oil/2']);
  });

  test.each([
    ['decimal commas', 'a;b\n1,5;2,5\n3,5;4,5', ['a/b', '1,5/2,5', '3,5/4,5']],
    ['lists in a cell', 'id,tags\n1,a;b;c\n2,d;e;f', ['id/tags', '1/a;b;c', '2/d;e;f']],
    ['one column', 'name\nAnn\nLee, Bo\nCy', ['name', 'Ann', 'Lee, Bo', 'Cy']],
    ['inch marks', 'a,b\n"5" pipe,6" nail\nx,y', ['a/b', '"5" pipe/6" nail', 'x/y']],
    ['an open quote', 'a,b\n"x,1\n"y",2', ['a/b', '"x/1', 'y/2']],
    ['blank and repeated names', 'a,,a,a_2,_row\n1,2,3,4,5', ['a/B/a_3/a_2/_row_2', '1/2/3/4/5']],
    ['a data frame', ',name\nx,tea\ny,oil', ['A/name', 'x/tea', 'y/oil']],
    ['a blank last name', 'id,\n1,tea\n2,oil', ['id/B', '1/tea', '2/oil']],
    ['years as names', 'Sales,\nshop,2025\nNorth,3', ['shop/2025', 'North/3']],
    ['a long row', 'a,b\nx,y\np,q,r\nv,w', ['a/b/C', 'x/y/', 'p/q/r', 'v/w/']],
    ['short rows', 'a,b,c,d,e\nx\ny\nz\nw\np,q', ['a/b/c/d/e', 'x////', 'y////', 'z////', 'w////', 'p/q///']],
    ['a gap in text rows', 'a,b\nx,y\n\np,q', ['a/b', 'x/y', 'p/q']],
    ['no header', '1,2\n3,4', ['A/B', '1/2', '3/4']],
    ['only a header', 'a,b\n', ['a/b']],
  ])('%s', (_, text, expected) => {
    expect(csv(text)).toEqual(expected);
  });

  test('any quoted cells come back as they were', () => {
    const cell = fc.string({ unit: fc.constantFrom('a', ' ', '"', ',', ';', '\t', '|', '\n') });
    const rows = fc.array(fc.tuple(cell, cell, cell), { minLength: 1 });
    const property = fc.property(rows, fc.constantFrom(',', ';', '\t', '|'), (data, separator) => {
      const lines = data.map((row) => row.map((text) => `"${text.replaceAll('"', '""')}"`).join(separator));
      const grid = readCsv([['x', 'y', 'z'].join(separator), ...lines].join('\n'));
      expect(data.map((_, index) => grid.row(index + 2))).toEqual(data);
    });
    fc.assert(property, { seed: 5, numRuns: 500 });
  });
});

test('Markdown tables are found in callouts, but not in code, comments or frontmatter', () => {
  const table = (name) => `| ${name} |\n|---|\n| 1 |`;
  const note = [
    `---\nx: |\n${table('front')}\n---`,
    `\`\`\`\n${table('code')}\n\`\`\``,
    `<!--\n${table('comment')}\n-->`,
    'a | b\n:-- | --:\n[[N\\|n]] | x<br>y\n# Next | heading',
    '> [!note]\n> | c |\n> | - |\n> | 2 |',
  ];
  expect(markdownTables(note.join('\n').split('\n')).map(read)).toEqual([
    [
      ['a', 'b'],
      ['[[N|n]]', 'x\ny'],
    ],
    [['c'], ['2']],
  ]);
});

test('cell text stays text', () => {
  expect(toMarkdown(['a|b'], [['x\ny'], ['C:\\d\\|']])).toBe('| a\\|b |\n|---|\n| x<br>y |\n| C:\\d\\\\\\| |');
  const cells = ['=1+1', '+A1', '-2+3', '@x', ' =1', '-5', '-1.5%', 'a;=1', 'say "hi"', ''];
  expect(toCsv(['=h'], [cells])).toBe(`'=h\n'=1+1,'+A1,'-2+3,'@x,' =1,-5,-1.5%,"a;=1","say ""hi""",`);
});

const cellsOf = (texts) => texts.map((text) => ({ column: 0, text }));

test.each([
  [['1.250', '2,5'], '.', [1250, 2.5]],
  [['1.250', '2.5'], ',', [1.25, 2.5]],
  [['1,250'], '.', [1250]],
  [['1,250'], ',', [1.25]],
  [['1.250 EUR', '1.000.000 EUR'], '.', [1250, 1000000]],
  [['**12**', '\\$5', '7[^1]', 'n/a'], '.', [12, 5, 7, undefined]],
])('the numbers %j are read as a column', (texts, usualMark, expected) => {
  expect(readAmounts(cellsOf(texts), usualMark).amounts.map((amount) => amount?.number)).toEqual(expected);
});

test.each([
  [
    ['03/04/2025', '13/04/25 1:05 pm'],
    ['2025-04-03T00:00', '2025-04-13T13:05'],
  ],
  [
    ['03/04/2025', 'Sun 4/13/2025'],
    ['2025-03-04T00:00', '2025-04-13T00:00'],
  ],
  [
    ['03.04.2025', '3. 4. 2025', '2025/4/3', '3-abr-25', '03APR2025', 'Apr 3, 25', 'Thu, 3 Apr 2025'],
    Array(7).fill('2025-04-03T00:00'),
  ],
  [
    ['31/02/2025', '1.2.3'],
    [undefined, undefined],
  ],
])('the dates %j are read as a column', (texts, expected) => {
  const dates = readDates('c', cellsOf(texts));
  expect(dates.map((date) => date && new Date(date.clockMs).toISOString().slice(0, 16))).toEqual(expected);
});

test('dates that read both ways are not guessed at', () => {
  expect(() => readDates('due', cellsOf(['03/04/2025']))).toThrow(/"due" has dates such as 03\/04\/2025/);
});

test('column letters', () => {
  expect([0, 25, 26, 16383].map(columnLetters)).toEqual(['A', 'Z', 'AA', 'XFD']);
  expect(['A', 'AA7', 'XFD1'].map(columnIndex)).toEqual([0, 26, 16383]);
});
