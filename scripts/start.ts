import { spawnSync } from 'node:child_process';
import path from 'node:path';

// `npm start` shows a few calls on the example vault; `npm start -- ARGS` is the command itself.

const CLI = path.resolve('dist/cli.js');

const TOUR = [
  ['search', 'condensation'],
  ['get', 'Glazing', 'Fitting'],
  ['nodes', 'greenhouse', '--limit', '2'],
  ['journal', 'writing', 'routine', 'March', '2026', '--limit', '2'],
  ['grep', 'GH-\\d+'],
  ['tasks', '--limit', '3'],
  ['query', '--file', 'Books.base'],
];

function tour(): number {
  const env = { ...process.env, NODE_SEARCH_CACHE: 'off' };
  for (const args of TOUR) {
    console.log(`\n$ node-search ${args.join(' ')}`);
    const { status } = spawnSync(process.execPath, [CLI, ...args, '--root', 'examples/vault'], {
      stdio: 'inherit',
      env,
    });
    if (status !== 0) return status ?? 1;
  }
  console.log('\nThat was examples/vault. Try your own: npm start -- search WORDS --root FOLDER');
  return 0;
}

const args = process.argv.slice(2);
// npm runs scripts at the top of the package; a relative path was typed in INIT_CWD.
const command = () =>
  spawnSync(process.execPath, [CLI, ...args], { stdio: 'inherit', cwd: process.env.INIT_CWD }).status ?? 1;
process.exitCode = args.length > 0 ? command() : tour();
