// A large vault on macOS or Windows, where the event of an edit comes late or never.

import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { loadSettings } from '../../src/config/load.js';
import { LARGE_VAULT, pretendPlatform, silentWatchers } from '../support/platform.js';
import { intercept, serve, settle, systemError } from '../support/server.js';
import { tempFolder, writeFiles } from '../support/temp-folder.js';
import { many } from '../support/tool-vault.js';

const noteOn = (bird) => `---\nbird: ${bird}\n---\n# ${bird}\nweir ${bird} [[${bird}]]\n- [ ] feed the ${bird}\n`;
const OLD = 'old/2026-03-04.md';

/** The old files are not among the hundred that changed last. The clock runs ahead, so that every stamp is trusted. */
async function watched(options = {}, host = LARGE_VAULT) {
  const root = tempFolder({ [OLD]: noteOn('heron'), '.obsidian/app.json': '{}' });
  await settle();
  writeFiles(
    root,
    many(100, (i) => [`new/${i}.md`, 'reed']),
  );
  pretendPlatform('darwin');
  const watchers = silentWatchers();
  vi.setSystemTime(Date.now() + 3_600_000);
  onTestFinished(() => vi.useRealTimers());
  const server = serve(root, options, host);
  await server.status();
  await server.status();
  await settle();
  const edit = (file = OLD) => writeFileSync(`${root}/${file}`, noteOn('bittern'));
  return { root, server, watchers, edit };
}

describe('with no event at all, the next call sees', () => {
  test.each([
    ['a new note', ({ edit }) => edit('old/b.md'), ['old/b.md']],
    ['a new folder', ({ root }) => writeFiles(root, { 'old/x/y/b.md': 'bittern' }), ['old/x/y/b.md']],
    ['an edit of a note that changed lately', ({ edit }) => edit('new/7.md'), ['new/7.md']],
    [
      'a note that was saved by a rename',
      ({ root, edit }) => {
        edit('old/.tmp');
        renameSync(`${root}/old/.tmp`, `${root}/${OLD}`);
      },
      [OLD],
    ],
  ])('%s', async (_, change, expected) => {
    const vault = await watched();
    change(vault);
    expect(await vault.server.found('bittern')).toEqual(expected);
  });

  test("moves, deletions and Obsidian's settings", async () => {
    const { root, server } = await watched();
    mkdirSync(`${root}/far`);
    renameSync(`${root}/old`, `${root}/far/away`);
    rmSync(`${root}/new/1.md`);
    expect(await server.status()).toMatchObject({ notes: 100, watching: true });
    expect(await server.found('weir')).toEqual(['far/away/2026-03-04.md']);
    writeFileSync(`${root}/.obsidian/app.json`, '{"userIgnoreFilters":["far/"]}');
    expect(await server.status()).toMatchObject({ notes: 99 });
  });

  test.each([
    ['search', { query: 'heron' }],
    ['grep', { pattern: 'weir' }],
    ['node_search', { scope: '.', query: 'heron' }],
    ['search_journal', { query: 'heron' }],
    ['get_note', { note: OLD }],
    ['get_section', { file: OLD, section: 'bittern' }],
    ['list_tasks', {}],
    ['list_files', { folder: 'old' }],
    ['check_links', {}],
    ['query', { query: 'TABLE bird FROM "old"' }],
  ])('an edit of a file in the answer of %s %j', async (tool, args) => {
    const { root, server, edit } = await watched();
    const ask = async (one) => (await one.outcome(tool, args)).replace(/"(parsed|reused|graph_reused)":\w+/g, '');
    const before = await ask(server);
    edit();
    const after = await ask(server);
    expect(after).not.toBe(before);
    expect(after).toBe(await ask(serve(root)));
  });
});

test.each([
  ['its late event', (watcher) => watcher.report('change', OLD)],
  ['an event that calls it a rename', (watcher) => watcher.report('rename', OLD)],
  ['an event under a short name', (watcher) => watcher.report('rename', 'old/2026-0~1.MD')],
  ['an event without a name', (watcher) => watcher.report('change', null)],
  ['a failure of the watcher', (watcher) => watcher.emit('error', new Error('lost'))],
  ['refresh_seconds', () => vi.setSystemTime(Date.now() + 60_000)],
])('an edit in place of an old note is found after %s', async (_, happen) => {
  const { server, watchers, edit } = await watched();
  edit();
  expect(await server.found('bittern')).toEqual([]);
  happen(watchers[0]);
  expect(await server.found('bittern')).toEqual([OLD]);
});

test('a note whose edit was found counts as recent from then on', async () => {
  const { root, server, watchers, edit } = await watched();
  edit();
  watchers[0].report('change', OLD);
  await server.status();
  writeFileSync(`${root}/${OLD}`, 'egret');
  expect(await server.found('egret')).toEqual([OLD]);
});

test('one watcher spares a call the old files, whatever happens where no walk goes', async () => {
  const { root, server, watchers } = await watched();
  expect(watchers.map(({ options }) => options.recursive)).toEqual([true]);
  for (const name of ['.git/index', '.obsidian/workspace.json']) watchers[0].report('rename', name);
  watchers[0].report('change', 'old');
  const [stats, listings] = [intercept('lstatSync'), intercept('readdirSync')];
  expect(await server.status()).toMatchObject({ watching: true, warnings: [expect.stringContaining('strict_fresh')] });
  expect(stats).not.toHaveBeenCalledWith(`${root}/${OLD}`, expect.anything());
  expect(listings).not.toHaveBeenCalled();
  await server.close();
  expect(watchers).toEqual([]);
});

test.each([
  ['while that is quick', {}, { limits: { statBudgetMs: 60_000 } }, 'reports changes late'],
  ['with strict_freshness', { strict_freshness: true }, LARGE_VAULT, 'strict_freshness'],
])('every file is checked %s', async (_, options, host, reason) => {
  const { server, watchers, edit } = await watched(options, host);
  edit();
  expect(await server.found('bittern')).toEqual([OLD]);
  expect(watchers).toEqual([]);
  expect(await server.status()).toMatchObject({ watching: false, warnings: [expect.stringContaining(reason)] });
});

test('every file is checked where no watcher can be had', async () => {
  pretendPlatform('darwin');
  intercept('watch', () => {
    throw systemError('ENOSYS');
  });
  const server = serve(tempFolder({ 'a.md': '' }), {}, LARGE_VAULT);
  await server.status();
  expect(await server.status()).toMatchObject({ watching: false, warnings: [expect.stringContaining('ENOSYS')] });
});

test('a variable turns strict_freshness on', () => {
  const env = { HOME: '/no such home', NODE_SEARCH_STRICT_FRESHNESS: '1' };
  expect(loadSettings({ env }).settings.strictFreshness).toBe(true);
});
