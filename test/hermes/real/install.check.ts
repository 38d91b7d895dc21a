import { existsSync, renameSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { pdf } from '../../support/documents.js';
import { writeFiles } from '../../support/temp-folder.js';
import { HERMES_SETTINGS, newOwner } from './hermes.js';
import {
  CLOSED,
  containing,
  DEFERRED,
  HIT,
  installAsClone,
  installFromGit,
  OPENED,
  PLUGIN,
  SEARCH,
  WEB_OFF,
} from './scenes.js';

const INSTALLS = {
  'an install in one step': installFromGit,
  setup: (owner) => owner.setUp(),
  async 'a clone'(owner) {
    installAsClone(owner);
    await owner.run('node', [`${PLUGIN}/dist/cli.js`, 'setup', 'hermes', '--root', 'notes', '--yes']);
    await owner.hermes('plugins', 'enable', 'node-search');
  },
};

/** A plugin with one tool, which shows what Hermes does with any plugin. */
const CONTROL = `from pathlib import Path

Path("~/loaded").expanduser().touch()

def register(ctx):
    schema = {"name": "ping", "description": "Answers.", "parameters": {"type": "object", "properties": {}}}
    ctx.register_tool(name="ping", toolset="control", schema=schema, handler=lambda args, **context: "pong")
`;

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
