// Runs the built command on the example vault, and then stores the bytecode of the functions that it used.
// That is under half the size of all its bytecode. It is a process of its own because the command owns one.
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { bytecodeFileOf, compileBundle, runBundle } from '../src/support/launch.js';

const bundle = path.resolve('dist/cli.bundle.js');
const script = compileBundle(bundle);
const home = mkdtempSync(path.join(tmpdir(), 'node-search-build-'));
process.env = { HOME: home, USERPROFILE: home, NODE_SEARCH_CACHE: path.join(home, 'index.json') };

// The first run leaves the snapshot that the others load.
const RUNS = ['tags', 'search greenhouse order', 'grep frost.*alarm', 'nodes greenhouse', 'get Glazing'];
for (const run of RUNS) {
  process.argv = [process.execPath, bundle, ...run.split(' '), '--root', 'examples/vault'];
  runBundle(bundle, script);
  // Keeps the loop alive for one more turn, so that `beforeExit` comes again.
  setImmediate(() => {});
  await once(process, 'beforeExit');
}
rmSync(home, { recursive: true });
writeFileSync(bytecodeFileOf(bundle), script.createCachedData());
