import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { describe, expect, it } from 'vitest';
import { VERSION } from '../../src/support/version.js';
import { CLI, cleanEnv, runCli } from '../support/built.js';
import { xlsx } from '../support/documents.js';
import { tempFolder } from '../support/temp-folder.js';

const ESC = '\u001b';
const FILES = {
  'Plan.md':
    '---\nstatus: active\ntags: [work]\n---\n# Plan\n\nSee [[Oak]].\n\n## Risks\n\nThe supplier may be late.\n',
  'trees/Oak.md': `Another supplier. ${ESC}]0;title\u0007\n`,
  'Standup 9:30.md': 'Brief.\n',
  '2026-03-04.md': 'Pruned the quince.\n',
  'costs.csv': 'item,total\nglass,120\nputty,8\n',
};

const run = (args, env = {}, input = '') => runCli(tempFolder(FILES), args, env, input);

describe('in the current folder', () => {
  it.each([
    [['search', 'supplier', '-another'], /^Plan\.md:11:The supplier may be late\.\n$/],
    [['search', '--prop', 'status=active', '--prop', 'tags'], /^Plan\.md:/],
    [['search', '--read', 'late'], /\| ## Risks/],
    [['find', '--query', 'oak'], /^trees\/Oak\.md\n$/],
    [['find', 'oak'], /^trees\/Oak\.md\n$/],
    [['nodes', '--link-state', 'orphan,has_outgoing'], /^Plan\.md .*0 in, 1 out.*status: active/s],
    [['get', 'Plan', 'Risks'], /^## Risks\n\nThe supplier may be late\.\n$/],
    [['get', 'Plan.md:5-7'], /^# Plan\n\nSee \[\[Oak\]\]\.\n$/],
    [['get', 'Standup 9:30'], /^Brief\.\n$/],
    [['note', 'oak'], /linked from +Plan\.md/],
    [['table', 'costs.csv', '--where', 'total>10', '--format', 'csv'], /glass,120\n$/],
    [['ls'], /1 file .* trees\/\n.* Plan\.md\n/s],
    [['tags'], /^ +1 {2}#work\n$/],
    [['recent', 'trees'], /^\d{4}-\d\d-\d\d \d\d:\d\d {2}trees\/Oak\.md\n$/],
    [['journal', 'quince'], /2026-03-04\.md:1-1.*\n\| Pruned the quince\./],
    [['journal'], /4 notes/],
    [['index'], /4 notes/],
    [['call', 'find', '{"query":"oak"}'], /^trees\/Oak\.md\n$/],
    [['--version'], new RegExp(`^${VERSION}\n$`)],
    [['search', '--help'], /--per-file <n>/],
  ])('%j', (args, stdout) => {
    expect(run(args)).toMatchObject({ status: 0, stdout: expect.stringMatching(stdout) });
  });
});

it('takes --root and --json before or after the command', () => {
  const [first, second] = [tempFolder({ 'a.md': '#x' }), tempFolder({ 'b.md': '#x' })];
  const { stdout } = run(['--json', '--root', first, 'tags', '--root', second]);
  expect(JSON.parse(stdout).results).toEqual([{ tag: 'x', count: 2 }]);
});

it('keeps remarks out of stdout, and words them as flags', () => {
  const { stdout, stderr } = run(['search', 'supplier', '--limit', '1']);
  expect([stdout.split('\n').length, stderr]).toEqual([2, expect.stringContaining('+1 more (--offset 1')]);
});

it('names flags that lead to the next page', () => {
  const folder = tempFolder({ 'a/1.md': '', 'b/2.md': '' });
  expect(runCli(folder, ['ls', '--limit', '1']).stderr).toContain('+1 more (--folders --offset 1,');
  expect(runCli(folder, ['ls', '--folders', '--offset', '1']).stdout).toMatch(/^.* b\/\n$/);
  expect(run(['search', 'supplier', '--limit', '1', '--offset', '-3']).stderr).toContain('(--offset 1,');
});

it.each([
  [['search', 'xylophone'], {}],
  [['search', 'xylophone', '--json'], { NODE_SEARCH_LANGUAGE: 'pt' }],
  [['journal', 'xylophone'], {}],
  [['table', 'costs.csv', '--where', 'total>999'], {}],
])('exits 1 on no match: %j', (args, env) => {
  expect(run(args, env).status).toBe(1);
});

it.each([
  [['note', 'Plna'], /Plan/],
  [['search', 'a', '--limt', '3'], /Did you mean --limit/],
  [['nodes', 'a', '--mode', 'helth'], /mode "helth"/],
  [['query', 'LIST', '--format', 'cvs'], /format "cvs"/],
  [['call', 'find', '{query'], /not JSON/],
  [['serch'], /Did you mean search/],
])('exits 2 on an error, with the message on stderr: %j', (args, stderr) => {
  expect(run(args)).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(stderr) });
});

it('gives a failure as JSON too, under --json', () => {
  expect(JSON.parse(run(['note', 'Nothing', '--json']).stdout)).toMatchObject({ success: false, code: 'not_found' });
});

it('highlights matches where colour is wanted, and never under NO_COLOR', () => {
  expect(run(['search', 'LATE'], { FORCE_COLOR: '1' }).stdout).toContain(`${ESC}[1;31mlate${ESC}[0m`);
  expect(run(['search', 'late'], { FORCE_COLOR: '1', NO_COLOR: '1' }).stdout).not.toContain(ESC);
});

it.each([
  ['get', 'Oak'],
  ['note', 'Oak'],
  ['search', 'another'],
])("lets no note's escape reach the terminal: %s", (...args) => {
  const { stdout } = run(args);
  expect(stdout).toContain('Another supplier.');
  expect(stdout.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
});

it('stays quiet when its reader has gone', async () => {
  const child = spawn(process.execPath, [CLI, 'get', 'Plan.md:1-9'], { cwd: tempFolder(FILES), env: cleanEnv() });
  child.stdout.destroy();
  const [stderr, [status]] = await Promise.all([child.stderr.toArray(), once(child, 'close')]);
  expect([stderr.join(''), status]).toEqual(['', 0]);
});

it('get takes a cell as search cites it, and prints its row', () => {
  const folder = tempFolder({
    'seeds.xlsx': xlsx({
      'Q 1': [
        ['crop', 'note'],
        ['leek', 'early'],
        ['kale', 'hardy'],
      ],
    }),
  });
  const [cited] = /^.*!B3/.exec(runCli(folder, ['search', 'hardy']).stdout);
  expect(runCli(folder, ['get', cited]).stdout).toBe('| crop | note |\n|---|---|\n| kale | hardy |\n');
});
