import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { expect, test } from 'vitest';
import { packageFile } from '../../src/support/package-files.js';
import { CLI, cleanEnv } from '../support/built.js';
import { tempFolder } from '../support/temp-folder.js';

/** Once the program has started, it runs a thread, makes garbage of which some survives, and prints the young heap's size. */
const PROBE = `
const { Worker, isMainThread } = require('node:worker_threads');
function report() {
  const recent = [];
  for (let i = 0; i < 3e6; i++) recent[i % 5e4] = { i, list: [i] };
  const young = require('node:v8').getHeapSpaceStatistics().find((space) => space.space_name === 'new_space');
  console.error(young.space_size / 2 ** 20);
  process.reallyExit(0);
}
if (isMainThread) process.exit = () => new Worker('', { eval: true }).on('exit', report);
`;

function youngMegabytes(...args) {
  const folder = tempFolder({ 'probe.cjs': PROBE });
  const options = { env: cleanEnv(), cwd: folder, input: '', encoding: 'utf8' } as const;
  const { stderr } = spawnSync(process.execPath, ['-r', path.join(folder, 'probe.cjs'), ...args], options);
  return Number.parseFloat(stderr);
}

test.for([
  ['the MCP server', [CLI, 'mcp', packageFile('examples', 'vault')]],
  ['the worker for Hermes', [packageFile('dist', 'hermes-worker.js')]],
])('%s keeps its young heap small, also after a thread has run', ([, args]) => {
  expect(youngMegabytes(...args)).toBeLessThanOrEqual(16);
});

test('the library leaves the heap of its program alone', () => {
  const program = `require(${JSON.stringify(packageFile('dist', 'index.js'))}); process.exit()`;
  expect(youngMegabytes('-e', program)).toBeGreaterThan(16);
});
