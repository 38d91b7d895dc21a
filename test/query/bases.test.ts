import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { lower } from '../dataview/ask.js';
import { failure } from '../support/server.js';
import { vaultOf } from '../support/tool-vault.js';

const NOTES = {
  'Books/Dune.md':
    '---\nAuthor: "[[Herbert]]"\nprice: 12.5\nread: 2026-03-04\ndone: true\nshelf: B\ntags: [book/scifi]\nmy key: x\n---\n![[cover.png]] [[Gone]]',
  'Books/Book 10.md':
    '---\nauthor: ["[[Herbert|Frank]]", "[[Ann]]"]\nprice: 30\nread: 2026-01-01\nshelf: A\n---\n#book',
  'Books/Book 9.md': '---\nprice: cheap\ndone: false\nshelf: B\n---\n#Book',
  'Herbert.md': '---\nborn: 1920\n---\n![[Books.base#By author]]\n\n`![[Books.base]]`\n',
  'Private/Pin.md': '---\ncode: 4711\n---\n#book',
  'cover.png': '',
};

const BOOKS = `
filters: file.hasTag("book")
formulas:
  double: price * 2
  broken: price +
properties:
  note.price: { displayName: Price }
summaries:
  Half: values.sum() / 2
views:
  - name: All
    order: [file.name, price]
  - name: By author
    filters: { and: ['list(author).contains(this)'] }
    sort: [{ column: note.price, direction: DESC }]
  - name: Shelves
    order: [file.name, formula.double]
    groupBy: { property: shelf, direction: DESC }
    sort: [{ property: read, direction: ASC }]
  - name: Listed
    groupBy: { property: shelf }
    groupOrder: [A]
  - name: Top
    limit: 1
    filters: { not: ['price == "cheap"', 'price > 20'] }
  - name: Totals
    summaries: { price: Sum, note.price: Half, read: Range, done: Checked, shelf: Unique, file.name: Filled }
  - name: Broken
    order: [formula.broken]
`;

function open(files = {}) {
  const vault = vaultOf({ ...NOTES, 'Books.base': BOOKS, ...files }, () => ({ excluded_folders: ['Private'] }));
  const ask = (args) => vault.json('query', { format: 'json', ...args });
  /** The value of a formula for Dune. */
  const valueFor = async (formula, more = {}) => {
    const base = {
      filters: 'file.name == "Dune"',
      formulas: { x: formula, ...more },
      views: [{ order: ['formula.x'] }],
    };
    return (await ask({ query: `\`\`\`base\n${JSON.stringify(base)}\n\`\`\``, this: 'Herbert' })).results[0].rows[0][0];
  };
  return { ...vault, ask, valueFor };
}

const names = ({ results }) => results[0].rows.map(([{ link }]) => link.replace(/^.*\/|\.md$/g, ''));

test('formulas', async () => {
  const { valueFor } = open();
  const cases = [
    ['-price * 2 + 10 % 4', -23],
    ['note["my key"] + 1', 'x1'],
    ['missing + 1', null],
    [
      '[missing > 0, missing < 0, missing != 1, !missing.contains("x"), missing.isEmpty()]',
      [false, false, true, true, true],
    ],
    ['if(missing, missing.oops.round(), if(done, "yes"))', 'yes'],
    ['false && number("x")', false],
    ['author', { link: 'Herbert.md' }],
    [
      '[author == this, author == "[[Herbert]]", author == link("Herbert#Life"), author == file]',
      [true, true, true, false],
    ],
    ['author.asFile().properties.born + this.born', 3840],
    ['[file.name, file.basename, file.ext, file.folder, file.path]', ['Dune', 'Dune', 'md', 'Books', 'Books/Dune.md']],
    ['[file.embeds, file.links]', [[{ link: 'cover.png' }], [{ link: 'Herbert.md' }, { link: 'Gone' }]]],
    ['file.embeds[0].asFile().name', 'cover.png'],
    ['this.file.backlinks', [{ link: 'Books/Book 10.md' }, { link: 'Books/Dune.md' }]],
    [
      '[file.hasLink(this), file.hasLink("Gone"), file.hasLink("Ann"), author.linksTo("Books.base")]',
      [true, true, false, true],
    ],
    [
      '[file.hasTag("x", "#BOOK"), file.hasTag("boo"), tags.contains("#book"), file.tags]',
      [true, false, true, ['#book/scifi']],
    ],
    ['[file.inFolder("Books/"), file.inFolder("Book"), file.hasProperty("AUTHOR")]', [true, false, true]],
    ['file.asLink("it")', { link: 'Books/Dune.md', display: 'it' }],
    ['link("https://example.org", "site")', 'https://example.org'],
    ['[read > "2026-03-01", read == "2026-03-04", read.month]', [true, true, 3]],
    ['[date("2026-01-31") + "1M", read - "1 week 2h", missing + "1d"]', ['2026-02-28', '2026-02-24T22:00:00', null]],
    ['read - date("2026-03-03")', { ms: 86_400_000 }],
    [
      '[(read - date("2026-03-01")).hours, (read - date("2016-01-01")).years.floor(), duration("18M").years]',
      [72, 10, 1.5],
    ],
    ['read.format("dddd Do MMMM YYYY [W]WW Q DDD E LL")', 'Wednesday 4th March 2026 W10 1 63 3 March 4, 2026'],
    ['(now() - "3d").relative()', '3 days ago'],
    ['today() == now().date()', true],
    ['"Lee, Ann".replace(/(\\w+), (\\w+)/, "$2 $1").replace("n", "$&")', 'A$&$& Lee'],
    ['["aab", "aab"].map(value.replace(/a/y, "x")).join(" ")', 'xab xab'],
    ['["b10", "B9", "a"].sort().join("|")', 'a|B9|b10'],
    ['[[1, 2], [3]].map(value.map(value * index)).flat()', [0, 2, 0]],
    ['[1, 2, 6].map(value).reduce(if(acc == null || value > acc, value, acc), null)', 6],
    ['[[1, 2, 6, "x"].mean(), [1, 2, 6, 9].median(), [2, 4].stddev()]', [3, 4, 1]],
    ['[author, link("Herbert"), 1, 1].unique().length', 2],
    ['[{a: 1, "b c": [2]}.keys(), {a: 1}.values(), {}.isEmpty()]', [['a', 'b c'], [1], true]],
    ['[6 / 3, /\\//.matches("a/b"), 5.isType("number")]', [2, true, true]],
    [
      '[note.constructor, note["__proto__"], "a".constructor, {}.toString(), file["get"]]',
      [null, null, null, '{}', null],
    ],
    ['[file("Pin"), link("Private/Pin").asFile().properties.code]', [null, null]],
  ];
  for (const [formula, expected] of cases) expect(await valueFor(formula), formula).toEqual(expected);
});

describe('views', () => {
  test('the first runs, in the order of the names, and the others are named', async () => {
    const answer = await open().ask({ file: 'Books.base' });
    expect(names(answer)).toEqual(['Book 9', 'Book 10', 'Dune']);
    expect(answer.results[0].columns).toEqual(['file.name', 'Price']);
    expect(answer.hints).toEqual([expect.stringMatching(/view All; view picks another: By author, Shelves/)]);
  });

  test('groups keep their rows together, and a failed formula empties only its cell', async () => {
    const answer = await open().ask({ file: 'Books.base', view: 'shelves' });
    expect(answer.results[0].rows.map((row) => row.slice(1))).toEqual([
      [25, 'B'],
      [null, 'B'],
      [60, 'A'],
    ]);
    expect(answer.hints).toEqual(['formula.double failed for 1 row, and is empty there: there is no text * number.']);
  });

  test('a view that is named beside a Dataview query is said to have no effect', async () => {
    expect((await open().ask({ query: 'LIST', view: 'Top' })).hints).toContain('view applies to bases only.');
    const blocks = '```dataview\nLIST\n```\n'.repeat(2);
    const { ask } = open({ 'Plain.md': blocks, 'Mixed.md': `${blocks}![[Books.base]]` });
    const hintCount = async (file) => JSON.stringify(await ask({ file, view: 'Top' })).split('bases only').length - 1;
    expect([await hintCount('Plain'), await hintCount('Mixed')]).toEqual([1, 0]);
  });

  test('what a view hides by its groups or its limit is said', async () => {
    const { ask } = open({ 'All.base': 'views: [{ limit: 2 }]' });
    const listed = await ask({ file: '[[Books.base#Listed]]' });
    expect([names(listed), listed.hints]).toEqual([['Book 10'], ["The view's groupOrder hides 2 files."]]);
    expect(names(await ask({ file: 'Books.base', view: 'Top' }))).toEqual(['Dune']);
    expect((await ask({ file: 'All.base' })).hints).toEqual(["The view's own limit keeps 2 of 7 files."]);
  });

  test('summaries cover all pages', async () => {
    const { ask, text } = open();
    const { summaries } = (await ask({ file: 'Books.base', view: 'Totals', limit: 1 })).results[0];
    expect(summaries.map(({ value }) => value)).toEqual([42.5, 21.25, { ms: 62 * 86_400_000 }, 1, 2, 3]);
    expect(await text('query', { file: 'Books.base', view: 'Totals' })).toMatch(/^Sum of Price: 42.5$/m);
  });

  test('each group on the page has its own summaries, over all its rows', async () => {
    const view = '{ groupBy: { property: shelf }, summaries: { price: Sum } }';
    const { ask, text } = open({ 'Sums.base': `filters: file.ext == "md"\nviews: [${view}]` });
    expect((await text('query', { file: 'Sums.base' })).split('\n').slice(-4)).toEqual([
      'Sum of price: 42.5',
      'Sum of price in A: 30',
      'Sum of price in B: 12.5',
      'Sum of price in (empty): 0',
    ]);
    const onPage = async (offset) =>
      (await ask({ file: 'Sums.base', offset, limit: 1 })).results[0].summaries.map(({ group, value }) => [
        group,
        value,
      ]);
    expect(await onPage(1)).toEqual([
      [undefined, 42.5],
      ['B', 12.5],
    ]);
    expect((await onPage(3))[1]).toEqual([null, 0]);
  });

  test("a note's blocks and embeds run in order, with the note as this", async () => {
    const block = '> ```base\n> filters: file.ext == "png"\n> ```';
    const { ask, json } = open({ 'Ann.md': `![[Books.base#By author]]\n\n${block}\n\n![[None.base]]\n` });
    expect((await ask({ file: 'Ann' })).results).toMatchObject([
      { line: 1, rows: [[{ link: 'Books/Book 10.md' }]] },
      { line: 3, rows: [[{ link: 'cover.png' }]] },
      { line: 7, code: 'not_found' },
    ]);
    const answer = await ask({ file: 'Herbert' });
    expect([answer.results.length, names(answer)]).toEqual([1, ['Book 10', 'Dune']]);
    const hint = [expect.stringMatching(/holds 1 query; query with file/)];
    expect((await json('get_note', { note: 'Herbert' })).hints).toEqual([expect.stringContaining('query blocks')]);
    expect((await json('get_section', { file: 'Herbert', line_start: 1 })).hints).toEqual(hint);
  });
});

test('a fault is named, with its place and its repair', async () => {
  const { ask, valueFor } = open({ 'Bad.base': 'filters:\n  and: [\n', 'Odd.base': 'filters: { all: [] }' });
  const invalid = (words) => failure('invalid_argument', words);
  await expect(ask({ file: 'Books.base', view: 'Shelfs' })).rejects.toMatchObject(failure('not_found', /Shelves/));
  await expect(ask({ file: 'Books.base', view: 'Broken' })).rejects.toMatchObject(
    invalid(/column 8 of the formula "broken"/),
  );
  await expect(ask({ file: 'Bad.base' })).rejects.toMatchObject(invalid(/YAML.*line 3/));
  await expect(ask({ file: 'Odd.base' })).rejects.toMatchObject(invalid(/"all".*and, or or not/));
  const cases = [
    ['price.tofixed(2)', /column 7.*toFixed/],
    ['file.nmae', /column 6.*name/],
    ['formula.y', /formula has no "y"/],
    ['lower(shelf)', /is a method/],
    ['price = 1', /==/],
    ['formula.x + 1', /needs its own value/],
  ];
  for (const [formula, words] of cases) await expect(valueFor(formula), formula).rejects.toMatchObject(invalid(words));
});

test('no formula exhausts the memory, the stack or the time', async () => {
  lower('patternMs', 30);
  const { valueFor } = open();
  const chain = Object.fromEntries(Array.from({ length: 900 }, (_, i) => [`f${i}`, `formula.f${(i + 1) % 900}`]));
  const { ask } = open({ 'Chain.base': JSON.stringify({ formulas: chain, filters: 'formula.f0' }) });
  await expect(ask({ file: 'Chain.base' })).rejects.toMatchObject(failure('too_large'));
  for (const formula of [
    '"ab".repeat(1e9)',
    '"a".repeat(40).split("").reduce(acc + acc, "ab")',
    '"a".repeat(40).split("").reduce([acc, acc], 1)',
    '"a".repeat(9000).replace("a", "b".repeat(9000))',
    `${'('.repeat(500)}1${')'.repeat(500)}`,
    `price${'.abs()'.repeat(500)}`,
    '/(a+)+$/.matches("a".repeat(40) + "!")',
  ]) {
    await expect(valueFor(formula), formula.slice(0, 50)).rejects.toMatchObject(failure('too_large'));
  }
});

test('any method on any values gives a value or a named fault', async () => {
  const { valueFor } = open();
  const atom = fc.constantFrom(
    ...'null true 0 -1 1e300 (0/0) "" "a" "1d" /a/g /(/ [] [1,[null]] {a:1} file this note author link("Gone") read duration("1y") tags'.split(
      ' ',
    ),
  );
  const method = fc.constantFrom(
    ...'contains containsAny slice format replace split repeat round toFixed filter map reduce join sort unique values asLink linksTo hasTag inFolder matches toString'.split(
      ' ',
    ),
  );
  const formula = fc.oneof(
    fc.tuple(atom, method, fc.array(atom, { maxLength: 2 })).map(([of, name, args]) => `(${of}).${name}(${args})`),
    fc.tuple(atom, fc.constantFrom('+', '-', '*', '/', '<', '=='), atom).map((parts) => parts.join(' ')),
    fc
      .tuple(fc.constantFrom('date', 'duration', 'number', 'link', 'file', 'max'), atom)
      .map(([name, of]) => `${name}(${of})`),
  );
  const property = fc.asyncProperty(formula, async (text) => {
    const outcome = await valueFor(text).then(
      () => 'a value',
      (error) => error.code,
    );
    expect(['a value', 'too_large']).toContain(outcome);
  });
  await fc.assert(property, { seed: 3, numRuns: 300 * Number(process.env.FUZZ_FACTOR ?? 1) });
});

test("a text's methods take a link", async () => {
  const { valueFor } = open();
  const calls = [
    'lower()',
    'replace("bert", "on")',
    'startsWith("Her")',
    'split("r")',
    'slice(0, 3)',
    'endsWith(author)',
  ];
  expect(await valueFor(`[${calls.map((call) => `author.${call}`)}]`)).toEqual([
    'herbert',
    'Heron',
    true,
    ['He', 'be', 't'],
    'Her',
    true,
  ]);
});

test('a format may have 500 characters', async () => {
  const { ask } = open();
  const withFormat = (chars) => ask({ query: `~~~base\nfilters: now().format("[".repeat(${chars}))\n~~~` });
  expect((await withFormat(500)).results[0].total).toBeGreaterThan(0);
  await expect(withFormat(501)).rejects.toMatchObject(failure('invalid_argument', /500 characters at most/));
});
