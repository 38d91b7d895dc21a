import { execFile, spawn } from 'node:child_process';
import { createHmac, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { dump, load } from 'js-yaml';
import { expect, onTestFinished, vi } from 'vitest';
import { packageFile } from '../../../src/support/package-files.js';
import { tempFolder, writeFiles } from '../../support/temp-folder.js';
import { type Move, scriptedModel } from './scripted-model.js';

/** The built package under test. Naming an earlier release shows which checks it fails. */
export const BUILD = process.env.NODE_SEARCH_BUILD ?? packageFile();
const PROGRAMS = path.join(process.env.HERMES_VENV, 'bin');
export const HERMES_SETTINGS = path.join('.hermes', 'config.yaml');
const JOBS = '.hermes/cron/jobs.json';
const WEBHOOK_PORT = 18644;
const DASHBOARD_PORT = 18645;
const PATIENCE = { timeout: 60_000, interval: 200 };

type Click = readonly [method: string, route: string, body?: object];

const OFFLINE = {
  telemetry: { shared_metrics: { enabled: false } },
  model_catalog: { enabled: false },
  curator: { enabled: false },
  security: { allow_lazy_installs: false, tirith_enabled: false },
  auxiliary: { title_generation: { enabled: false } },
};

const NOTES = {
  'notes/Birds.md': '# Birds\n\nThe heron came back.\n',
  'notes/Journal/2026-03-04.md': 'Saw a heron at the weir.\n',
  'notes/Private/Diary.md': 'A zebra and a heron.\n',
};

/** A person with a scratch home, notes in it, and a Hermes that talks to a scripted model. */
export async function newOwner(settings: object = {}, files: object = {}) {
  const model = await scriptedModel();
  onTestFinished(model.close);
  const provider = { provider: 'custom', default: 'scripted', base_url: model.url, api_key: 'none' };
  const config = dump({ model: { ...provider, context_length: 128_000 }, ...OFFLINE, ...settings });
  const home = tempFolder({ ...NOTES, [HERMES_SETTINGS]: config, ...files });
  const env = { HOME: home, PATH: [PROGRAMS, path.dirname(process.execPath), '/usr/bin', '/bin'].join(':') };
  const text = (name: string) => (existsSync(path.join(home, name)) ? readFileSync(path.join(home, name), 'utf8') : '');

  /** Gives all that the program printed. It does not block, since the model is served from this process. */
  const run = (program: string, args: string[], input = '') =>
    new Promise<string>((resolve) => {
      const options = { env: { ...env, COLUMNS: '300' }, cwd: home, timeout: 90_000 };
      const { stdin } = execFile(program, args, options, (_error, stdout, stderr) => resolve(stdout + stderr));
      if (input) stdin.write(input);
      stdin.end();
    });
  const hermes = (...args: string[]) => run('hermes', args);
  const nodeSearch = (...args: string[]) => run('node', [path.join(BUILD, 'dist/cli.js'), ...args]);

  function configure(change: (config) => void) {
    const config = load(text(HERMES_SETTINGS));
    change(config);
    writeFiles(home, { [HERMES_SETTINGS]: dump(config) });
  }

  async function setUp() {
    await nodeSearch('setup', 'hermes', '--root', 'notes', '--yes');
    await hermes('plugins', 'enable', 'node-search');
  }

  async function chat(moves: readonly Move[], ...flags: string[]) {
    const seen = model.play(moves);
    const printed = await hermes(...flags, 'chat', '-q', 'What of the heron?');
    const shown = await Promise.race([seen, new Promise((resolve) => setTimeout(resolve, 100))]);
    expect(shown, printed).toBeDefined();
    return { printed, ...shown };
  }

  /** Makes a job of Hermes' scheduler, with `fields` that its command has no flag for, and runs it at once. */
  async function scheduled(moves: readonly Move[], isDelegated: boolean, fields: object = {}) {
    const name = randomUUID();
    await hermes('cron', 'create', '1h', 'What of the heron?', '--name', name);
    const stored = JSON.parse(text(JOBS));
    Object.assign(
      stored.jobs.find((job) => job.name === name),
      fields,
    );
    writeFiles(home, { [JOBS]: JSON.stringify(stored) });
    const [shown] = await Promise.all([model.play(moves, isDelegated), hermes('cron', 'run', name)]);
    return shown;
  }

  /** Starts a program that runs until it is stopped, at the latest when the test ends. */
  function start(program: string, args: string[], variables = {}) {
    const child = spawn(program, args, { env: { ...env, ...variables }, cwd: home });
    let printed = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (printed += chunk));
    const exit = once(child, 'exit');
    const stop = async (signal: NodeJS.Signals = 'SIGTERM') => {
      child.kill(signal);
      const timer = setTimeout(() => child.kill('SIGKILL'), 8000);
      await exit;
      clearTimeout(timer);
    };
    onTestFinished(() => stop());
    const shows = (words: string) => vi.waitFor(() => expect(printed).toContain(words), PATIENCE);
    return { stdin: child.stdin, exit, stop, shows };
  }

  /** Types a slash command into a chat at a terminal, waits for `reply`, and quits. */
  async function typed(command: string, reply: string) {
    const onTerminal = ['-c', 'import pty; pty.spawn("hermes")'];
    const { stdin, exit, shows } = start('python', onTerminal, { TERM: 'xterm', COLUMNS: '200', LINES: '50' });
    await shows('❯');
    stdin.write(`${command}\r`);
    await shows(reply);
    stdin.write('/quit\r');
    await exit;
  }

  /** Makes these requests as the dashboard's page does, then ends the dashboard with `signal`. */
  async function dashboard(requests: readonly Click[], signal: NodeJS.Signals = 'SIGINT') {
    const token = randomUUID();
    const args = ['dashboard', '--no-open', '--skip-build', '--port', String(DASHBOARD_PORT)];
    const { stop, shows } = start('hermes', args, { HERMES_DASHBOARD_SESSION_TOKEN: token });
    await shows('HERMES_DASHBOARD_READY');
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
    for (const [method, route, body] of requests) {
      const request = { method, headers, body: JSON.stringify(body) };
      expect((await fetch(`http://127.0.0.1:${DASHBOARD_PORT}/api/${route}`, request)).status).toBe(200);
    }
    await stop(signal);
  }

  /** Starts the gateway with one webhook, whose prompt is the text that is posted to it. */
  async function gateway() {
    const secret = randomUUID();
    const routes = { hook: { secret, deliver: 'log', prompt: '{text}' } };
    configure((config) => {
      config.platforms = { webhook: { enabled: true, extra: { host: '127.0.0.1', port: WEBHOOK_PORT, routes } } };
    });
    const { stop } = start('hermes', ['gateway', 'run']);
    const health = () => fetch(`http://127.0.0.1:${WEBHOOK_PORT}/health`, { signal: AbortSignal.timeout(10_000) });
    await vi.waitFor(health, PATIENCE);
    const post = (words: string) => {
      const body = JSON.stringify({ text: words });
      const signature = `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`;
      const headers = { 'X-Hub-Signature-256': signature, 'X-GitHub-Delivery': randomUUID() };
      return fetch(`http://127.0.0.1:${WEBHOOK_PORT}/webhooks/hook`, { method: 'POST', body, headers });
    };
    const replies = () =>
      text('.hermes/logs/gateway.log')
        .split(/Response for \S+ /)
        .slice(1);
    return {
      stop,
      health,
      async turn(moves: readonly Move[]) {
        const before = replies().length;
        const [shown] = await Promise.all([model.play(moves), post('What of the heron?')]);
        await vi.waitFor(() => expect(replies().length).toBeGreaterThan(before), { timeout: 30_000 });
        return shown;
      },
      subagent: async (moves: readonly Move[]) =>
        (await Promise.all([model.play(moves, true), post('What of the heron?')]))[0].results,
      /** The reply to a slash command. Hermes logs its first 200 characters. */
      async command(words: string) {
        const before = replies().length;
        await post(words);
        await vi.waitFor(() => expect(replies().length).toBeGreaterThan(before), { timeout: 60_000 });
        return replies()[before];
      },
    };
  }

  return {
    home,
    notes: path.join(home, 'notes'),
    text,
    run,
    hermes,
    nodeSearch,
    configure,
    setUp,
    chat,
    scheduled,
    typed,
    dashboard,
    gateway,
  };
}
