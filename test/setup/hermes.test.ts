import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { ENABLED_PLUGINS, withoutOurName } from '../../src/setup/hermes/hermes-settings.js';
import { packageFile } from '../../src/support/package-files.js';
import { tempFolder, writeFiles } from '../support/temp-folder.js';
import { fault, Home, snapshot } from './home.js';

const PLUGIN = '.hermes/plugins/node-search';
const INSTALL = `${PLUGIN}/install.json`;
const CONFIG = '.hermes/node-search/config.yaml';
const HERMES = path.join('.hermes', 'config.yaml');
const MANIFEST = readFileSync(packageFile('plugin.yaml'), 'utf8');

const inHome = (home: Home, name: string) => home.text(path.join(home.folder, name));

test('it installs in a profile, says how to enable it, changes nothing the second time, and can be removed', () => {
  const home = new Home({}, { '.hermes/profiles/work/config.yaml': '' });
  const before = snapshot(home.folder);
  const output = home.setUp('hermes', '--profile', 'work', '--root', '.');
  expect(output).toContain('hermes plugins enable node-search --profile work');
  expect(output).toContain('NODE_SEARCH_TOOLS=node_search');
  expect(load(inHome(home, '.hermes/profiles/work/node-search/config.yaml'))).toEqual({ roots: [home.vault] });
  expect(inHome(home, '.hermes/profiles/work/plugins/node-search/plugin.yaml')).toBe(MANIFEST);
  expect(home.setUp('hermes', '--profile', 'work')).toContain('Nothing to change.');
  writeFiles(home.folder, { '.hermes/profiles/work/plugins/node-search/__pycache__/a.pyc': '' });
  home.setUp('hermes', '--profile', 'work', '--remove');
  expect(snapshot(home.folder)).toEqual(before);
});

test.each([
  ['other roots', '# Mine\r\nroots: [~/old] # before\r\noutput:\r\n    link_detail: full\r\n'],
  ['no roots', '\uFEFF# Mine\nexcluded_folders:\n- Private\n\nlanguage: "pt"\n'],
  ['comments alone', '# Nothing yet\n'],
  ['a list of roots', 'roots:\n- ~/a\n\n# Work\n- ~/b\n\n# Speech\nlanguage: pt'],
  ['no last line end', 'language: pt'],
])("--root keeps the rest of a profile's file with %s, and --remove puts it back", (_name, own) => {
  const home = new Home({}, { [CONFIG]: own });
  home.setUp('hermes', '--root', home.folder);
  home.setUp('hermes', '--root', home.vault);
  expect(load(inHome(home, CONFIG))).toEqual({ ...(load(own) as object), roots: [home.vault] });
  home.setUp('hermes', '--remove');
  expect(inHome(home, CONFIG)).toBe(own);
});

test('an upgrade moves edited defaults, takes the new ones, and drops old files', () => {
  const home = new Home({}, { [CONFIG]: 'language: en\noutput:\n' });
  home.setUp('hermes');
  const edited = MANIFEST.replace('link_detail: counts', 'link_detail: full').replace('language: en', 'language: pt');
  writeFiles(path.join(home.folder, PLUGIN), { 'plugin.yaml': edited, 'dist/chunks/old.js': '', 'mine.txt': 'kept' });

  const release = tempFolder();
  const newManifest = MANIFEST.replace('refresh_seconds: 60', 'refresh_seconds: 30');
  home.runFrom(release);
  writeFiles(release, { 'plugin.yaml': newManifest });
  expect(home.setUp('hermes')).toContain('config.yaml overrules them: language');
  expect(load(inHome(home, CONFIG))).toEqual({ language: 'en', output: { link_detail: 'full' } });
  expect(inHome(home, `${PLUGIN}/plugin.yaml`)).toBe(newManifest);
  expect(existsSync(path.join(home.folder, PLUGIN, 'dist/chunks/old.js'))).toBe(false);
  expect(inHome(home, `${PLUGIN}/mine.txt`)).toBe('kept');
});

test('a plugin that setup did not install is moved aside with its edits carried over, and comes back', () => {
  const manifest =
    'name: node-search\ndefaults:\n  theirs: 1\n  output:\n    output_mode: full\n    link_detail: counts\n';
  const home = new Home({}, { [`${PLUGIN}/plugin.yaml`]: manifest, [`${PLUGIN}/indexer.py`]: 'pass' });
  const before = snapshot(path.join(home.folder, PLUGIN));
  expect(home.setUp('hermes', '--remove')).toContain('was not installed by setup');
  expect(home.setUp('hermes')).toContain('they are not settings: theirs');
  expect(load(inHome(home, CONFIG))).toEqual({ output: { output_mode: 'full' } });
  expect(existsSync(path.join(home.folder, PLUGIN, 'indexer.py'))).toBe(false);
  home.setUp('hermes', '--remove');
  expect(snapshot(path.join(home.folder, PLUGIN))).toEqual(before);
});

test("run from a clone in the plugin's place, it only stores the root", () => {
  const home = new Home();
  home.runFrom(path.join(home.folder, PLUGIN));
  const before = snapshot(path.join(home.folder, PLUGIN));
  home.setUp('hermes', '--root', '.');
  expect(snapshot(path.join(home.folder, PLUGIN))).toEqual(before);
  expect(load(inHome(home, CONFIG))).toEqual({ roots: [home.vault] });
});

test.each([
  ['node-search', 'run hermes --profile work node-search remove'],
  ['other', 'run hermes --profile work plugins remove node-search, then'],
])('--remove leaves a clone, and names a command that Hermes has (enabled: %s)', (enabled, repair) => {
  const profile = '.hermes/profiles/work';
  const home = new Home({}, { [`${profile}/config.yaml`]: `plugins: {enabled: [${enabled}]}` });
  home.runFrom(path.join(home.folder, profile, 'plugins/node-search'));
  expect(home.setUp('hermes', '--profile', 'work', '--remove')).toContain(repair);
});

test.each([
  [{}, ['--profile', '../up'], "is not a profile's name"],
  [{}, ['--profile', 'New'], 'hermes profile create new'],
  [{}, ['--root', 'nowhere'], 'is not a folder'],
  [{ [CONFIG]: 'language: en\nroots: [a' }, ['--root', '.'], 'bad YAML on line'],
  [{ [CONFIG]: '{language: en}' }, ['--root', '.'], 'there yourself'],
  [{ '.hermes/plugins': 'a file' }, ['--root', '.'], '.hermes/plugins'],
])('refusal %# changes nothing', (files, flags, message) => {
  const home = new Home({}, files);
  const before = snapshot(home.folder);
  const { status, stderr } = home.run('setup', 'hermes', '--yes', ...flags);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(snapshot(home.folder)).toEqual(before);
});

test("it says when the profile's .env overrules --root", () => {
  const home = new Home({}, { '.hermes/.env': 'NODE_SEARCH_ALLOWED_ROOTS=~/other\n' });
  expect(home.setUp('hermes', '--root', '.', '--dry-run')).toMatch(/no effect while .* NODE_SEARCH_ALLOWED_ROOTS/);
});

test('it follows the active profile, unless a flag in any case or HERMES_HOME names another', () => {
  const profiles = { '.hermes/profiles/notes/.env': '', '.hermes/profiles/work/.env': '' };
  const home = new Home({}, { ...profiles, '.hermes/active_profile': 'notes\n' });
  const planned = (...flags: string[]) =>
    /create {2}.*?\.hermes(.*)\/plugins/.exec(home.run('setup', 'hermes', '--dry-run', ...flags).stdout)?.[1];
  expect([planned(), planned('--profile', 'Work')]).toEqual(['/profiles/notes', '/profiles/work']);
  expect(home.setUp('hermes', '--profile', 'default')).toContain('enable node-search --profile default');
  expect(home.setUp('hermes', '--remove')).toContain('notes has no such plugin');
  home.env.HERMES_HOME = path.join(home.folder, '.hermes/profiles/work');
  expect(planned()).toBe('/profiles/work');
});

test("its skill has Hermes' names for the tools that are on, and a description that fits Hermes' list", () => {
  const home = new Home({}, { '.hermes/.env': 'NODE_SEARCH_TOOLS=node_search,search\n' });
  home.setUp('hermes');
  const skill = inHome(home, '.hermes/skills/node-search/SKILL.md');
  expect([...new Set(skill.match(/`(vault_\w+|node_search)`/g))]).toEqual(['`vault_search`', '`node_search`']);
  expect(load(skill.split('---')[1]).description.slice(0, 57)).toMatch(/^Search .* notes .* Obsidian\. Use first/);
  expect(skill).toContain('`tool_call`');
});

test.each([
  ['a new plugin', {}, { discord: ['other', 'node-search'] }],
  ['an install in one step', { [`${PLUGIN}/hermes_plugin/__init__.py`]: '' }, { discord: ['other', 'node-search'] }],
  [
    'a clone',
    { [`${PLUGIN}/hermes_plugin/__init__.py`]: '', [`${PLUGIN}/src/index.ts`]: '' },
    { discord: ['other', 'node-search'], cli: ['node-search'] },
  ],
  [
    'an upgrade from file',
    { [INSTALL]: '{"version":1,"defaults":{},"toolset":"file"}' },
    { discord: ['other', 'node-search'], cli: ['node-search'] },
  ],
])('%s stays off where the owner has turned file off', (_name, files, known) => {
  const saved =
    '# Mine\r\nplatform_toolsets: {cli: [web], discord: [web], slack: [hermes-slack], sms: [node-search]}\r\n';
  const home = new Home({}, { ...files, [HERMES]: `${saved}known_plugin_toolsets:\r\n  discord: [other]\r\n` });
  expect(home.setUp('hermes')).toContain('hermes node-search open PLATFORM');
  expect(inHome(home, HERMES).startsWith(saved)).toBe(true);
  expect(load(inHome(home, HERMES)).known_plugin_toolsets).toEqual(known);
  expect(home.setUp('hermes')).toContain('Nothing to change.');
});

test.each([
  ['NODE_SEARCH_TOOLSET=notes', 'file', { discord: ['notes'] }],
  ['NODE_SEARCH_TOOLSET=node-search', 'file', { discord: ['node-search'] }],
  ['NODE_SEARCH_TOOLSET=web', 'file', { cli: ['node-search'], discord: ['node-search'] }],
  ['NODE_SEARCH_TOOLSET=file', null, { cli: ['node-search'], discord: ['node-search'] }],
  ['NODE_SEARCH_OPEN_PLATFORMS=tui', 'file', { discord: ['node-search'] }],
])('with %s and a record of %s, it turns off only what the plugin refuses', (variable, toolset, known) => {
  const record = toolset && { [INSTALL]: JSON.stringify({ version: 1, defaults: {}, toolset }) };
  const saved = 'platform_toolsets: {cli: [web], discord: [web]}\n';
  const home = new Home({}, { ...record, '.hermes/.env': variable, [HERMES]: saved });
  home.setUp('hermes');
  expect(load(inHome(home, HERMES)).known_plugin_toolsets).toEqual(known);
});

test('doctor names a platform that the owner closed, whatever the variable says, and --remove forgets it', () => {
  const record = '.hermes/node-search/closed-platforms';
  const home = new Home({}, { [record]: 'cron\nsms\n', '.hermes/.env': 'NODE_SEARCH_OPEN_PLATFORMS=sms,webhook' });
  home.setUp('hermes', '--root', '.');
  expect(home.run('doctor').stdout).toMatch(/opened the notes to webhook \(.*closed the notes to cron, sms \(/s);
  home.setUp('hermes', '--remove');
  expect(existsSync(path.join(home.folder, record))).toBe(false);
});

test.each([
  ['a first setup', {}, '', ['discord', 'sms']],
  ['an upgrade of 1.1.0', { [INSTALL]: '{"version":1,"defaults":{},"toolset":"node-search"}' }, '', ['discord']],
  ['a first setup with file off everywhere', {}, 'agent: {disabled_toolsets: [file]}', ['*']],
])('%s records where file is off, and a later one closes no more', (_name, files, more, closed) => {
  const saved = (slack: string) =>
    `platform_toolsets: {discord: [web], sms: [node-search], slack: [${slack}]}\n${more}`;
  const home = new Home({}, { ...files, [HERMES]: saved('file') });
  home.setUp('hermes');
  writeFiles(home.folder, { [HERMES]: saved('web') });
  home.setUp('hermes');
  expect(JSON.parse(inHome(home, INSTALL)).closedPlatforms).toEqual(closed);
  expect(Object.keys(load(inHome(home, HERMES)).known_plugin_toolsets)).toEqual(
    more ? ['discord', 'slack'] : ['discord'],
  );
});

test('a platform that the owner opened is not turned off, doctor names it, and --remove forgets it', () => {
  const saved = 'platform_toolsets: {discord: [web], slack: [web]}\n';
  const record = '.hermes/node-search/open-platforms';
  const files = { [record]: '\uFEFFDiscord\r\n', '.hermes/.env': 'NODE_SEARCH_OPEN_PLATFORMS=slack, webhook' };
  const home = new Home({}, { ...files, [HERMES]: saved });
  home.setUp('hermes', '--root', '.');
  expect(inHome(home, HERMES)).toBe(saved);
  expect(home.run('doctor').stdout).toContain('opened the notes to discord, slack, webhook');
  home.setUp('hermes', '--remove');
  expect(existsSync(path.join(home.folder, record))).toBe(false);
});

test.each([false, true])("--remove takes our name out of Hermes' lists (Hermes deleted the plugin: %s)", (isGone) => {
  const settings = (ours: string) =>
    `# Mine\nplugins:\n  enabled:\n${ours}  - other\nplatform_toolsets:\n  cli:\n${ours}  - file\nknown_plugin_toolsets:\n  cli:\n${ours}  - other\n`;
  const home = new Home({}, { [HERMES]: settings('') });
  const before = snapshot(home.folder);
  home.setUp('hermes', '--root', '.');
  writeFiles(home.folder, { [HERMES]: settings('  - node-search\n') });
  if (isGone) {
    rmSync(path.join(home.folder, PLUGIN), { recursive: true });
    expect(home.examine().faults).toEqual([fault('warning', 'does not have the plugin', '--remove')]);
  }
  home.setUp('hermes', '--remove');
  expect(snapshot(home.folder)).toEqual(before);
});

test("doctor reports one of Hermes' own toolsets, a webhook with file tools, and what a copy of a profile inherits", () => {
  const settings = 'plugins: {enabled: [node-search]}\nplatform_toolsets: {webhook: [file]}';
  const home = new Home(
    { 'Private/a.md': '' },
    { [HERMES]: settings, '.hermes/.env': 'NODE_SEARCH_TOOLSET=file', [CONFIG]: 'excluded_folders: [Private]' },
  );
  home.setUp('hermes', '--root', '.');
  expect(home.examine().faults).toEqual([
    fault('problem', "Hermes' own toolset file", '.env'),
    fault('warning', 'Webhooks', 'tools disable file --platform webhook'),
  ]);
  cpSync(path.join(home.folder, '.hermes/skills'), path.join(home.folder, '.hermes/profiles/twin/skills'), {
    recursive: true,
  });
  home.setUp('hermes', '--profile', 'twin', '--root', '.');
  expect(home.run('doctor').stdout).toContain('that this is a copy of: Private');
});

test.each([
  ['plugins:\r\n  enabled:\r\n    - node-search\r\nb: 1', 'plugins:\r\n  enabled: []\r\nb: 1'],
  ['plugins: {enabled: [a, "node-search"]}', 'plugins: {enabled: [a]}'],
  ['plugins: {enabled: [node-search-x, node-search]}', 'plugins: {enabled: [node-search-x]}'],
  ['toolsets: [node-search]\nplugins: {enabled: [node-search, a]}', 'toolsets: [node-search]\nplugins: {enabled: [a]}'],
  ['plugins: {enabled: [a]}', 'plugins: {enabled: [a]}'],
  ['a: &name node-search\nplugins: {enabled: [*name]}', null],
])("of Hermes' settings %j, nothing but our name is taken out", (text, expected) => {
  expect(withoutOurName(text, ENABLED_PLUGINS)).toBe(expected);
});

test('with no root it takes OBSIDIAN_VAULT_PATH, but never in place of a root that there is', () => {
  const files = { '.hermes/.env': 'OBSIDIAN_VAULT_PATH="~/My Vault" # mine\n', 'My Vault/a.md': '' };
  const [without, withBrain] = [new Home({}, files), new Home({}, { ...files, '.hermes/brain/a.md': '' })];
  without.setUp('hermes');
  expect(load(inHome(without, CONFIG))).toEqual({ roots: [path.join(without.folder, 'My Vault')] });
  expect(withBrain.setUp('hermes')).not.toContain('My Vault');
});
