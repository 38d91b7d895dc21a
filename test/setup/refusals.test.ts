// What `setup` finds and will not write over. Each refusal names its cause, and leaves every file as it was.

import {
  chmodSync,
  constants,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { expect, test } from 'vitest';
import { applyChanges } from '../../src/setup/plan/apply.js';
import { changeTo } from '../../src/setup/plan/changes.js';
import { intercept, systemError } from '../support/server.js';
import { tempFolder } from '../support/temp-folder.js';
import { Home, snapshot } from './home.js';

const unixTest = test.skipIf(process.platform === 'win32');
const PLUGIN = '.hermes/plugins/node-search';

function expectRefusal(home, args, cause) {
  const state = () => [snapshot(home.folder), snapshot(home.vault)];
  const before = state();
  const { status, stderr } = home.run('setup', ...args, '--yes');
  expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
  expect(state()).toEqual(before);
}

unixTest('a settings file that is a symlink to nothing', () => {
  const home = new Home();
  symlinkSync(`${home.folder}/gone.json`, `${home.vault}/.mcp.json`);
  expectRefusal(home, ['claude'], 'a link to a file that is gone');
});

test('a second marked block', () => {
  const block = '<!-- node-search:begin -->\nMine\n<!-- node-search:end -->\n';
  expectRefusal(new Home({ 'GEMINI.md': block + block }), ['gemini'], 'Mend or delete the markers');
});

test('a vault whose path Claude Code would expand', () => {
  const home = new Home();
  const vault = `${home.folder}/\${NOTES}`;
  mkdirSync(vault);
  expectRefusal(home, ['claude', '--root', vault], 'would read a variable');
});

test("a later release's record of a Claude Code set-up", () => {
  const home = new Home();
  home.setUp('claude');
  const names = readdirSync(home.vault, { recursive: true }).filter((name) => name.endsWith('.json'));
  const record = names.find((name) => home.json(name).version === 1);
  writeFileSync(`${home.vault}/${record}`, JSON.stringify({ ...home.json(record), version: 99 }));
  expectRefusal(home, ['claude'], 'version 99');
});

test("a later release's record of a Hermes set-up", () => {
  const home = new Home({}, { [`${PLUGIN}/install.json`]: '{"version":99,"defaults":{}}' });
  expectRefusal(home, ['hermes'], 'Upgrade node-search');
});

test('a foreign Hermes plugin, when an earlier one has been moved aside already', () => {
  const files = { [`${PLUGIN}/new.py`]: '', '.hermes/node-search/earlier-plugin/old.py': '' };
  expectRefusal(new Home({}, files), ['hermes'], 'holds an earlier one');
});

unixTest('a read-only file in a folder that may be written', () => {
  const file = `${tempFolder({ 'settings.json': 'mine' })}/settings.json`;
  chmodSync(file, 0o444);
  // Root may write any file, so it is given the answer that the owner would get.
  if (process.getuid() === 0) {
    intercept('accessSync', (_, asked, mode) => {
      if (mode & constants.W_OK && !(statSync(asked).mode & constants.S_IWUSR)) throw systemError('EACCES');
    });
  }
  expect(() => applyChanges(changeTo(file, 'ours', 'a test'))).toThrow(/Nothing was changed/);
  expect(readFileSync(file, 'utf8')).toBe('mine');
});
