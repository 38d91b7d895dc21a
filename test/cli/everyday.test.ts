import { expect, test } from 'vitest';
import { runCli } from '../support/built.js';
import { tempFolder } from '../support/temp-folder.js';

test('words without a command are a search, but a slip in a command is none', () => {
  const root = tempFolder({ 'a.md': 'frost alarm serach' });
  expect(runCli(root, ['frost', 'alarm']).stdout).toMatch(/^a\.md:1:/);
  expect(runCli(tempFolder(), ['--root', root, 'frost']).stdout).toMatch(/^a\.md:1:/);
  expect(runCli(root, ['serach', 'frost'])).toMatchObject({ status: 2, stderr: expect.stringContaining('search') });
});

test('tasks takes "overdue" and "done" as filters', () => {
  const root = tempFolder({
    'a.md': '- [ ] rent 📅 2001-01-01\n- [ ] tax 📅 2001-01-01\n- [ ] overdue books\n- [x] milk',
  });
  const lines = (...words) => runCli(root, ['tasks', ...words]).stdout.match(/(?<=^a\.md:)\d/gm);
  expect(lines('overdue')).toEqual(['1', '2']);
  expect(lines('overdue', 'tax')).toEqual(['2']);
  expect(lines('--query', 'overdue')).toEqual(['3']);
  expect(lines('done')).toEqual(['4']);
});

test('get prints a short note, and the outline of a long one', () => {
  const root = tempFolder({ 'Goal.md': '# Goal\n\nRun.\n', 'Long.md': `# Long\n${'Run.\n'.repeat(30)}` });
  expect(runCli(root, ['get', 'Goal']).stdout).toBe('# Goal\n\nRun.\n');
  expect(runCli(root, ['get', 'Long']).stdout).toMatch(/^1-31 +Long\n$/);
});

test('journal leaves out the warning that is meant for a model', () => {
  const root = tempFolder({ '2026-01-05.md': 'My knee hurts.' });
  expect(runCli(root, ['journal', 'knee']).stdout).toMatch(/^\[1\] 2026-01-05\.md/);
});

test.each([
  ['search', 'heron'],
  ['grep', 'heron'],
  ['tasks', 'heron'],
  ['query', 'LIST'],
])('%s says so if there are results and none fits', (...words) => {
  const root = tempFolder({ [`${'a long name '.repeat(18)}.md`]: '- [ ] feed the heron' });
  const { status, stderr } = runCli(root, [...words, '--max-chars', '200']);
  expect(stderr.trim()).toBe('hint: Cut to fit. There are results, but even the first is too long: raise --max-chars.');
  expect(status).toBe(0);
});

test('a small cap on a printed search is spent on passages, not on details that are never shown', () => {
  const note = `---\ntags: [${Array.from({ length: 30 }, (_, i) => `topic${i}`)}]\n---\nThe heron nests in May.`;
  const { stdout } = runCli(tempFolder({ 'a.md': note }), ['search', 'heron', '--max-chars', '200']);
  expect(stdout.trim()).toBe('a.md:4:The heron nests in May.');
});
