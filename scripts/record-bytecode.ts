// Runs the named bundle of the command on the example vault, and then stores the bytecode of the functions that it used.
// That is under half the size of all its bytecode. It is a process of its own because the command owns one.
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import path from 'node:path';
import v8 from 'node:v8';
import { bytecodeFileOf, compileBundle, runBundle } from '../src/support/launch.js';

const [name] = process.argv.slice(2);
const bundle = path.resolve(`dist/${name}.bundle.js`);
const script = compileBundle(bundle);
const home = mkdtempSync(path.join(tmpdir(), 'node-search-build-'));
// Most people have a settings file, so a command needs the YAML parser too.
const settings = path.join(home, 'config.yaml');
writeFileSync(settings, '# Settings\nroots:\n  - "."\ncache: index.json\n');
process.env = { HOME: home, USERPROFILE: home, NODE_SEARCH_CONFIG: settings };

// A command exits when it is done, and here the next one has to follow.
Object.assign(process, { exit: () => {} });

// A command loads its bytecode before it sets any flag, so its flags must not hold when that is stored.
const { setFlagsFromString } = v8;
Object.assign(v8, { setFlagsFromString: () => {} });

// A function that got machine code here would get it at its first call in every command, however seldom it runs there.
setFlagsFromString('--no-sparkplug --no-flush-bytecode');

// The first run leaves the snapshot that the others load.
const SEARCHES = ['search frost', 'search greenhouse order', 'search 温室的订单 glazng'];
const OTHERS = ['tags', 'grep frost.*alarm', 'nodes greenhouse', 'get Glazing'];
for (const run of name === 'cli' ? [...SEARCHES, ...OTHERS] : SEARCHES) {
  process.argv = [process.execPath, bundle, ...run.split(' '), '--root', 'examples/vault'];
  runBundle(bundle, createRequire(bundle), script);
  // Keeps the loop alive for one more turn, so that `beforeExit` comes again.
  setImmediate(() => {});
  await once(process, 'beforeExit');
}
rmSync(home, { recursive: true });
// Bytecode is accepted only under the flags that it was stored with.
setFlagsFromString('--sparkplug --flush-bytecode');
process.exitCode = 0;
writeFileSync(bytecodeFileOf(bundle), script.createCachedData());
