import { renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder, writeFiles } from '../support/temp-folder.js';
import { Home, snapshot } from './home.js';

function examine(home: Home, ...flags: string[]) {
  const { status, stdout } = home.run('doctor', '--json', ...flags);
  const findings = JSON.parse(stdout).sections.flatMap((section) => section.findings);
  return { status, faults: findings.filter((finding) => finding.status !== 'ok') };
}

const fault = (status: string, text: string, repair: string) => ({
  status,
  text: expect.stringContaining(text),
  repair: expect.stringContaining(repair),
});

test('with every host set up it finds no fault, says where each setting came from, and writes nothing', () => {
  const home = new Home(
    {},
    { 'node-search/config.yaml': 'refresh_seconds: 5', '.hermes/config.yaml': 'plugins: {enabled: [node-search]}' },
  );
  Object.assign(home.env, { XDG_CONFIG_HOME: home.folder, NODE_SEARCH_LANGUAGE: 'pt' });
  home.setUp('hermes', '--root', '.');
  home.setUp('claude');
  home.setUp('gemini');
  writeFiles(home.folder, { '.gemini/settings.json': `// Mine\n${home.setUp('print', 'cursor')}` });
  const before = [snapshot(home.folder), snapshot(home.vault)];
  const { status, stdout } = home.run('doctor');
  expect(stdout).toContain(`refresh_seconds: 5 (${home.folder}/node-search/config.yaml)`);
  expect(stdout).toContain('language: pt (NODE_SEARCH_LANGUAGE)');
  expect(stdout).toContain('Notes: 2');
  expect(stdout).not.toContain('Repair');
  expect(status).toBe(0);
  expect([snapshot(home.folder), snapshot(home.vault)]).toEqual(before);
});

test('a bad setting and a missing root are problems', () => {
  const home = new Home();
  expect(examine(home, '--root', `${home.vault}x`)).toEqual({
    status: 1,
    faults: [fault('problem', `Did you mean ${home.vault}?`, 'Create')],
  });
  home.env.NODE_SEARCH_LANGUAGE = 'xx';
  expect(examine(home)).toEqual({ status: 1, faults: [fault('problem', 'NODE_SEARCH_LANGUAGE', 'Mend')] });
});

test('an exclusion that matches nothing, an unwritable cache and a damaged file are warnings', () => {
  const home = new Home({ 'broken.docx': 'PK\u0003\u0004\u0000' }, { file: '' });
  Object.assign(home.env, {
    NODE_SEARCH_EXCLUDE: 'Privat',
    NODE_SEARCH_CACHE: path.join(home.folder, 'file/index.json'),
  });
  expect(examine(home)).toEqual({
    status: 0,
    faults: [
      fault('warning', 'excluded folder Privat', 'NODE_SEARCH_EXCLUDE'),
      fault('warning', 'cannot be written', 'NODE_SEARCH_CACHE'),
      fault('warning', 'broken.docx', 'save it again'),
    ],
  });
});

test('every document is tried, however many there are', () => {
  const home = new Home(Object.fromEntries(Array.from({ length: 25 }, (_, index) => [`${index}.pdf`, '%PDF-1.4'])));
  expect(examine(home).faults.at(-1)).toEqual(fault('warning', '5 more files', 'Mend those above'));
});

test('each Hermes profile is checked', () => {
  const home = new Home({}, { '.hermes/plugins/node-search/asconfig.json': '{}' });
  home.setUp('hermes', '--profile', 'work');
  expect(examine(home).faults).toEqual([
    fault('problem', 'is not a built', 'npm ci'),
    fault('problem', 'not enabled', 'hermes plugins enable node-search --profile work'),
    fault('problem', 'work/brain is not a folder', 'setup hermes --profile work --root DIR'),
  ]);
});

test("after the package and the vault have moved, doctor's repair mends the set-up for Claude Code", () => {
  const home = new Home();
  const { cli } = home;
  const [release, moved] = [path.join(home.folder, 'release'), path.join(tempFolder(), 'moved')];
  home.runFrom(release);
  home.setUp('claude', '--guided');
  expect(examine(home).faults).toEqual([fault('problem', 'is not finished', '/node-search-setup')]);

  rmSync(release, { recursive: true });
  renameSync(home.vault, moved);
  Object.assign(home, { cli, vault: moved });
  const texts = ['The server entry runs', 'The server entry names another', 'The hook runs', 'The hook names another'];
  expect(examine(home).faults).toEqual(texts.map((text) => fault('problem', text, `setup claude --root '${moved}'`)));
  home.setUp('claude', '--root', moved);
  expect(examine(home)).toEqual({ status: 0, faults: [] });
});
