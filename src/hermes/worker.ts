import { createInterface } from 'node:readline';
import { hermesHome } from '../config/folders.js';
import { loadSettings } from '../config/load.js';
import { HERMES_NAMING } from '../tools/call/call.js';
import { ToolService } from '../tools/service.js';

// The Node half of `__init__.py`. Each line is JSON. In: first the profile's variables, then requests.
// Out: `{id, text}` once for each request, and before that `{id}` now and then, to show that a long call is alive.

interface Request {
  readonly id: number;
  readonly tool: string;
  readonly args: unknown;
  readonly conversation: string;
}

const HEARTBEAT_MS = 1000;

function send(message: { id: number; text?: string }): void {
  process.stdout.write(`${JSON.stringify(message)}\n`);
}

let profile: Record<string, string> | undefined;

const service = new ToolService(() => {
  const env = { ...process.env, ...profile };
  return loadSettings({ env, cwd: hermesHome(env), underHermes: true }).settings;
}, HERMES_NAMING);

async function answer({ id, tool, args, conversation }: Request): Promise<void> {
  let beatAt = performance.now();
  const onProgress = () => {
    if (performance.now() - beatAt < HEARTBEAT_MS) return;
    beatAt = performance.now();
    send({ id });
  };
  const { text } = await service.reply(tool, args, { conversation, onProgress });
  send({ id, text });
}

createInterface({ input: process.stdin }).on('line', (line) => {
  if (profile) void answer(JSON.parse(line));
  else profile = JSON.parse(line);
});
service.exitWithParent();
