import { describe, expect, test } from 'vitest';
import { docx, paragraph, pdf, wordTable, xlsx } from '../support/documents.js';
import { failure } from '../support/server.js';
import { toolOn } from '../support/tool-vault.js';

const PLAN = `# Plan
Intro.
## Risks and costs
Late, very
late. ^late
### Notes
- one
- two ^item
  - below
- three
## Risks
### Notes
| a |
|---|

^grid
## A > B
## **Op\u00e7\u00e3o**: 2
`;
const CODE = 'class A:\n    size = 1\n    def run(self):\n        pass\nclass B:\n    def run(self):\n        pass\n';
const numbered = (count) => Array.from({ length: count }, (_, index) => `line "${index + 1}"`).join('\n');

function reader(files) {
  const call = toolOn('get_section', files);
  return { call, one: async (args) => (await call(args)).results[0] };
}

describe('in a note', () => {
  test.each([
    [{ section: 'risks' }, 11, 16],
    [{ section: '## Risks a' }, 3, 10],
    [{ section: 'costs' }, 3, 10],
    [{ section: 'Notes' }, 6, 10],
    [{ section: 'Risks > Notes' }, 12, 16],
    [{ section: 'plan > costs > notes' }, 6, 10],
    [{ section: 'A > B' }, 17, 17],
    [{ section: 'opcao 2' }, 18, 18],
    [{ section: '^late' }, 4, 5],
    [{ section: '^item' }, 8, 9],
    [{ section: '^grid' }, 13, 16],
    [{ file: '[[Plan#Risks#Notes|shown]]' }, 12, 16],
    [{ file: '![[Plan#^LATE]]' }, 4, 5],
    [{ file: 'Plan#Risks' }, 11, 16],
    [{ line_start: 17 }, 17, 18],
    [{ line_end: 2 }, 1, 2],
    [{ line_start: 18, line_end: 99 }, 18, 18],
  ])('%j is lines %i to %i', async (args, line_start, line_end) => {
    const content = PLAN.split('\n')
      .slice(line_start - 1, line_end)
      .join('\n');
    const { one } = reader({ 'Plan.md': PLAN.replaceAll('\n', '\r\n') });
    expect(await one({ file: 'Plan', ...args })).toMatchObject({ path: 'Plan.md', line_start, line_end, content });
  });

  test.each([
    [{ section: 'Rsiks' }, 'not_found', /Did you mean "Risks"\? Its headings: "Plan", "Risks and costs"/],
    [{ section: '^lost' }, 'not_found', /"\^late", "\^item"/],
    [{ section: 'Risks', line_start: 1 }, 'invalid_argument', /section, line_start at once/],
    [{ file: '[[Plan#Risks]]', section: 'Notes' }, 'invalid_argument', /Two sections/],
    [{ line_start: 19 }, 'invalid_argument', /last line of Plan.md is 18/],
    [{ line_start: 3, line_end: 2 }, 'invalid_argument', /before/],
    [{ page_start: 1 }, 'invalid_argument', /Only a PDF/],
    [{ file: ' ' }, 'invalid_argument', /file is required/],
    [{ section: 'a', requests: [{ file: 'Plan' }] }, 'invalid_argument', /beside a batch/],
  ])('%j is refused', async (args, code, words) => {
    await expect(reader({ 'Plan.md': PLAN }).call({ file: 'Plan', ...args })).rejects.toMatchObject(
      failure(code, words),
    );
  });

  test('a block id below code takes the whole code block', async () => {
    const code = '```\none\n\ntwo\n```\n^code';
    expect((await reader({ 'a.md': `Intro\n\n${code}\n` }).one({ file: 'a', section: '^code' })).content).toBe(code);
  });

  test('twins are named', async () => {
    const { hints } = await reader({ 'Plan.md': PLAN }).call({ file: 'Plan', section: 'Notes' });
    expect(hints).toEqual(['Also matches "Risks > Notes" (lines 12-16).']);
  });

  test('a name may hold a #, and a note may be empty', async () => {
    const { one } = reader({ 'C# tips.md': '', 'C.md': '# tips' });
    expect(await one({ file: 'C# tips' })).toMatchObject({ path: 'C# tips.md', content: '' });
  });
});

describe('with nothing asked', () => {
  test('the outline', async () => {
    const { one } = reader({ 'Plan.md': PLAN, 'a.py': CODE, 'b.xlsx': xlsx({ One: [['a']], Two: [['b']] }) });
    expect((await one({ file: 'Plan' })).outline[1]).toEqual({
      level: 2,
      title: 'Risks and costs',
      line: 3,
      line_end: 10,
    });
    expect((await one({ file: 'a.py' })).outline.map(({ title }) => title)).toEqual(['A', 'A.run', 'B', 'B.run']);
    expect((await one({ file: 'b.xlsx' })).outline.map(({ title }) => title)).toEqual(['One', 'Two']);
  });

  test('else the first 200 lines', async () => {
    const { call } = reader({ 'a.txt': numbered(200), 'b.txt': numbered(201) });
    expect(await call({ file: 'a.txt' })).toEqual({
      results: [{ path: 'a.txt', line_start: 1, line_end: 200, content: numbered(200) }],
    });
    expect(await call({ file: 'b.txt' })).toMatchObject({
      results: [{ line_end: 200, truncated: true }],
      hints: ['For the rest: line_start=201 line_end=201.'],
    });
  });

  test('a long outline keeps its upper levels', async () => {
    const chapter = (name) => `# ${name}\n${'## Part\n'.repeat(50)}`;
    const { outline, truncated } = await reader({ 'a.md': chapter('A') + chapter('Z') }).one({
      file: 'a',
      max_chars: 600,
    });
    expect([outline[0].title, outline.at(-1).title, truncated]).toEqual(['A', 'Z', true]);
  });
});

test('symbols', async () => {
  const { call, one } = reader({ 'a.py': CODE, 'a.lua': 'function run() end' });
  expect(await one({ file: 'a.py', section: 'B.run' })).toMatchObject({ section: 'B.run', line_start: 6, line_end: 7 });
  expect((await call({ file: 'a.py', section: 'run' })).hints).toEqual(['Also matches "B.run" (lines 6-7).']);
  await expect(call({ file: 'a.py', section: 'walk' })).rejects.toMatchObject(failure('not_found', /"A.run", "B"/));
  await expect(call({ file: 'a.lua', section: 'run' })).rejects.toMatchObject(failure('unsupported', /line_start/));
});

test('a Word document by heading', async () => {
  const blocks = [paragraph('Fees', 'Heading1'), wordTable([['tap', '12']]), paragraph('Notice', 'Heading1')];
  const { one } = reader({ 'lease.docx': docx(blocks) });
  expect((await one({ file: 'lease.docx', section: 'fees' })).content).toBe('Fees\ntap\t12');
});

test('a PDF by page and by bookmark', async () => {
  const { call, one } = reader({ 'm.pdf': pdf([['One'], ['Two'], ['Care', 'Oil']], { bookmarks: { Care: 3 } }) });
  expect(await one({ file: 'm.pdf', page_start: 2 })).toMatchObject({ page_start: 2, page_end: 2, content: 'Two' });
  expect((await one({ file: 'm.pdf', page_start: 2, page_end: 9 })).content).toBe('Two\n[page 3]\nCare\nOil');
  expect((await one({ file: '[[m.pdf#page=2]]' })).content).toBe('Two');
  expect((await one({ file: 'm.pdf', section: 'care' })).content).toBe('Care\nOil');
  expect(await call({ file: 'm.pdf' })).toMatchObject({
    results: [{ content: 'One', outline: [{ title: 'Care', page: 3 }] }],
    hints: ['For the rest: page_start=2 page_end=3.'],
  });
  await expect(call({ file: 'm.pdf', page_start: 4 })).rejects.toMatchObject(failure('invalid_argument', /is 3/));
});

test('a canvas with a heading still gives its other cards', async () => {
  const { one } = reader({ 'm.canvas': '{"nodes":[{"text":"shed"},{"text":"# Roof"}]}' });
  expect((await one({ file: 'm.canvas' })).content).toBe('shed\n\n# Roof\n');
});

test('a canvas by the lines of its file', async () => {
  const { one } = reader({ 'm.canvas': '{"nodes":[\n{"text":"shed"},\n{"text":"solar\\npanel"}\n]}' });
  const card = await one({ file: 'm.canvas', line_start: 3, line_end: 3 });
  expect([card.line_start, card.line_end, card.content.trim()]).toEqual([3, 3, 'solar\npanel']);
});

describe('the cap', () => {
  test('following the hints gives every line once', async () => {
    const { call } = reader({ 'a.txt': numbered(300) });
    const pieces = [];
    for (let next = '1'; next; ) {
      const answer = await call({ file: 'a.txt', line_start: next, max_chars: 700 });
      expect(JSON.stringify(answer).length).toBeLessThanOrEqual(700);
      pieces.push(answer.results[0].content);
      next = /line_start=(\d+)/.exec(answer.hints?.[0] ?? '')?.[1];
    }
    expect(pieces.join('\n')).toBe(numbered(300));
  });

  test('a line longer than any answer is read piece by piece, as the hints say', async () => {
    const text = `${Array.from({ length: 30_000 }, (_, i) => `w${i}\u{1f331}`).join(' ')}\nlast`;
    const { call } = reader({ 'a.txt': text });
    let read = '';
    for (let rest: object | undefined = {}; rest; ) {
      const { results, hints } = await call({ file: 'a.txt', max_chars: 100_000, ...rest });
      read += results[0].content.replace(/…$/, '');
      rest =
        hints && Object.fromEntries([...hints[0].matchAll(/(\w+)=(\d+)/g)].map(([, name, value]) => [name, value]));
    }
    expect(read).toBe(text);
    await expect(call({ file: 'a.txt', char_start: 5 })).rejects.toMatchObject({ code: 'invalid_argument' });
  });

  test('in a batch, failures keep their place and a long read leaves room for a short one', async () => {
    const { call } = reader({ 'Plan.md': PLAN, 'a.txt': numbered(5000) });
    const requests = [{ file: 'a.txt', line_start: 1 }, { file: 'Plna' }, { section: '^late' }];
    const { results, hints } = await call({ file: 'Plan', requests, max_chars: 1000 });
    expect(results).toMatchObject([{ truncated: true }, { code: 'not_found' }, { content: 'Late, very\nlate. ^late' }]);
    expect(hints).toEqual([expect.stringMatching(/^Request 1: For the rest/)]);
  });

  test('a batch holds ten requests', async () => {
    const { call } = reader({ 'a.md': 'a' });
    expect((await call({ requests: Array(10).fill({ file: 'a' }) })).results).toHaveLength(10);
    await expect(call({ requests: Array(11).fill({ file: 'a' }) })).rejects.toMatchObject({ code: 'invalid_argument' });
  });
});

test('a token is redacted before its line is cut', async () => {
  const token = ['ghp', 'A1b2C3d4'.repeat(5)].join('_');
  const { one } = reader({ 'a.md': `# Key ${token}`, 'b.pdf': pdf([[`key ${token}`]], { bookmarks: { [token]: 1 } }) });
  for (const args of [{ file: 'a' }, { file: 'a', section: 'key' }, { file: 'b.pdf' }]) {
    const shown = JSON.stringify(await one(args));
    expect(shown).toContain('[REDACTED]');
    expect(shown).not.toContain('A1b2');
  }
});

test('files may be as large as their limit and no larger', async () => {
  const MB = 1024 * 1024;
  const text = (size) => Buffer.alloc(size, `${'word '.repeat(200)}\n`);
  const scan = (size) => Buffer.alloc(size);
  const { call, one } = reader({
    'at.txt': text(5 * MB),
    'over.txt': text(5 * MB + 1),
    'at.pdf': scan(50 * MB),
    'over.pdf': scan(50 * MB + 1),
  });
  expect((await one({ file: 'at.txt' })).content).toMatch(/^word/);
  await expect(call({ file: 'over.txt' })).rejects.toMatchObject(failure('too_large', /5 MB/));
  await expect(call({ file: 'at.pdf' })).rejects.toMatchObject(failure('unreadable', /named \.pdf but holds/));
  await expect(call({ file: 'over.pdf' })).rejects.toMatchObject(failure('too_large', /50 MB/));
});
