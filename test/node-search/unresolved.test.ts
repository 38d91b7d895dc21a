// `node_search` calls a link unresolved only if `check` does.

import { mkdirSync, rmSync, symlinkSync, unlinkSync, writeFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { vaultOf } from '../support/tool-vault.js';

const FILES = {
  'excused.md': '[[{{date}}]] [[...]] [a](.github/ci.yml) [b](docs) [c](../outside.md) [d](Private/gone.md)',
  'broken.md': '[[{{date}}]] [[Gone]] [[excused]] [[docs/x]]',
  'docs/x.md': '[[broken]]',
  '.github/ci.yml': '',
};
const UNRESOLVED = { scope: '.', link_state: ['unresolved'] };

test('filters, counts and the summary leave out the links that check excuses', async () => {
  const { json, paths } = vaultOf(FILES, () => ({ excluded_folders: ['Private'] }));
  expect(await paths('check_links', { compact: false })).toEqual(['broken.md']);
  const { results, graph_health_summary } = await json('node_search', { ...UNRESOLVED, link_detail: 'full' });
  expect(results).toMatchObject([{ path: 'broken.md', links: { resolved_count: 3, unresolved_count: 1 } }]);
  expect(results[0].links.outgoing.slice(0, 2)).toMatchObject([
    { resolved: true, fileless: true },
    { resolved: false },
  ]);
  expect(graph_health_summary).toMatchObject({ unresolved_node_count: 1, top_unresolved_targets: ['Gone'] });
  expect(await paths('node_search', { scope: '.', mode: 'graph_health' })).toEqual(['broken.md']);
});

test.each([
  ['just written', 0],
  ['long settled', 60_000],
])('sees a hidden file come and go, in folders that are %s', async (_, ageMs) => {
  const { root, json } = vaultOf({ 'a.md': '[a](.github/flows/ci.yml)', '.github/other.yml': '' });
  const count = async () => (await json('node_search', UNRESOLVED)).graph_health_summary.unresolved_node_count;
  const now = Date.now;
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => now() + ageMs);
  onTestFinished(() => clock.mockRestore());
  // A folder's times advance in steps.
  const nextStep = () => new Promise((resolve) => setTimeout(resolve, ageMs > 0 ? 30 : 0));
  expect(await count()).toBe(1);
  await nextStep();
  mkdirSync(`${root}/.github/flows`);
  writeFileSync(`${root}/.github/flows/ci.yml`, '');
  expect(await count()).toBe(0);
  await nextStep();
  rmSync(`${root}/.github/flows/ci.yml`);
  expect(await count()).toBe(1);
});

test.skipIf(process.platform === 'win32').each([
  ['another folder', '../.builds/one'],
  ['outside the roots', '../..'],
])('sees a hidden symlink turn away from %s', async (_, target) => {
  const files = { 'a.md': '[a](.links/now/log.txt)', '.builds/one/log.txt': '', '.builds/two/x': '', '.links/x': '' };
  const { root, paths } = vaultOf(files);
  symlinkSync(target, `${root}/.links/now`);
  const now = Date.now;
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => now() + 60_000);
  onTestFinished(() => clock.mockRestore());
  expect(await paths('node_search', UNRESOLVED)).toEqual([]);
  unlinkSync(`${root}/.links/now`);
  symlinkSync('../.builds/two', `${root}/.links/now`);
  expect(await paths('node_search', UNRESOLVED)).toEqual(['a.md']);
});

test.skipIf(process.platform === 'win32').each([
  ['a file', '.links/now.txt', 'now.txt', '../.builds/one/log.txt'],
  ['a folder', '.links/now/log.txt', 'now', '../.builds/one'],
  ['a file in another case', '.links/NOW.txt', 'now.txt', '../.builds/one/log.txt'],
])('sees a dangling hidden symlink to %s gain its target', async (_, link, name, target) => {
  const { root, paths } = vaultOf({ 'a.md': `[a](${link})`, '.builds/x': '', '.links/x': '' });
  symlinkSync(target, `${root}/.links/${name}`);
  const now = Date.now;
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => now() + 60_000);
  onTestFinished(() => clock.mockRestore());
  expect(await paths('node_search', UNRESOLVED)).toEqual(['a.md']);
  mkdirSync(`${root}/.builds/one`);
  writeFileSync(`${root}/.builds/one/log.txt`, '');
  expect(await paths('node_search', UNRESOLVED)).toEqual([]);
});
