// The Node process that serves each profile: its settings, its start and its end.

import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync } from 'node:fs';
import { expect, it, vi } from 'vitest';
import { hermesHome } from '../../src/config/folders.js';
import { TOOL_NAMES } from '../../src/config/tool-names.js';
import { tempFolder } from '../support/temp-folder.js';
import { hermes, home, unbuilt } from './stand-in.js';

it("knows Hermes' home on Windows, in Python as in Node", () => {
  const scenario = `
    sys.platform = "win32"
    report(str(bridge.current_profile().home))`;
  const env = { LOCALAPPDATA: '/local' };
  expect([...hermes(scenario, { env }), hermesHome(env, 'win32')]).toEqual(['/local/hermes', '/local/hermes']);
});

it('keeps two profiles apart in one process, under parallel calls', () => {
  const homes = [
    home('heron'),
    home('egret', { 'other/swift.md': '', 'node-search/config.yaml': 'roots: [../other]' }),
  ];
  const scenario = `
    install_hermes_modules()
    def ask(turn):
        use_profile(homes[turn % 2])
        return names()
    with ThreadPoolExecutor(8) as pool:
        report(list(pool.map(ask, range(40))), len(worker_pids()))`;
  const [answers, workers] = hermes(scenario, { homes, env: { NODE_SEARCH_ALLOWED_ROOTS: home('leak') } });
  expect(answers).toEqual(Array.from({ length: 40 }, (_, turn) => [turn % 2 ? 'swift.md' : 'heron.md']));
  expect(workers).toBe(2);
});

it("follows a profile's settings from call to call, and never falls back to the environment", () => {
  const scenario = `
    install_hermes_modules()
    unscoped = names()
    use_profile(homes[0], NODE_SEARCH_TOOLS="node_search")
    offered = [name for name, tool in ctx.tools.items() if tool.offered()]
    refused = json.loads(call("vault_search", query="heron"))["code"]
    use_profile(homes[0])
    before = names()
    os.mkdir(f"{homes[0]}/node-search")
    with open(f"{homes[0]}/node-search/config.yaml", "w") as file:
        file.write("excluded_folders: [private]")
    report(unscoped, offered, refused, before, names())`;
  expect(hermes(scenario, { homes: [home('heron', { 'brain/private/a.md': '' })] })).toEqual([
    expect.stringContaining('LookupError'),
    ['node_search'],
    'denied',
    expect.arrayContaining(['heron.md', 'private/a.md']),
    ['heron.md'],
  ]);
});

it.runIf(existsSync('/proc/self/environ'))('hands the worker no secret and no setting of the parent', () => {
  const scenario = `
    names()
    with open(f"/proc/{worker_pids()[0]}/environ") as file:
        report(*sorted(entry.split("=")[0] for entry in file.read().split("\\0") if entry))`;
  expect(hermes(scenario, { homes: [home('heron')], env: { SOME_API_KEY: 'x', NODE_SEARCH_LANGUAGE: 'en' } })).toEqual([
    'HOME',
    'PATH',
  ]);
});

it('replaces a worker that was killed or that hangs', () => {
  const scenario = `
    names()
    pids = worker_pids()
    os.kill(pids[0], signal.SIGKILL)
    after_kill = names()
    pids += worker_pids()
    os.kill(pids[1], signal.SIGSTOP)
    patience, bridge._SILENCE_SECONDS = bridge._SILENCE_SECONDS, 0.2
    hung = names()
    bridge._SILENCE_SECONDS = patience
    report(after_kill, hung, names(), len(set(pids + worker_pids())))`;
  expect(hermes(scenario, { homes: [home('heron')] })).toEqual([
    ['heron.md'],
    expect.stringContaining('No answer'),
    ['heron.md'],
    3,
  ]);
});

it('leaves no worker behind a parent that is killed', async () => {
  const scenario = `
    names()
    report(*worker_pids())
    os.kill(os.getpid(), signal.SIGKILL)`;
  const [pid] = hermes(scenario, { homes: [home('heron')] });
  // In a container with no init, an orphan that has exited stays a zombie.
  const isRunning = () =>
    /^[^Z]/.test(spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).stdout.trim());
  await vi.waitFor(() => expect(isRunning()).toBe(false), { timeout: 20_000 });
});

it('speaks UTF-8 under the C locale', () => {
  const homes = [tempFolder({ 'vår/smør.md': '' })];
  const env = { LC_ALL: 'C', PYTHONUTF8: '0', PYTHONCOERCECLOCALE: '0', NODE_SEARCH_ROOT: `${homes[0]}/vår` };
  expect(hermes('report(names("smør"))', { homes, env })).toEqual([['smør.md']]);
});

it('says what to do when Node is missing', () => {
  expect(hermes('report(names())', { env: { PATH: tempFolder() } })).toEqual([
    expect.stringContaining('Install Node 20'),
  ]);
  expect(hermes('report(names())', { env: { NODE_SEARCH_NODE: '/no/node' } })).toEqual([
    expect.stringContaining('/no/node'),
  ]);
});

it('says why a worker cannot start', () => {
  const node = `${tempFolder({ node: '#!/bin/sh\necho too old >&2\n' })}/node`;
  chmodSync(node, 0o755);
  expect(hermes('report(names())', { env: { NODE_SEARCH_NODE: node } })).toEqual([
    expect.stringContaining('(too old)'),
  ]);
});

it('says what to run in an unbuilt clone', () => {
  const plugin = unbuilt();
  expect(hermes('report(len(ctx.tools), names())', { plugin })).toEqual([
    TOOL_NAMES.length,
    expect.stringContaining('npm ci'),
  ]);
});
