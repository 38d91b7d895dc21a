import { afterAll, describe, expect, test } from 'vitest';
import { readDrawing } from '../../src/formats/canvas.js';
import { splitCells } from '../../src/formats/cells.js';
import { Extractor } from '../../src/formats/extractor.js';
import { docx, paragraph, pdf, wordTable, xlsx } from '../support/documents.js';

const extractor = new Extractor();
afterAll(() => extractor.close());

describe('xlsx', () => {
  const shown = async (...workbook) => (await extractor.extract('xlsx', xlsx(...workbook))).text;

  test.each([
    [7, '00000', '00007'],
    [0.065, '0.0%', '6.5%'],
    [0.5, 9, '50%'],
    [0.1 + 0.2, 0, '0.3'],
    [4006381333931, 0, '4006381333931'],
    [-1234.5, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\)', '$(1,234.50)'],
    [1234.5, '[$R$-416] #,##0.00', 'R$ 1,234.50'],
    [46035, 14, '2026-01-13'],
    [46035, 'dd/mm/yyyy;@', '2026-01-13'],
    [46035, '[$-F800]dddd\\,\\ mmmm\\ dd\\,\\ yyyy', '2026-01-13'],
    [46035, 'mmm', '2026-01-13'],
    [46035.75, 22, '2026-01-13T18:00:00'],
    [0.75, 'h:mm AM/PM', '18:00'],
    [1.5, 46, '36:00:00'],
    [3, '0 "days"', '3 days'],
    [3, '[broken', '3'],
    [-20, '#,##0.00;[Red]#,##0.00', '-20.00'],
    [-20, '0 "(net)";[Red]0 "(net)"', '-20 (net)'],
    [-20, '0;0-', '20-'],
    [-20, ';;;', '-20'],
  ])('%s in format %s shows as %s', async (number, format, expected) => {
    expect(await shown({ S: [[[number, format]]] })).toBe(expected);
  });

  test('dates may count from 1904', async () => {
    expect(await shown({ S: [[[0, 14]]] }, { from1904: true })).toBe('1904-01-01');
  });

  test('formulas give their stored result, and strings leave out their phonetic guides', async () => {
    const row = `<row><c><f>1+1</f><v>2</v></c><c t="str"><f>A1</f><v>two</v></c><c t="b"><v>1</v></c>
      <c t="e"><v>#N/A</v></c><c t="s"><v>0</v></c></row>`;
    const strings = ['<r><t>To</t></r><r><t>kyo_x0021_</t></r><rPh><t>guide</t></rPh>'];
    expect(await shown({ S: row }, { strings })).toBe('2\ttwo\tTRUE\t#N/A\tTokyo!');
  });

  test('a line is a row and a tab is a column, whatever the cells hold', async () => {
    const sheets = { Empty: [], Sparse: '<row r="3"><c r="C3"><v>5</v></c></row>', Odd: [['a\nb', 'c\td']] };
    const { text, parts } = await extractor.extract('xlsx', xlsx(sheets, { hidden: ['Odd'] }));
    expect(text.split('\n').map(splitCells)).toEqual([[''], [''], [''], ['', '', '5'], ['a\nb', 'c\td']]);
    expect(parts).toEqual([
      { name: 'Empty', line: 1 },
      { name: 'Sparse', line: 2 },
      { name: 'Odd', line: 5, hidden: true },
    ]);
  });
});

describe('docx', () => {
  test('a line is a paragraph or a table row, and footnotes come last', async () => {
    const styles = `<w:style w:styleId="Ttulo1"><w:name w:val="heading 1"/></w:style>
      <w:style w:styleId="Clause"><w:name w:val="Clause"/><w:basedOn w:val="Ttulo1"/></w:style>
      <w:style w:styleId="Loop"><w:basedOn w:val="Loop"/></w:style>`;
    const footnotes = `<w:footnote w:type="separator"><w:p/></w:footnote><w:footnote>${paragraph('Small print')}</w:footnote>`;
    const merged = `<w:tcPr><w:gridSpan w:val="2"/></w:tcPr>${paragraph('wide')}`;
    const table = wordTable([
      [merged, 'c'],
      ['a', wordTable([['in', 'ner']]), 'c'],
    ]);
    const blocks = [paragraph('Rent', 'Clause'), paragraph('', 'Loop'), table, paragraph('Due', 'Heading2')];
    expect(await extractor.extract('docx', docx(blocks, { styles, footnotes }))).toEqual({
      text: 'Rent\n\nwide\t\tc\na\tin\vner\tc\nDue\nFootnotes\n[footnote] Small print',
      parts: [],
      headings: [
        { level: 1, title: 'Rent', line: 1 },
        { level: 2, title: 'Due', line: 5 },
        { level: 1, title: 'Footnotes', line: 6 },
      ],
      tables: [{ start: 3, end: 4 }],
      merges: [{ start: 3, end: 3, firstColumn: 0, lastColumn: 1 }],
    });
  });

  const run = (xml) => `<w:r>${xml}</w:r>`;
  const words = (text) => run(`<w:t>${text}</w:t>`);
  const note = (kind, id, ...texts) =>
    `<w:${kind} w:id="${id}">${texts.map((text) => paragraph(text)).join('')}</w:${kind}>`;
  const linesOf = async (...document) => (await extractor.extract('docx', docx(...document))).text.split('\n');

  test('notes are numbered by their references, not by their ids', async () => {
    const refer = (kind, id, more = '') => run(`<w:${kind}Reference w:id="${id}" ${more}/>`);
    const body = [
      `<w:p>${words('Rent')}${refer('footnote', 9)}<w:del>${refer('footnote', 5)}</w:del></w:p>`,
      `<w:p>${words('Heat')}${refer('footnote', 7, 'w:customMarkFollows="1"')}${words('*')}</w:p>`,
      `<w:p>${words('Light')}${refer('footnote', 2)}${refer('endnote', 2)}</w:p>`,
    ];
    const footnotes =
      note('footnote', 9, 'Monthly', 'In advance') + note('footnote', 7, '* Gas') + note('footnote', 2, 'Metered');
    expect(await linesOf(body, { footnotes, endnotes: note('endnote', 2, 'See the act') })).toEqual([
      'Rent[^1]',
      'Heat*',
      'Light[^2][^i]',
      '[^1]: Monthly',
      'In advance',
      '[footnote] * Gas',
      '[^2]: Metered',
      '[^i]: See the act',
    ]);
  });

  test('comments, headers, footers and alt text leave the paragraphs their numbers', async () => {
    const body = [
      `<w:p>${run('<w:drawing><wp:docPr name="Picture 1" title="Plan" descr="The&#10;shed"/></w:drawing>')}</w:p>`,
      `<w:p>${words('Rent')}${run('<w:commentReference w:id="4"/>')}</w:p>`,
    ];
    const parts = {
      comments: `<w:comment w:id="4" w:author="Ann">${paragraph('Too high')}</w:comment>`,
      headers: [
        paragraph('Lease'),
        paragraph('Lease'),
        `<w:p>${run('<v:shape><v:textpath string="DRAFT"/></v:shape>')}</w:p>`,
      ],
      footers: [paragraph('- 1 -') + wordTable([['KX-42', 'Oslo']]), '<w:p>'],
    };
    expect(await linesOf(body, parts)).toEqual([
      '[image: Plan: The shed]',
      'Rent',
      '[comment by Ann on paragraph 2] Too high',
      '[header] Lease',
      '[header] [word art: DRAFT]',
      '[footer] KX-42\tOslo',
      '[footer: damaged, and not read]',
    ]);
  });

  test("a note's mark is no part of a heading's title", async () => {
    const heading = paragraph('Rent', 'Heading1').replace('</w:p>', `${run('<w:footnoteReference w:id="1"/>')}</w:p>`);
    expect((await extractor.extract('docx', docx([heading]))).headings).toEqual([{ level: 1, title: 'Rent', line: 1 }]);
  });

  test('tracked changes read as if accepted, and field codes are left out', async () => {
    const body = `<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>pay </w:t></w:r>
      <w:del><w:r><w:delText>ten</w:delText></w:r></w:del><w:ins><w:r><w:t>six</w:t></w:r></w:ins>
      <w:r><w:instrText>PAGEREF x</w:instrText><w:br/><w:t>coins</w:t></w:r></w:p>`;
    expect((await extractor.extract('docx', docx([body]))).text).toBe('pay six coins');
  });
});

describe('pdf', () => {
  test('pages keep their numbers past an empty one, and bookmarks are headings', async () => {
    const file = pdf([['One'], [], ['Intro', '2 Care', 'Oil it']], { bookmarks: { Start: 1, Care: 3 } });
    expect(await extractor.extract('pdf', file)).toEqual({
      text: 'One\n\nIntro\n2 Care\nOil it',
      parts: [1, 2, 3].map((page) => ({ name: String(page), line: page })),
      headings: [
        { level: 1, title: 'Start', line: 1 },
        { level: 1, title: 'Care', line: 4 },
      ],
    });
    expect(file.length, 'the bytes stay with the caller').toBeGreaterThan(0);
  });

  test('a word that was broken over two lines is whole', async () => {
    const file = pdf([['the impel-', 'ler, is well-', 'known and well known']]);
    expect((await extractor.extract('pdf', file)).text).toBe('the impeller,\nis well-known\nand well known');
  });
});

describe('drawings', () => {
  test('a canvas gives its words and links, each with its line in the file', () => {
    const json = `{"nodes":[
      {"id":"a","type":"text","text":"shed\\n\`\`\`js","color":"red"},
      {"id":"b","type":"file","file":"Oak.md","subpath":"#Bark"}],
      "edges":[{"id":"c","label":"shades"}]}`;
    expect(readDrawing('canvas', json)).toMatchObject({
      text: 'shed\n```js\n```\n\n![[Oak.md#Bark]]\n\nshades\n',
      sourceLines: [2, 2, 2, 2, 3, 3, 4, 4],
    });
  });

  test('Excalidraw gives its labels unwrapped, without deleted ones', () => {
    const elements = [
      { text: 'boi\nler', originalText: 'boiler', strokeColor: 'red' },
      { text: 'gone', isDeleted: true },
    ];
    expect(readDrawing('excalidraw', JSON.stringify({ elements })).text).toBe('boiler\n');
  });

  test('a new canvas is empty, and a broken one is unreadable', () => {
    expect(readDrawing('canvas', '').text).toBe('');
    expect(readDrawing('canvas', '{"nodes":[null,3]}').text).toBe('');
    expect(() => readDrawing('canvas', '{"nodes":[')).toThrow(/not valid JSON/);
    expect(() => readDrawing('canvas', '[]')).toThrow(/not a JSON object/);
  });
});
