// Drives on which the system cannot name a file's real path.

import fs, { symlinkSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { vaultAt } from '../../src/setup/folders.js';
import { truePath } from '../../src/support/true-path.js';
import { failure, intercept, serve, systemError } from '../support/server.js';
import { tempFolder } from '../support/temp-folder.js';

function onVirtualDrive() {
  const spy = vi.spyOn(fs.realpathSync, 'native').mockImplementation(() => {
    throw systemError('EISDIR');
  });
  onTestFinished(() => spy.mockRestore());
}

function vault() {
  const top = tempFolder({
    'vault/a.md': 'heron',
    'vault/Private/b.md': 'heron',
    'vault/c.md': 'egret',
    'outside/c.md': 'heron',
    'outside/deep/d.md': '',
  });
  const root = `${top}/vault`;
  symlinkSync('../outside/deep', `${root}/out`);
  symlinkSync('out/../c.md', `${root}/up.md`);
  symlinkSync(`${root}/Private`, `${root}/door`);
  symlinkSync('loop', `${root}/loop`);
  return root;
}

test('every path has the same true name as elsewhere', () => {
  const root = vault();
  const ways = ['', 'a.md', 'out', 'out/d.md', 'up.md', 'out/../c.md', 'door/./b.md'].map((way) => `${root}/${way}`);
  const expected = ways.map(truePath);
  onVirtualDrive();
  expect(ways.map(truePath)).toEqual(expected);
  for (const way of ['loop', 'absent']) expect(() => truePath(`${root}/${way}`)).toThrow();
  expect(vaultAt(root, {})).toBe(root);
});

test('the vault is served, and symlinks lead neither out of it nor into an excluded folder', async () => {
  const root = vault();
  onVirtualDrive();
  const server = serve(root, { excluded_folders: ['Private'] });
  expect(await server.found('heron')).toEqual(['a.md']);
  await expect(server.read('out/d.md')).rejects.toMatchObject(failure('outside_roots'));
  await expect(server.read('up.md')).rejects.toMatchObject(failure('outside_roots'));
  await expect(server.read('door/b.md')).rejects.toMatchObject(failure('not_found'));
});

test("an excluded folder's short name does not open it", async () => {
  const root = vault();
  onVirtualDrive();
  for (const name of ['existsSync', 'lstatSync', 'statSync', 'openSync', 'readdirSync']) {
    intercept(name, (real, place, ...rest) => real(String(place).replace('PRIVAT~1', 'Private'), ...rest));
  }
  const server = serve(root, { excluded_folders: ['Private'] });
  await expect(server.read('PRIVAT~1/b.md')).rejects.toMatchObject(failure('not_found'));
});
