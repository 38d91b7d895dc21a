import path from 'node:path';
import { expect, test } from 'vitest';
import { comparisonMarkdown } from '../../bench/report/comparison.js';
import { describeCommand } from '../../bench/report/machine.js';
import { rowsOf, verdictOf } from '../../bench/report/row.js';
import { targetsOf, withExemptions } from '../../bench/targets.js';

const NOTES = { name: 'notes', shape: 'notes', notes: 10_000, bytes: 30e6 };
const WIKI = { name: 'wiki', shape: 'wiki', notes: 6571, bytes: 10e6 };
const REAL_NAMED_NOTES = { name: 'notes', notes: 800, bytes: 12e6 };
const SMALL = { name: 'garden', notes: 1012, bytes: 9.9e6 };

const coldIndexOn = (vault) => rowsOf('Cold index', 100, 'ms', ['FTS5', 150, targetsOf(vault).coldIndex]);

test.each([
  ['the notes shape', NOTES, ['short', 'met']],
  ['another shape', WIKI, ['met', undefined]],
  ['a real vault, whatever its name', REAL_NAMED_NOTES, ['met', undefined]],
  ['a small vault', SMALL, [undefined, undefined]],
  ['a small vault of the notes shape', { ...NOTES, bytes: 1e6 }, [undefined, undefined]],
])('only the targets that were set for %s give it a verdict', (_, vault, verdicts) => {
  const rows = [...coldIndexOn(vault), ...rowsOf('Tasks', 1, 'ms', ['ripgrep', 10, { faster: 5 }])];
  expect(withExemptions(rows, vault).map(verdictOf)).toEqual(verdicts);
});

test('the comparison has a column for each vault, with the ratio, our figure and the verdict', () => {
  const vaults = [NOTES, WIKI, SMALL].map((vault) => ({ vault, rows: withExemptions(coldIndexOn(vault), vault) }));
  const lines = comparisonMarkdown({ command: '', hardware: '', software: [], repeats: 1, vaults }).split('\n');
  expect(lines).toContain('- Targets: 1 met, 1 short, 1 not set for a vault of that size or shape');
  expect(lines).toContain('| Work | Against | Target | `notes` | `wiki` | garden |');
  expect(lines.at(-2).split(' | ')).toEqual([
    '| Cold index',
    'FTS5',
    'no slower; 2× faster on `notes`',
    '1.5× faster<br>100 ms<br>**short**',
    '1.5× faster<br>100 ms<br>met',
    '1.5× faster<br>100 ms |',
  ]);
});

test('the recorded command names a folder or a file by its last name', () => {
  const [vault, out] = [path.resolve('vaults', 'handbook') + path.sep, path.resolve('out', 'table.md')];
  expect(describeCommand(['--compare', vault, `--md-out=${out}`, '--repeats', '1'], [vault, out])).toMatch(
    /^npm run bench -- --compare handbook '?--md-out=table\.md'? --repeats 1$/,
  );
});
