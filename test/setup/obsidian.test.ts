import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { obsidianVaults } from '../../src/setup/obsidian.js';
import { tempFolder, writeFiles } from '../support/temp-folder.js';
import { Home } from './home.js';

const listOf = (...folders: string[]) =>
  JSON.stringify({ vaults: Object.fromEntries(folders.map((folder, ts) => [`id${ts}`, { path: folder, ts }])) });

function homeWithVaults() {
  const [older, newer] = [tempFolder(), tempFolder()];
  return { older, newer, home: new Home({}, { '.config/obsidian/obsidian.json': listOf(older, '/gone', newer) }) };
}

const isSetUp = (vault: string) => existsSync(path.join(vault, '.mcp.json'));

test.each([
  ['darwin', 'Library/Application Support'],
  ['win32', 'AppData/Roaming'],
  ['linux', '.var/app/md.obsidian.Obsidian/config'],
  ['linux', 'snap/obsidian/current/.config'],
] as const)("on %s, Obsidian's list is found in %s", (platform, folder) => {
  const vault = tempFolder();
  const home = tempFolder({ [`${folder}/obsidian/obsidian.json`]: listOf(vault, vault) });
  expect(obsidianVaults({ HOME: home }, platform)).toEqual([vault]);
});

test.each(['{', 'null', '{"vaults":{"a":null,"b":{"path":"."},"c":{}}}'])(
  'a list such as %s offers nothing',
  (text) => {
    expect(obsidianVaults({ HOME: tempFolder({ '.config/obsidian/obsidian.json': text }) }, 'linux')).toEqual([]);
  },
);

test('on a terminal, setup with no root asks which vault, and takes no wrong answer for a choice', () => {
  const { older, newer, home } = homeWithVaults();
  expect(home.runAtTerminal(['\r'], 'setup', 'claude').status).toBe(2);
  const { stdout } = home.runAtTerminal(['2\r', 'y\r'], 'setup', 'claude');
  expect(stdout).toContain(`1  ${newer}\r\n  2  ${older}\r\n  3  the current folder`);
  expect([older, newer, home.vault].map(isSetUp)).toEqual([true, false, false]);
  expect(home.runAtTerminal(['1\r'], 'setup', 'hermes', '--dry-run').stdout).toContain(`roots: ${newer}`);
});

test('where nobody can be asked it only names them, and in a vault it does not even that', () => {
  const { older, newer, home } = homeWithVaults();
  expect(home.setUp('claude')).toContain(`--root '${newer}'\n  --root '${older}'`);
  expect([newer, home.vault].map(isSetUp)).toEqual([false, true]);
  expect(home.setUp('claude')).not.toContain(newer);
  writeFiles(home.vault, { '.obsidian/app.json': '{}' });
  expect(home.setUp('gemini')).not.toContain(newer);
});
