import { existsSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { writeFiles } from '../../support/temp-folder.js';
import { newOwner } from './hermes.js';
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

const FILE_TOOLS = ['read_file', 'write_file', 'patch', 'search_files'];

/** The ways to save the terminal's tools. Each turns `web` off, and says nothing of ours. */
const SAVES = {
  'hermes tools': (owner) => owner.hermes('tools', 'disable', 'web'),
  'a chat': (owner) => owner.typed('/tools disable web', 'Disabled: web'),
  'the dashboard': (owner) => owner.dashboard([WEB_OFF]),
};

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
