import { cpSync, existsSync, renameSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test, vi } from 'vitest';
import { packageFile } from '../../../src/support/package-files.js';
import { pdf } from '../../support/documents.js';
import { writeFiles } from '../../support/temp-folder.js';
import { BUILD, HERMES_SETTINGS, newOwner } from './hermes.js';

const PLUGIN = '.hermes/plugins/node-search';
const SETTINGS = '.hermes/node-search/config.yaml';
const OPENED = '.hermes/node-search/open-platforms';
const CLOSED = '.hermes/node-search/closed-platforms';
const HIT = 'Birds.md:3:The heron came back.';
const SEARCH = ['vault_search', { query: 'heron' }] as const;
const WEB_OFF = ['PUT', 'tools/toolsets/web', { enabled: false }] as const;
const FILE_TOOLS = ['read_file', 'write_file', 'patch', 'search_files'];
const DEFERRED = { tools: { tool_search: { enabled: 'on' } } };

const containing = (text: string) => expect.stringContaining(text);
const exclude = (owner, lines = 'excluded_folders: [Private]') =>
  writeFiles(owner.home, { [SETTINGS]: `${owner.text(SETTINGS)}${lines}\n` });

/** The build, as a clone of the sources has it after `npm ci`. */
function installAsClone({ home }) {
  const names = ['__init__.py', 'hermes_plugin', 'plugin.yaml', 'package.json', 'dist', 'src/index.ts'];
  for (const name of names.filter((one) => existsSync(path.join(BUILD, one)))) {
    cpSync(path.join(BUILD, name), path.join(home, PLUGIN, name), { recursive: true });
  }
}

async function installFromGit(owner) {
  const repository = path.join(owner.home, 'built');
  await owner.run(packageFile('node_modules/.bin/tsx'), [packageFile('scripts/hermes-repository.ts'), repository]);
  const command = ['plugins', 'install', pathToFileURL(repository).href, '--enable'];
  return owner.run('hermes', command, '~/notes\n');
}

const INSTALLS = {
  'an install in one step': installFromGit,
  setup: (owner) => owner.setUp(),
  async 'a clone'(owner) {
    installAsClone(owner);
    await owner.run('node', [`${PLUGIN}/dist/cli.js`, 'setup', 'hermes', '--root', 'notes', '--yes']);
    await owner.hermes('plugins', 'enable', 'node-search');
  },
};

/** The ways to save the terminal's tools. Each turns `web` off, and says nothing of ours. */
const SAVES = {
  'hermes tools': (owner) => owner.hermes('tools', 'disable', 'web'),
  'a chat': (owner) => owner.typed('/tools disable web', 'Disabled: web'),
  'the dashboard': (owner) => owner.dashboard([WEB_OFF]),
};

/** A plugin with one tool, which shows what Hermes does with any plugin. */
const CONTROL = `from pathlib import Path

Path("~/loaded").expanduser().touch()

def register(ctx):
    schema = {"name": "ping", "description": "Answers.", "parameters": {"type": "object", "properties": {}}}
    ctx.register_tool(name="ping", toolset="control", schema=schema, handler=lambda args, **context: "pong")
`;

/** A plugin that adds a platform. */
const PAGER = `def register(ctx):
    ctx.register_platform(name="pager", label="Pager", adapter_factory=lambda config: None, check_fn=lambda: False)
`;

describe('who gets the notes', () => {
  test("a webhook gets neither notes nor Hermes' file tools from a clone, until the owner opens it", async () => {
    const settings = { plugins: { enabled: ['node-search'] } };
    const owner = await newOwner(settings, { '.hermes/.env': 'NODE_SEARCH_ROOT=~/notes\nNODE_SEARCH_TOOLSET=file\n' });
    installAsClone(owner);
    // This lists our toolset for webhooks, though the owner said nothing of it.
    await owner.hermes('tools', 'disable', 'vision', '--platform', 'webhook');
    const closed = await owner.gateway();
    const { tools, results } = await closed.turn([SEARCH]);
    expect.soft(tools.filter((name) => FILE_TOOLS.includes(name))).toEqual([]);
    expect.soft(results).toEqual([containing('closed to webhook')]);
    expect.soft(await closed.command('/journal heron')).toContain('closed to webhook');
    expect.soft(await owner.nodeSearch('doctor')).toContain("names Hermes' own toolset file");
    await closed.stop();

    writeFiles(owner.home, { '.hermes/.env': 'NODE_SEARCH_ROOT=~/notes\nNODE_SEARCH_OPEN_PLATFORMS=webhook\n' });
    const open = await owner.gateway();
    expect((await open.turn([SEARCH])).results).toEqual([containing(HIT)]);
    expect(await open.command('/journal weir')).toMatch(/^2026-03-04, Journal\/2026-03-04.md:1-1\n> Saw a heron/);
    await owner.hermes('tools', 'disable', 'node-search', '--platform', 'webhook');
    expect(await open.command('/journal weir')).toContain('node-search is off for webhook');
    await owner.hermes('node-search', 'open', 'webhook');
    expect(await open.command('/journal weir')).toContain('Saw a heron');
  });

  test('an upgrade from the toolset file turns nothing on where the owner had turned that off', async () => {
    const owner = await newOwner();
    await owner.hermes('tools', 'disable', 'file', '--platform', 'discord');
    await owner.hermes('tools', 'disable', 'file');
    writeFiles(owner.home, { [`${PLUGIN}/install.json`]: '{"version":1,"defaults":{},"toolset":"file"}' });
    await owner.setUp();
    await owner.hermes('tools', 'disable', 'web', '--platform', 'discord');
    const listed = await owner.hermes('tools', 'list', '--platform', 'discord');
    expect.soft(listed).toMatch(/disabled +file/);
    expect.soft(listed).toMatch(/disabled +node-search/);
    expect((await owner.chat([])).tools.filter((name) => /vault_|read_file/.test(name))).toEqual([]);
    await owner.hermes('node-search', 'open', 'cli');
    await owner.setUp();
    const { tools, results } = await owner.chat([SEARCH]);
    expect([results, tools.includes('read_file')]).toEqual([[containing(HIT)], false]);
    await owner.hermes('plugins', 'remove', 'node-search');
    expect(await owner.hermes('config', 'migrate')).not.toContain('node-search');
  });

  test.each(Object.keys(SAVES))('so does a clone that is pulled, also after a save from %s', async (way) => {
    const owner = await newOwner({}, { '.hermes/.env': 'NODE_SEARCH_ROOT=~/notes\n' });
    await owner.hermes('tools', 'disable', 'file');
    installAsClone(owner);
    await owner.hermes('plugins', 'enable', 'node-search');
    await SAVES[way](owner);
    expect((await owner.chat([SEARCH])).results).toEqual([containing('where the file toolset is off')]);
    await owner.hermes('plugins', 'remove', 'node-search');
    expect((await owner.chat([])).printed).not.toContain('node-search');
  });

  test('after setup, the notes stay where file is turned off later, but not in a copy of the profile', async () => {
    const owner = await newOwner();
    await owner.setUp();
    await owner.hermes('tools', 'disable', 'file', '--platform', 'cron');
    await owner.setUp();
    expect.soft((await owner.scheduled([SEARCH], false)).results).toEqual([containing(HIT)]);
    await owner.hermes('profile', 'create', 'twin', '--clone', '--no-alias');
    await owner.nodeSearch('setup', 'hermes', '--profile', 'twin', '--root', 'notes', '--yes');
    expect(await owner.hermes('--profile', 'twin', 'tools', 'list', '--platform', 'cron')).toMatch(
      /disabled +node-search/,
    );
  });

  test('open and close say so when they could not', async () => {
    const owner = await newOwner({ agent: { disabled_toolsets: ['node-search'] } });
    await installFromGit(owner);
    const said = (...words: string[]) => owner.hermes('node-search', ...words);
    expect.soft(await said('open', 'discord')).toContain('still off for discord');
    expect.soft(await said('open', 'discord,slack')).toContain('not the name of one platform');
    for (const action of ['open', 'close']) {
      expect.soft(await said(action, 'discrod')).toContain('no platform discrod. Did you mean discord?');
    }
    expect.soft(await said('open', 'zzz')).toMatch(/no platform zzz\. It has .*cli, cron, .*irc/);
    expect(owner.text(OPENED) + owner.text(CLOSED)).toBe('discord\n');
  });

  test("open and close take any name of the terminal, and a plugin's platform", async () => {
    const owner = await newOwner(
      { platform_toolsets: { cli: ['web'] }, plugins: { enabled: ['node-search', 'pager'] } },
      {
        '.hermes/.env': 'NODE_SEARCH_ROOT=~/notes\n',
        '.hermes/plugins/pager/plugin.yaml': 'name: pager',
        '.hermes/plugins/pager/__init__.py': PAGER,
        [OPENED]: 'gone\n',
      },
    );
    installAsClone(owner);
    const said = (...words: string[]) => owner.hermes('node-search', ...words);
    expect.soft(await said('open', 'TUI')).toContain('The notes are open to cli.');
    expect.soft((await owner.chat([SEARCH])).results).toEqual([containing(HIT)]);
    expect.soft(await said('close', 'desktop')).toContain('The notes are closed to cli.');
    const named = await owner.chat([SEARCH], '--toolsets', 'node-search');
    expect.soft(named.results).toEqual([containing('closed to cli')]);
    expect.soft(await said('open', 'msgraph_webhook')).toContain('The notes are open to msgraph_webhook.');
    expect.soft(await said('close', 'pager')).toContain('The notes are closed to pager.');
    expect.soft(await said('open', 'pager')).toBe('The notes are open to pager.\n');
    await said('close', 'gone');
    expect(owner.text(OPENED)).toBe('msgraph_webhook\npager\n');
  });

  test('close binds a scheduled job that names the toolset, and outlasts the switch in the dashboard', async () => {
    const owner = await newOwner();
    await owner.setUp();
    const fields = { enabled_toolsets: ['node-search'], origin: { platform: 'discord', chat_id: '1' } };
    const job = async () => (await owner.scheduled([SEARCH], false, fields)).results;
    await owner.hermes('node-search', 'close', 'cron');
    expect.soft(await job()).toEqual([containing('closed to cron')]);
    await owner.dashboard(['disable', 'enable'].map((to) => ['POST', `dashboard/agent-plugins/node-search/${to}`]));
    expect.soft((await owner.scheduled([SEARCH], false)).results.join()).not.toContain(HIT);
    await owner.hermes('node-search', 'open', 'cron');
    expect(await job()).toEqual([containing(HIT)]);
  });

  test("an upgrade leaves the terminal a toolset of the owner's naming", async () => {
    const record = { [`${PLUGIN}/install.json`]: '{"version":1,"defaults":{},"toolset":"file"}' };
    const files = { ...record, '.hermes/.env': 'NODE_SEARCH_TOOLSET=notes\n' };
    const owner = await newOwner({ platform_toolsets: { cli: ['web'] } }, files);
    await owner.setUp();
    expect((await owner.chat([SEARCH])).results).toEqual([containing(HIT)]);
  });

  test('a scheduled job gets no notes where the owner had turned file off for cron, nor does its subagent', async () => {
    const owner = await newOwner(DEFERRED);
    await owner.hermes('tools', 'disable', 'file', '--platform', 'cron');
    await installFromGit(owner);
    const call = ['tool_call', { name: SEARCH[0], arguments: SEARCH[1] }] as const;
    const job = async (isDelegated = false) => (await owner.scheduled([call], isDelegated)).results;
    await owner.hermes('tools', 'disable', 'web', '--platform', 'cron');
    const [refusal] = await job();
    expect.soft(refusal).toContain('closed to cron');
    expect.soft(await job(true)).toEqual([containing('closed to cron')]);
    await owner.hermes(.../run: hermes ([^"]*)/.exec(refusal)[1].split(' '));
    expect.soft(await job()).toEqual([containing(HIT)]);
    await owner.hermes('node-search', 'close', 'cron');
    expect.soft(await owner.hermes('tools', 'list', '--platform', 'cron')).toMatch(/disabled +node-search/);
    await owner.hermes('tools', 'enable', 'node-search', '--platform', 'cron');
    expect(await job()).toEqual([containing('closed to cron')]);
  });

  test("a webhook's subagent is refused and served as the webhook is", async () => {
    const owner = await newOwner();
    await installFromGit(owner);
    await owner.hermes('tools', 'enable', 'delegation', '--platform', 'webhook');
    const delegated = async () => {
      const gateway = await owner.gateway();
      const results = await gateway.subagent([SEARCH]);
      await gateway.stop();
      return results;
    };
    expect.soft(await delegated()).toEqual([containing('closed to webhook')]);
    await owner.hermes('node-search', 'open', 'webhook');
    expect(await delegated()).toEqual([containing(HIT)]);
  });

  test('the gateway goes on serving while /journal waits for its worker', async () => {
    const node = `#!/bin/sh\ntouch ~/started\nuntil [ -e ~/go ]; do sleep 0.1; done\nexec node "$@"\n`;
    const variables = 'NODE_SEARCH_OPEN_PLATFORMS=webhook\nNODE_SEARCH_NODE=~/slow-node\n';
    const owner = await newOwner({}, { 'slow-node': node, '.hermes/.env': variables });
    await owner.run('chmod', ['+x', 'slow-node']);
    await owner.setUp();
    const gateway = await owner.gateway();
    const reply = gateway.command('/journal');
    await vi.waitFor(() => expect(existsSync(path.join(owner.home, 'started'))).toBe(true), { timeout: 30_000 });
    const health = await gateway.health().catch(String);
    writeFiles(owner.home, { go: '' });
    expect([health.status, await reply]).toEqual([200, expect.stringMatching(/^3 notes/)]);
  });
});

describe('exclusions', () => {
  test("bind Hermes' read_file and search_files, by any path", async () => {
    const many = { 'notes/Many.md': 'heron\n'.repeat(6), 'notes/Pay.secret.md': 'A zebra.\n', 'other.txt': 'A gnu.\n' };
    const owner = await newOwner({}, many);
    symlinkSync(path.join(owner.notes, 'Private'), path.join(owner.home, 'link'));
    await owner.setUp();
    exclude(owner, 'excluded_folders: [Private]\nexcluded_patterns: ["*.secret.md"]');
    const reads = [
      'notes/Private/Diary.md',
      '~/notes/Journal/../Private/Diary.md',
      'link/Diary.md',
      'notes/Pay.secret.md',
    ];
    const { results } = await owner.chat([
      ['read_file', { path: 'other.txt' }],
      ['search_files', { pattern: 'zebra|weir', path: 'notes' }],
      ['search_files', { pattern: 'heron', path: 'notes', context: 1 }],
      ['search_files', { pattern: 'heron', path: 'notes', output_mode: 'count' }],
      ['search_files', { pattern: '*.md', path: 'notes', target: 'files' }],
      ['search_files', { pattern: 'zebra', path: 'notes', output_mode: 'files_only' }],
      ['read_file', { path: 'notes/Pay.secrt.md' }],
      ['terminal', { command: 'cd notes' }],
      ['search_files', { pattern: 'zebra' }],
      ['terminal', { command: 'cd ..' }],
      ['search_files', { pattern: 'a', path: 'notes/Private' }],
      ...reads.map((file) => ['read_file', { path: file }] as const),
      ['terminal', { command: 'cd notes/Private' }],
      ['read_file', { path: 'Diary.md' }],
    ]);
    expect(results.join('\n')).not.toMatch(/A zebra/);
    expect(results.slice(0, 10).join('\n')).not.toMatch(/Diary|Pay\.secret/);
    expect(results.slice(0, 5)).toEqual(
      ['A gnu', 'at the weir', 'came back', '"total_count": 8', 'Birds.md'].map(containing),
    );
    expect(results.filter((result) => result.includes('kept private'))).toHaveLength(reads.length + 2);
  });

  test('stay in a profile that is cloned, and in one that is exported', async () => {
    const owner = await newOwner();
    await owner.setUp();
    exclude(owner);
    await owner.hermes('profile', 'create', 'twin', '--clone', '--no-alias');
    expect.soft(await owner.nodeSearch('doctor')).toMatch(/twin names node-search .* does not have the plugin/);
    await owner.nodeSearch('setup', 'hermes', '--profile', 'twin', '--root', 'notes', '--yes');
    const served = async (profile: string) => (await owner.chat([SEARCH], '--profile', profile)).results[0];
    const withoutDiary = expect.stringMatching(/^(?!.*Diary).*came back/s);
    expect.soft(await served('twin')).toEqual(withoutDiary);

    // An export has no .env, and is opened where the original is not.
    writeFiles(owner.home, { '.hermes/profiles/twin/.env': 'NODE_SEARCH_EXCLUDE=Journal\n' });
    await served('twin');
    await owner.hermes('profile', 'export', 'twin', '-o', 'twin.tar.gz');
    for (const gone of ['.hermes/profiles/twin', SETTINGS]) rmSync(path.join(owner.home, gone), { recursive: true });
    await owner.hermes('profile', 'import', 'twin.tar.gz');
    expect(await served('twin')).toBe(HIT);
  });
});

describe('what the model gets', () => {
  test('tool_search gives vault_search, and the skill says how to call it', async () => {
    const owner = await newOwner(DEFERRED);
    await owner.setUp();
    const queries = ['search my notes', 'search notes', 'obsidian', 'pdf document'];
    const { results, prompt } = await owner.chat([
      ...queries.map((query) => ['tool_search', { query }] as const),
      ['skill_view', { name: 'node-search' }],
      ['tool_call', { name: 'vault_search', arguments: { query: 'heron' } }],
    ]);
    const firsts = results.slice(0, queries.length).map((result) => JSON.parse(result).matches[0]?.name);
    expect.soft(firsts).toEqual(queries.map(() => 'vault_search'));
    expect.soft(results.slice(queries.length)).toEqual([containing('tool_call'), containing(HIT)]);
    expect(prompt).toMatch(/node-search: Search and read the user's notes or Obsidian\. Use first/);
  });

  test('a good answer is no failure, a bad one is, and a long one is not made a file', async () => {
    const files = { 'notes/Errors.md': 'An egret.\n', 'notes/Log.md': 'The stork said "FAILED".\n' };
    const long = { 'notes/Long.md': 'A line of some words.\n'.repeat(4400) };
    const owner = await newOwner({}, { ...files, ...long });
    owner.configure(({ model }) => Object.assign(model, { context_length: 64_000 }));
    await owner.setUp();
    const { printed, results } = await owner.chat([
      ['vault_search', { query: 'egret' }],
      ['vault_search', { query: 'stork' }],
      ['vault_grep', { pattern: 'egret' }],
      ['vault_search', { query: 'egret stork' }],
      ['vault_get_note', { note: 'No such note' }],
      ['vault_get_section', { file: 'Long.md', line_start: 1, line_end: 4400, max_chars: 100_000 }],
    ]);
    expect.soft(printed.match(/vault_.*\ds \[.*/g)).toEqual([containing('No such note')]);
    expect.soft(results.join()).not.toMatch(/loop warning/i);
    expect.soft(results[1].trim()).toBe('Log.md:1:The stork said "FAILED".');
    expect(JSON.parse(results[5]).results[0].content.length).toBeGreaterThan(30_000);
  });
});

describe('installing and removing', () => {
  test('one command installs the built repository, asks for the folder, and tells the model', async () => {
    const owner = await newOwner(DEFERRED, { 'notes/Paper.pdf': pdf([['A quince.']]) });
    expect(await installFromGit(owner)).toMatch(/The folder of your notes.*hermes node-search remove/s);
    const { prompt, results } = await owner.chat([
      ['skill_view', { name: 'node-search:usage' }],
      ['tool_call', { name: 'vault_search', arguments: { query: 'heron' } }],
      ['tool_call', { name: 'vault_search', arguments: { query: 'quince' } }],
    ]);
    expect(prompt).toMatch(/vault_search.*tool_call.*node-search:usage/);
    expect(results).toEqual([containing('vault_get_section'), containing(HIT), containing('Paper.pdf')]);
    const { sections } = JSON.parse(await owner.nodeSearch('doctor', '--json'));
    const { findings } = sections.find(({ title }) => title.includes('Hermes'));
    expect(new Set(findings.map(({ status }) => status))).toEqual(new Set(['ok']));
  });

  test('hermes plugins remove runs no code of any plugin, and leaves a warning of its toolset', async () => {
    const files = {
      '.hermes/plugins/control/plugin.yaml': 'name: control',
      '.hermes/plugins/control/__init__.py': CONTROL,
    };
    const owner = await newOwner({ plugins: { enabled: ['control'] } }, files);
    await owner.hermes('tools', 'disable', 'web');
    rmSync(path.join(owner.home, 'loaded'));
    await owner.hermes('plugins', 'remove', 'control');
    expect(existsSync(path.join(owner.home, 'loaded'))).toBe(false);
    expect(await owner.hermes('tools', 'disable', 'control')).toContain("Unknown toolset 'control'");
    expect((await owner.chat([])).printed).toContain('Unknown toolsets: control');
  });

  test.each(Object.keys(INSTALLS))('after %s it leaves none of ours, whatever tools were saved', async (way) => {
    const owner = await newOwner();
    await INSTALLS[way](owner);
    await owner.hermes('tools', 'disable', 'node-search');
    expect(await owner.hermes('tools', 'list')).toMatch(/disabled +node-search/);
    await owner.hermes('tools', 'enable', 'node-search');
    for (const name of ['cli', 'discord', 'webhook']) await owner.hermes('tools', 'disable', 'web', '--platform', name);
    const { tools, results } = await owner.chat([SEARCH]);
    expect([results, tools.includes('read_file')]).toEqual([[containing(HIT)], true]);
    expect(await owner.hermes('tools', 'list')).toMatch(/disabled +web .*enabled +node-search/s);
    await owner.hermes('plugins', 'remove', 'node-search');
    expect.soft((await owner.chat([])).printed).not.toContain('node-search');
    expect(await owner.hermes('config', 'migrate')).not.toContain('node-search');
  });

  test('the next process takes out what a killed dashboard had saved, and changes nothing else', async () => {
    const owner = await newOwner();
    await installFromGit(owner);
    await owner.dashboard([WEB_OFF], 'SIGKILL');
    const saved = owner.text(HERMES_SETTINGS).replace('- memory\n', '- memory # Needed\n').replaceAll('\n', '\r\n');
    expect(saved.match(/- node-search/g)).toHaveLength(3);
    const [link, file] = [path.join(owner.home, HERMES_SETTINGS), path.join(owner.home, 'dotfile')];
    writeFileSync(file, saved, { mode: 0o640 });
    rmSync(link);
    symlinkSync(file, link);
    await owner.hermes('tools', 'list');
    expect
      .soft(owner.text('dotfile'))
      .toBe(saved.replace(/(?<=_toolsets:.*) {4}- node-search\r\n(?! +disabled)/gs, ''));
    expect.soft(statSync(file).mode & 0o777).toBe(0o640);
    await owner.hermes('plugins', 'remove', 'node-search');
    expect((await owner.chat([])).printed).not.toContain('node-search');
  });

  test('switching the plugin on in the dashboard opens no platform, and leaves no warning', async () => {
    const owner = await newOwner({ platform_toolsets: { cli: ['hermes-cli'], cron: ['skills'] } });
    await owner.setUp();
    await owner.dashboard(['disable', 'enable'].map((to) => ['POST', `dashboard/agent-plugins/node-search/${to}`]));
    expect.soft((await owner.scheduled([SEARCH], false)).results).toEqual([containing('closed to cron')]);
    await owner.hermes('plugins', 'remove', 'node-search');
    expect(await owner.hermes('config', 'migrate')).not.toContain('node-search');
  });

  test('an entry that a person marked stays, and a list with only our toolset gains no other', async () => {
    const owner = await newOwner();
    await installFromGit(owner);
    const lists = (cron: string) =>
      `platform_toolsets:\n  sms: [node-search]\n  slack:\n  - node-search\n  cron:\n  ${cron}\n` +
      'known_plugin_toolsets:\n  slack:\n  - node-search # Mine\n';
    const rest = owner.text(HERMES_SETTINGS);
    writeFiles(owner.home, { [HERMES_SETTINGS]: rest + lists('- node-search') });
    await owner.hermes('tools', 'list');
    expect.soft(owner.text(HERMES_SETTINGS)).toBe(rest + lists('  []'));
    const { tools } = await owner.scheduled([], false);
    expect(tools.filter((name) => !/^(vault|node)_/.test(name))).toEqual([]);
    await owner.hermes('plugins', 'remove', 'node-search');
    expect(await owner.hermes('tools', 'list', '--platform', 'cron')).toMatch(/disabled +file/);
  });

  test.each(Object.keys(INSTALLS))('hermes node-search remove undoes %s, and opens nothing', async (way) => {
    const owner = await newOwner();
    await INSTALLS[way](owner);
    await owner.hermes('tools', 'disable', 'web', '--platform', 'discord');
    expect(await owner.hermes('node-search', 'open', 'webhook')).toContain('The notes are open to webhook');
    await owner.hermes('node-search', 'close', 'irc');
    owner.configure(({ platform_toolsets: saved }) =>
      Object.assign(saved, { cli: ['node-search', 'skills'], slack: ['node-search'] }),
    );
    await owner.hermes('profile', 'create', 'other', '--no-alias');
    await owner.hermes('profile', 'use', 'other');
    await owner.hermes('--profile', 'default', 'node-search', 'remove');
    await owner.hermes('profile', 'use', 'default');
    const { printed, prompt, tools } = await owner.chat([]);
    expect(printed + prompt).not.toContain('node-search');
    expect(owner.text(HERMES_SETTINGS)).not.toContain('- node-search');
    expect(tools.filter((name) => !name.startsWith('skill'))).toEqual([]);
    expect(await owner.hermes('tools', 'list', '--platform', 'slack')).toMatch(/disabled +file/);
    expect(await owner.nodeSearch('doctor')).not.toContain('does not have the plugin');
    expect([PLUGIN, OPENED, CLOSED].filter((name) => existsSync(path.join(owner.home, name)))).toEqual([]);
  });

  test('it changes no setting of a plugin that Hermes cannot delete', async () => {
    const owner = await newOwner({ plugins: { enabled: ['node-search'] } });
    installAsClone(owner);
    renameSync(path.join(owner.home, PLUGIN), path.join(owner.home, '.hermes/plugins/renamed'));
    rmSync(path.join(owner.home, '.hermes/plugins/renamed/dist'), { recursive: true });
    await owner.hermes('tools', 'disable', 'node-search', '--platform', 'discord');
    expect(await owner.hermes('node-search', 'remove')).toContain('Stopped, because this failed');
    expect(await owner.hermes('tools', 'list', '--platform', 'discord')).toMatch(/disabled +node-search/);
  });

  test.each([false, true])('--remove leaves nothing behind (after hermes plugins remove: %s)', async (isGone) => {
    const owner = await newOwner();
    await owner.setUp();
    await owner.hermes('tools', 'disable', 'web');
    await owner.chat([SEARCH]);
    if (isGone) await owner.hermes('plugins', 'remove', 'node-search');
    await owner.nodeSearch('setup', 'hermes', '--remove', '--yes');
    const { printed, prompt } = await owner.chat([]);
    expect.soft(printed + prompt).not.toContain('node-search');
    const left = ['.hermes/node-search', '.hermes/skills/.node-search.json', PLUGIN];
    expect(left.filter((name) => existsSync(path.join(owner.home, name)))).toEqual([]);
  });
});
