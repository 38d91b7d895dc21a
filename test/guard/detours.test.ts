// Ways to an excluded or secret place that go by another name than its own.

import { symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { failure, serve } from '../support/server.js';
import { tempFolder } from '../support/temp-folder.js';

test.each(['server.ppk', '_netrc', 'id_dsa', 'id_ed448', 'id_xmss'])('%s is a secret file', async (name) => {
  const server = serve(tempFolder({ [name]: 'heron', 'open.md': 'heron' }));
  await expect(server.read(name)).rejects.toMatchObject(failure('denied', /credentials/));
  expect(await server.found('heron')).toEqual(['open.md']);
});

test('a root that is excluded is not walked', async () => {
  const root = tempFolder({ 'open.md': 'heron', '.private/diary.md': 'heron' });
  const server = serve([root, `${root}/.private`], { excluded_folders: ['.private'] });
  expect(await server.found('heron')).toEqual(['open.md']);
});

describe.skipIf(process.platform === 'win32')('symlinks', () => {
  test('excluding one excludes the folder that it leads to', async () => {
    const root = tempFolder({ 'open.md': 'heron', 'store/diary.md': 'heron' });
    symlinkSync(`${root}/store`, `${root}/Private`);
    const server = serve(root, { excluded_folders: ['Private'] });
    expect(await server.found('heron')).toEqual(['open.md']);
    await expect(server.read('store/diary.md')).rejects.toMatchObject(failure('not_found'));
  });

  test('one with a secret name is not followed, whatever its target is called', async () => {
    const root = tempFolder({ 'open.md': 'heron', '.store/production.txt': 'heron' });
    symlinkSync(`${root}/.store/production.txt`, `${root}/.env`);
    const server = serve(root);
    await expect(server.read('.env')).rejects.toMatchObject(failure('denied', /credentials/));
    expect(await server.found('heron')).toEqual(['open.md']);
  });

  test('outside the roots, none leads into a hidden folder', async () => {
    const outside = tempFolder({ 'open.md': 'heron', '.hidden/diary.md': 'heron' });
    symlinkSync(`${outside}/.hidden`, `${outside}/door`);
    const server = serve(tempFolder(), { allow_any_path: true });
    expect(await server.found('heron', { folder: outside })).toEqual([`${outside}/open.md`]);
  });

  test('a refusal does not tell whether a file exists behind one', async () => {
    const root = tempFolder();
    symlinkSync(tempFolder({ 'there.md': '' }), `${root}/door`);
    for (const file of ['door/there.md', 'door/absent.md']) {
      await expect(serve(root).read(file), file).rejects.toMatchObject(failure('outside_roots'));
    }
  });

  test.each([
    ['Shared', []],
    ['Private', ['a.md']],
    ['.aws', ['a.md']],
  ])("Obsidian's settings are read through one only where they may be: %s", async (folder, found) => {
    const root = tempFolder({ 'a.md': 'heron', [`${folder}/app.json`]: '{"userIgnoreFilters":["a.md"]}' });
    symlinkSync(`${root}/${folder}`, `${root}/.obsidian`);
    expect(await serve(root, { excluded_folders: ['Private'] }).found('heron')).toEqual(found);
  });
});
