import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { many, vaultOf } from '../support/tool-vault.js';

const ask = (files, query, more = {}) => vaultOf(files).text('search', { query, ...more });
const filler = (count) =>
  Array.from({ length: count }, (_, i) => `Filler sentence number ${i} stands here.`).join('\n\n');

describe('a passage', () => {
  test.each([
    [
      'follows its heading',
      '# A\n\n## Descale the kettle\n\nUse 50 ml of vinegar.\n\n## Oven\n\nSoda.\n',
      'descale',
      '3:Descale the kettle ¶ Use 50 ml of vinegar.',
    ],
    [
      'follows a heading into its subsection',
      '# A\n\nx\n\n## Kettle\n\n### Monthly\n\nUse vinegar.\n',
      'kettle',
      '5:Kettle ¶ Monthly ¶ Use vinegar.',
    ],
    [
      'follows a lead-in',
      'Other things come first.\n\nThe kettle needs:\n\n- vinegar\n- water\n',
      'kettle',
      '3:The kettle needs: vinegar ¶ water',
    ],
    [
      'has the children of a bullet, without ids',
      '- Oven\n\t- soda\n- Kettle\n  id:: 64f0a1b2-0000\n\t- vinegar\n',
      'kettle',
      '3:Kettle ¶ vinegar',
    ],
    [
      'reads bullets under a nested heading as bullets',
      '- Top\n\t- Mid\n\t\t- ## Care\n\t\t\t- **Kettle**: vinegar\n',
      'kettle',
      '4:Kettle: vinegar',
    ],
    [
      'joins a wrapped sentence',
      'Nothing of note is said in the first one. The water in this town is so hard that\nthe kettle needs vinegar.\n',
      'kettle',
      '1:The water in this town is so hard that the kettle needs vinegar.',
    ],
    [
      'does not end at an abbreviation',
      'We called on Dr. Lee about it, e.g. Monday, for the kettle.\n',
      'kettle',
      '1:We called on Dr. Lee about it, e.g. Monday, for the kettle.',
    ],
    [
      'cuts Chinese at its stops',
      '今天的天气非常好，我们去了公园散步。水壶需要每个月用白醋除垢一次。\n',
      '水壶',
      '1:水壶需要每个月用白醋除垢一次。',
    ],
    [
      'joins wrapped Japanese without a space',
      '今日はとても良い天気でしたので散歩しました。やかんは毎月一回、\nお酢で洗います。\n',
      'やかん',
      '1:やかんは毎月一回、お酢で洗います。',
    ],
    [
      'names the columns of a row',
      '| Item | Price |\n|---|---|\n| Oven | 90 |\n| Kettle | 12 |\n',
      'kettle',
      '4:Item: Kettle | Price: 12',
    ],
    [
      'shows a property that is a list',
      '---\nid: 7\ngear:\n  - oven\n  - kettle\n---\n',
      'kettle',
      '3:gear: oven, kettle',
    ],
    ['shows the line of a key that no text has', '---\ncreated: 5\nprice: 12\n---\n', 'price', '3:price: 12'],
    [
      'skips badges',
      '[![ci](https://x.example/ci.svg)](https://x.example)\n\n#draft\n\nBoils water.\n',
      'a',
      '5:Boils water.',
    ],
  ])('%s', async (_, text, query, expected) => {
    expect(await ask({ 'a.md': text }, query)).toBe(`a.md:${expected}`);
  });

  test('answers a column by its rows, and the copies of a page by different sentences', async () => {
    expect(await ask({ 'a.md': '| Item | Price |\n|---|---|\n| Oven | 90 |\n' }, 'price')).toBe(
      'a.md:3:Item: Oven | Price: 90',
    );
    const [first, second] = ['first', 'second'].map(
      (nth) => `This is the ${nth} of the sentences that say something about the kettle here.`,
    );
    const copies = many(2, (i) => [`v${i}.md`, `${first}\n\n${filler(20)}\n\n${second}`]);
    expect((await ask(copies, 'kettle')).match(/first|second/g)).toEqual(['first', 'second']);
  });

  test('marks a gap', async () => {
    const answer = await ask({ 'a.md': `The kettle is red.\n\n${filler(30)}\n\nThe kettle cost 12.\n` }, 'kettle');
    expect(answer).toMatch(/^a\.md:1:The kettle is red\..* … The kettle cost 12\.$/);
  });

  test('names the columns of a CSV file under its title, and quotes logs and code by the line', async () => {
    expect(await ask({ 'a.csv': 'Stock list\n\nItem;Price\nOven;90\nKettle;12\n' }, 'kettle')).toBe(
      'a.csv:5:Item: Kettle | Price: 12',
    );
    expect(await ask({ 'a.log': '10:01 up. All is well\n10:02 pump failed. Code 7\n' }, 'pump')).toBe(
      'a.log:2:10:02 pump failed. Code 7',
    );
    expect(await ask({ 'a.py': '# pump: f(**a, **b) [x](y)\n' }, 'pump')).toBe('a.py:1:# pump: f(**a, **b) [x](y)');
  });
});

describe('dropped markup changes no fact', () => {
  test.each([
    'The kettle costs ~~15~~ 12.',
    '~~The kettle is on order. It comes on Monday. Pay at the door.~~',
    'The kettle has `**raw**`, __init__, max_water_ml and 2*3*4 or 2**3**4.',
    'The kettle is a List<String> in <b> of <del>3</del> m<sup>2</sup>, if a==b==c.',
    'The kettle of [[Ann Lee|my boss]] is at [the shop](https://shop.example/k?id=7).',
    '-5 degrees froze the kettle.',
    '> 5 litres do not fit the kettle.',
    '3. Fill the kettle.',
    '[x] Order it from the shop in town. Then fill the kettle.',
  ])('%s', async (line) => {
    expect(await ask({ 'a.md': line.startsWith('[x]') ? `- ${line}` : line }, 'kettle')).toBe(`a.md:1:${line}`);
  });

  test('formatting goes, and an address stays where it is the match', async () => {
    const files = {
      'a.md': '> - **The** <span class="x">kettle</span> ==is== [here](notes/teapot.md) ![pic](a.png) ^a1b2c3',
    };
    expect(await ask(files, 'kettle')).toBe('a.md:1:The kettle is here');
    expect(await ask(files, 'teapot')).toContain('[here](notes/teapot.md)');
  });

  test('a cut inside struck text keeps its marks', async () => {
    expect(
      await ask({ 'a.md': `~~${'old words '.repeat(60)}kettle ${'old words '.repeat(60)}end~~` }, 'kettle'),
    ).toMatch(/^a\.md:1:~~….*kettle.*…~~$/);
  });
});

describe('a page of passages', () => {
  const long = (i) =>
    Array.from({ length: 20 }, (_, n) => `The kettle of note ${i} boils in way ${n} today.`).join(' ');
  const notes = many(150, (i) => [`n${i}.md`, long(i)]);

  test('gives the best hits most of about 2,000 characters, and shrinks before it drops a hit', async () => {
    const answer = await ask(notes, 'kettle boils');
    const lines = answer.split('\n');
    expect(answer.length).toBeGreaterThan(1800);
    expect(answer.length).toBeLessThan(2200);
    expect(lines[0].length).toBeGreaterThan(4 * lines[9].length);
    expect(lines[10]).toBe('+99 or more hits with some of the words (offset=10)');
    expect((await ask(notes, 'kettle boils', { max_chars: 900 })).match(/^n\d+\.md:/gm)).toHaveLength(10);
  });

  test('tells sections that say the same apart by their headings', async () => {
    const twice = (a, b) =>
      ask({ 'a.md': `# Log\n\nx\n\n## ${a}\n\nRan the pump.\n\n## ${b}\n\nRan the pump.\n` }, 'ran pump');
    expect(await twice('One', 'Two')).toBe('a.md:5:One ¶ Ran the pump.\na.md:9:Two ¶ Ran the pump.');
    expect(await twice('One\n\n### Work', 'Two\n\n### Work')).toBe(
      'a.md:5:One … Ran the pump.\na.md:11:Two … Ran the pump.',
    );
  });

  test('looks through a note whose name matches, but never outside the period', async () => {
    const files = { 'Pump.md': '# Pump\n\n## 2024-01-01\n\nBought it.\n\n## 2025-01-01\n\nSold it.\n' };
    expect(await ask(files, 'pump')).toContain('Bought it.');
    expect(await ask(files, 'pump sold', { from: '2025' })).not.toContain('Bought');
  });

  test('is one well-formed line a hit, which starts on the line that it cites', async () => {
    const pieces = [
      'pump ',
      'Word. ',
      '😀',
      '图。',
      '\n',
      '\n\n',
      '\n- ',
      '\n## ',
      '**',
      '~~',
      '`',
      '[',
      '](x)',
      '|',
      '\n```\n',
      'x'.repeat(90),
    ];
    const texts = fc
      .sample(fc.array(fc.constantFrom(...pieces), { maxLength: 80, size: 'max' }), { seed: 5, numRuns: 80 })
      .map((parts) => parts.join(''));
    const answer = await ask(
      many(80, (i) => [`n${i}.md`, texts[i]]),
      'pump',
      { limit: 300, max_chars: 100_000 },
    );
    const hits = answer.split('\n').filter((line) => !line.startsWith('hint: '));
    expect(hits.length).toBeGreaterThan(50);
    for (const hit of hits) {
      const [, note, line, text] = /^n(\d+)\.md:(\d+):(.+)$/.exec(hit);
      expect(text).not.toMatch(/\p{Cs}/u);
      expect(texts[note].split('\n')[line - 1].trim()).not.toBe('');
    }
  });
});

test('read gives a window of a long section, and all of it when max_chars asks', async () => {
  const vault = vaultOf({ 'a.md': `${filler(60)}\n\nThe quince.\n\n${filler(60)}` });
  const [hit] = (await vault.json('search', { query: 'quince', read: 1 })).results;
  expect(hit.content.length).toBeLessThanOrEqual(2000);
  expect(hit.content.split('\n')[hit.line - hit.line_start]).toBe('The quince.');
  expect(hit.line_start).toBeLessThan(hit.line);
  expect(
    (await vault.json('search', { query: 'quince', read: 1, max_chars: 9000 })).results[0].truncated,
  ).toBeUndefined();
});

test('get_section gives what holds a line', async () => {
  const vault = vaultOf({
    'a.md': 'Intro\n\n# One\n\nx\n\n## Two\n\ny\n\n# Three\n',
    'long.md': `# Long\n\n${filler(900)}`,
    'a.py': 'import os\n\nclass Pump:\n    def run(self):\n        return 1\n',
  });
  const at = async (file, line) => (await vault.json('get_section', { file, at: line })).results[0];
  expect(await at('a.md', 9)).toMatchObject({ section: 'Two', line_start: 7 });
  expect(await at('a.md', 5)).toMatchObject({ section: 'One', line_start: 3 });
  expect((await at('a.md', 1)).content.trim()).toBe('Intro');
  expect(await at('a.py', 5)).toMatchObject({ section: 'Pump.run', line_start: 4 });
  expect((await at('long.md', 1603)).content).toContain('number 800 ');
  await expect(at('a.md', 99)).rejects.toThrow(/at=99 is past the end: the last line of a\.md is 11/);
  await expect(vault.json('get_section', { file: 'a.md', at: 1, section: 'One' })).rejects.toThrow(/at once/);
});

test('search and grep name a guessed encoding', async () => {
  const vault = vaultOf({
    'a.md': Buffer.from('Le café de la forêt était très animé, déjà à midi.', 'latin1'),
    'b.md': 'midi',
  });
  for (const answer of [await vault.text('search', { query: 'midi' }), await vault.text('grep', { pattern: 'midi' })])
    expect(answer).toMatch(/\nhint: The encoding is a guess: a\.md \([\w-]+\)\.$/);
});

describe('the journal', () => {
  const journal = (files, args) => vaultOf(files).text('search_journal', args);

  test('skips banners and bare tags', async () => {
    const files = { '2024-03-05.md': '![[session.png|banner]]\n#game\n\n## Events\n\nWe crossed the marsh.\n' };
    for (const query of ['session', 'marsh']) expect(await journal(files, { query })).toMatch(/lines=4-6/);
    expect(await journal(files, { query: 'game' })).toMatch(/#game.*marsh/s);
  });

  test('is not padded by the minor word of a wording', async () => {
    const files = { '2024-03-05.md': 'I met Nora.', '2024-03-06.md': 'I met Omar.', '2024-03-07.md': 'Eleanor rang.' };
    const answer = await journal(files, { query: 'Nora', also: ['met Nora', 'Eleanor'] });
    expect(answer).toContain('Eleanor rang');
    expect(answer).not.toContain('Omar');
  });

  test('lists every entry of a long period, by its own headings or its first words', async () => {
    const day = (i) => `2024-03-${String(i + 1).padStart(2, '0')}`;
    const files = many(31, (i) => [
      `${day(i)}.md`,
      `# ${day(i)}\n\n## Log\n\nDay ${i + 1} began.\n\n${i === 1 ? '## Harbour' : ''}\n\n${filler(30)}`,
    ]);
    const answer = await journal(files, { query: 'March 2024' });
    for (const name of Object.keys(files)) expect(answer).toContain(name);
    expect(answer).toContain('| 2024-03-02.md:1: Harbour\n| 2024-03-01.md:1: Day 1 began.');
    expect(await journal(files, { query: 'March 2024', limit: 2 })).toMatch(/29 more entries/);
  });
});

describe('a note that the query names', () => {
  const book = '---\ntitle: Emma\nauthor: Jane Austen\nupdated: 1624333266168\nisbnCode: X17\nhost: Ann\n---\n';

  test.each([
    ['has only properties, and is asked for alone', book, 'Emma'],
    ['has only properties, and no key that was typed', book, 'who wrote Emma'],
    ['has text with none of the other words', `${book}A comedy of manners.\n`, 'who wrote Emma'],
    ['is a Logseq page', 'genre:: comedy\nauthor:: Jane Austen\n\n- Read in May.\n', 'who wrote Emma'],
  ])('shows its properties if it %s', async (_, text, query) => {
    const answer = await ask({ 'Emma.md': text }, query);
    expect(answer).toMatch(/author:+ Jane Austen/);
    expect(answer).not.toMatch(/title|updated/);
  });

  test('keeps the marks of properties that are commented out', async () => {
    const answer = await ask({ 'Emma.md': '%%\nauthor:: Walter Scott\n%%\nA comedy.\n' }, 'who wrote Emma');
    expect(answer).toContain('%%author:: Walter Scott%%');
  });

  test.each(['wifi_password', 'Passphrase', 'doorPin', 'PIN', 'api-key', 'senha banco', 'ПАРОЛЬ', '密码'])(
    'does not offer %s unasked, since a value that reads as a sentence is not redacted',
    async (key) => {
      const files = { 'Router.md': `---\nowner: Ann\nshipping: paid\n${key}: sunshine all day\n---\nA box.\n` };
      const answer = await ask(files, 'who bought Router');
      expect(answer).toContain('owner: Ann ¶ shipping: paid');
      expect(answer).not.toContain('sunshine');
    },
  );

  test.each(['Emma', 'Emma manners'])('shows its text alone where that answers "%s"', async (query) => {
    expect(await ask({ 'Emma.md': `${book}A comedy of manners.\n` }, query)).toMatch(
      /^Emma.md:8:A comedy of manners.$/m,
    );
  });

  test.each([
    ['isbn', 'isbnCode: X17'],
    ['hosts', 'host: Ann'],
  ])('shows the key that "%s" asks for', async (word, line) => {
    expect(await ask({ 'Emma.md': `${book}A comedy of manners.\n` }, `Emma manners ${word}`)).toContain(line);
  });
});
