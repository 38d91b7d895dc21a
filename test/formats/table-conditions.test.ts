import { expect, test } from 'vitest';
import { xlsx } from '../support/documents.js';
import { toolOn } from '../support/tool-vault.js';

const RED = '#,##0.00;[Red]#,##0.00';
const FILES = {
  'b.xlsx': xlsx({
    S: [
      ['item', 'refund', 'amount', 'rate', 'big', 'when', 'mixed', 'code', 'cost'],
      [
        'a',
        [-20, RED],
        [1250.5, 3],
        [0.054, 9],
        [1250000, '#,##0,'],
        [45720.75, 14],
        1.234,
        [7, '000'],
        [80, '0.00 "kr"'],
      ],
      ['b', [30, RED], [99.6, 3], [0.2, 9], [300, '#,##0,'], [45720.25, 14], '2,5', [8, '000'], [0, '0;-0;"-"']],
    ],
  }),
  'd.csv': 'item,due,cost\na,45720,1\nb,45721.5,2\nTotal,,3',
  'c.csv': [
    'item,price,rate,paid,sent,weight,due,room,size',
    'a,120.00 EUR,5%,TRUE,yes,5 kg,"Tue, 4 Mar 2025",12,1.250',
    'b,80.00 EUR,20%,FALSE,no,500 g,4. März 2025,12B,2.500',
    'c,-90.00 EUR,1.1%,FALSCH,,,5 Mar 2025,012,',
  ].join('\n'),
};

const CASES = [
  ['b.xlsx', 'refund<0', 'a'],
  ['b.xlsx', 'amount<100', 'b', /shows "100" holds 99.6/],
  ['b.xlsx', 'amount=100', '', /shows "100" holds 99.6/],
  ['b.xlsx', 'amount!=99.6', 'a', /holds 99.6/],
  ['b.xlsx', 'amount~100', 'b'],
  ['b.xlsx', 'rate>0.1', 'b'],
  ['b.xlsx', 'rate>10%', 'b'],
  ['b.xlsx', 'rate>10', '', /write 10%/],
  ['b.xlsx', 'big>100000', 'a', /holds 1250000/],
  ['b.xlsx', 'when>2025-03-04 12:00', 'a'],
  ['b.xlsx', 'when=2025-03-04', 'ab'],
  ['b.xlsx', 'mixed<2', 'a'],
  ['b.xlsx', 'code=007', 'a'],
  ['b.xlsx', 'code=7', 'a'],
  ['b.xlsx', 'cost=80 kr', 'a'],
  ['b.xlsx', 'cost=0', 'b'],
  ['c.csv', 'price>100', 'a'],
  ['c.csv', 'price<€0', 'c'],
  ['c.csv', 'price=80', 'b'],
  ['c.csv', 'price>1 USD', '', /no number in usd were left out: 3/],
  ['c.csv', 'rate>0.1', 'b'],
  ['c.csv', 'rate=0.011', 'c'],
  ['c.csv', '!paid', 'bc'],
  ['c.csv', 'paid', 'a'],
  ['c.csv', 'paid=false', 'bc'],
  ['c.csv', '!sent', 'c', /write "sent=no"/],
  ['c.csv', 'weight>10', 'b', /mixes units \(kg, g\)/],
  ['c.csv', 'weight>1 kg', 'a', /left out: 1, such as "500 g"/],
  ['c.csv', 'due=2025-03-04', 'ab'],
  ['c.csv', 'due>Tue, 4 Mar 2025', 'c'],
  ['c.csv', 'room=12', 'a'],
  ['c.csv', 'room>5%', 'ac', /no percent signs/],
  ['c.csv', 'sent=2025-03-04', '', /is no date were left out/],
  ['d.csv', 'due=2025-03-05', 'b', /spreadsheet's dates/],
  ['d.csv', 'cost>1', 'bTotal', /Row 4 looks like a row of totals/],
  ['c.csv', 'size>2', 'b', /"1.250" was read as 1.25/],
];

test('conditions compare what cells hold, and a hint says where that may surprise', async () => {
  const read = toolOn('read_table', FILES);
  for (const [file, where, items, hint = /^$/] of CASES) {
    const { table, hints = [] } = await read({ file, where: [where], format: 'json' });
    expect.soft(table.map(({ item }) => item).join(''), where).toBe(items);
    expect.soft(hints.join(), where).toMatch(hint);
  }
});

test('a column that the first sheet lacks points to the next', async () => {
  const read = toolOn('read_table', { 'b.xlsx': xlsx({ Notes: [['Read me']], Data: [['cost'], [1]] }) });
  await expect(read({ file: 'b.xlsx', where: 'cost>0' })).rejects.toThrow(/This is "Notes"; sheet=.?Data/);
});
