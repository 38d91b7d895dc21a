import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { type BuildOptions, build, type Metafile, type Plugin } from 'esbuild';
import { asFunction, bytecodeFileOf, compileBundle, runBundle } from '../src/support/launch.js';
import { inAscii, withPureConstants, withSharedShapes } from './rewrite-bundle.js';

const STEMMER = /orama\('(\w+)'\)/g;
const stemmers = [...readFileSync('src/search/plan/stemmers.ts', 'utf8').matchAll(STEMMER)];

/** Each becomes `dist/NAME.js`, or `NAME.bundle.js` if it is stored as bytecode. */
const ENTRIES = {
  cli: 'src/hosts/cli/main.ts',
  index: 'src/index.ts',
  'hermes-worker': 'src/hosts/hermes/worker.ts',
  'index-worker': 'src/vault/sync/index-worker.ts',
  'mcp-sdk': 'src/hosts/mcp/sdk.ts',
  luxon: 'luxon',
  ...Object.fromEntries(stemmers.map(([, language]) => [`stemmers/${language}`, `@orama/stemmers/${language}`])),
};

/** The command starts often. The library stays a plain module, which other bundlers can read. */
const STORED_AS_BYTECODE = ['cli', 'cli-search', 'mcp-sdk'];

const REWRITTEN = [...STORED_AS_BYTECODE, 'index', 'hermes-worker', 'index-worker'];

/** What a library loads for a feature that we do not use, as `[the library, the import]`. Each becomes an empty module. */
const UNUSED_IMPORTS = [
  // For subcommands that are programs of their own. It would load the network modules too.
  ['commander', /^node:child_process$/],
  // For elicitation.
  ['@modelcontextprotocol', /^ajv(?:-formats)?$/],
] as const;

const withoutUnusedImports: Plugin = {
  name: 'without-unused-imports',
  setup(bundler) {
    for (const [library, filter] of UNUSED_IMPORTS) {
      bundler.onResolve({ filter }, ({ importer, path }) =>
        importer.includes(library) ? { path, namespace: 'unused' } : undefined,
      );
    }
    bundler.onLoad({ filter: /./, namespace: 'unused' }, () => ({ contents: 'module.exports = {}' }));
  },
};

/** Most commands use none of these modules, and setting them up takes milliseconds. */
const SELDOM_USED = /^(?:js-yaml|jsonc-parser|smol-toml|node:module|node:timers\/promises)$/;

/** Each export becomes a getter, so a module is set up only when one of them is read. */
const loadedOnUse: Plugin = {
  name: 'loaded-on-use',
  setup(bundler) {
    bundler.onResolve({ filter: SELDOM_USED }, ({ namespace, path }) =>
      namespace === 'on-use' ? undefined : { path, namespace: 'on-use' },
    );
    bundler.onLoad({ filter: /./, namespace: 'on-use' }, async ({ path }) => {
      const names = Object.keys(await import(path));
      const getters = names.map((name) => `get '${name}'() { return require('${path}')['${name}']; }`);
      return { contents: `module.exports = {${getters}}`, resolveDir: '.' };
    });
  },
};

/** The SDK builds a schema for every message of the protocol as it loads, and we use some of them. */
const withoutUnusedSchemas: Plugin = {
  name: 'without-unused-schemas',
  setup(bundler) {
    bundler.onLoad({ filter: /@modelcontextprotocol[\\/]sdk[\\/]dist[\\/]esm[\\/]types\.js$/ }, ({ path }) => ({
      contents: withPureConstants(readFileSync(path, 'utf8')),
    }));
  },
};

/** The SDK is as large as the rest together, and only `mcp` needs it. It shares no class with us, so it can lie apart. */
const sdkApart: Plugin = {
  name: 'sdk-apart',
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\/sdk\.js$/ }, ({ importer }) =>
      /[\\/]hosts[\\/]mcp[\\/]/.test(importer) ? { path: './mcp-sdk.js', external: true } : undefined,
    );
  },
};

/** Only `query` needs luxon, and every other command would have to read it. */
const luxonApart: Plugin = {
  name: 'luxon-apart',
  setup(bundler) {
    bundler.onResolve({ filter: /^luxon$/ }, ({ kind }) =>
      kind === 'entry-point' ? undefined : { path: './luxon.js', external: true },
    );
  },
};

/** Whether an `import()` loads code that only other commands need. The folders above the project play no part. */
export function isUnusedBySearch(importer: string, imported: string, project = process.cwd()): boolean {
  const [top, layer = '', folder] = path.relative(project, importer).split(path.sep);
  if (top !== 'src' || !['tools', 'hosts'].includes(layer)) return false;
  return folder !== 'search' && !['./run-tool.js', './views/lists.js'].includes(imported);
}

/** Loading bytecode takes time for each function of a bundle, used or not. So `search` has one without the other commands. */
const searchAlone: Plugin = {
  name: 'search-alone',
  setup(bundler) {
    bundler.onResolve({ filter: /^\./ }, ({ importer, kind, path }) =>
      kind === 'dynamic-import' && isUnusedBySearch(importer, path) ? { path, namespace: 'unused' } : undefined,
    );
  },
};

/**
 * Bundles every library too, so that `dist/` runs with no `node_modules`.
 *
 * One CommonJS file an entry starts fastest. Split ES modules make a search open dozens of chunks, and a single one
 * loads all of Node's own modules up front. Here the code behind an `import()` still runs only when it is reached.
 */
async function bundle(
  entryPoints: Record<string, string>,
  { plugins = [], ...options }: BuildOptions = {},
): Promise<Metafile> {
  const { metafile } = await build({
    entryPoints,
    outdir: 'dist',
    bundle: true,
    format: 'cjs',
    platform: 'node',
    target: 'node20',
    // ES module builds can be tree-shaken, and some UMD builds hide their `require` calls from the bundler.
    mainFields: ['module', 'main'],
    minifyWhitespace: true,
    minifySyntax: true,
    plugins: [...plugins, sdkApart, luxonApart, loadedOnUse, withoutUnusedImports, withoutUnusedSchemas],
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': '__fileUrl' },
    banner: { js: "'use strict';const __fileUrl=require('node:url').pathToFileURL(__filename).href;" },
    logLevel: 'warning',
    ...options,
    metafile: true,
  });
  return metafile;
}

export async function buildBundles(): Promise<Metafile> {
  const [metafile] = await Promise.all([
    bundle(ENTRIES),
    // Short names start faster. The other bundles keep theirs for stack traces.
    bundle({ 'cli-search': ENTRIES.cli }, { plugins: [searchAlone], minifyIdentifiers: true }),
  ]);
  // The package's own says "module", and a copy of `dist/` may lie under any other.
  writeFileSync('dist/package.json', '{"type":"commonjs"}\n');
  for (const file of REWRITTEN.map((name) => `dist/${name}.js`)) {
    writeFileSync(file, inAscii(withSharedShapes(readFileSync(file, 'utf8')), file));
  }
  for (const name of STORED_AS_BYTECODE) {
    writeFileSync(`dist/${name}.bundle.js`, asFunction(readFileSync(`dist/${name}.js`, 'latin1')));
    rmSync(`dist/${name}.js`);
  }
  await writeLauncher('cli', "process.argv[2] === 'search' ? 'cli-search' : 'cli'");
  await writeLauncher('mcp-sdk', "'mcp-sdk'");
  return metafile;
}

/** `NAME.js` is a few lines that run a bundle from its stored bytecode. `choice` is the code that names the bundle. */
async function writeLauncher(name: string, choice: string): Promise<void> {
  const contents = `module.exports = require('./src/support/launch.ts').runBundle(__dirname + '/' + (${choice}) + '.bundle.js', module.require.bind(module));`;
  await build({
    stdin: { contents, resolveDir: '.' },
    outfile: `dist/${name}.js`,
    bundle: true,
    platform: 'node',
    target: 'node20',
    banner: { js: '#!/usr/bin/env node' },
  });
}

/**
 * V8 stores only the functions that it has compiled. Needs the whole of `dist/`. Bytecode is large and fits one build of
 * Node, so the tarball has only that of `search`.
 */
export function storeBytecode(): void {
  for (const name of ['cli', 'cli-search'])
    execFileSync(process.execPath, [...process.execArgv, 'scripts/record-bytecode.ts', name], { stdio: 'pipe' });
  // The SDK runs most of the code that we use as it loads.
  const sdk = path.resolve('dist/mcp-sdk.bundle.js');
  const script = compileBundle(sdk);
  runBundle(sdk, createRequire(sdk), script);
  writeFileSync(bytecodeFileOf(sdk), script.createCachedData());
}
