import { writeFileSync } from 'node:fs';
import { build, type Metafile, type Plugin } from 'esbuild';

/** Each becomes `dist/NAME.js`. */
const ENTRIES = {
  cli: 'src/cli/main.ts',
  index: 'src/index.ts',
  'hermes-worker': 'src/hermes/worker.ts',
  'mcp-sdk': 'src/mcp/sdk.ts',
};

/** The SDK is as large as the rest together, and only `mcp` needs it. It shares no class with us, so it can lie apart. */
const sdkApart: Plugin = {
  name: 'sdk-apart',
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\/sdk\.js$/ }, ({ importer }) =>
      /src[\\/]mcp[\\/]server\.ts$/.test(importer) ? { path: './mcp-sdk.js', external: true } : undefined,
    );
  },
};

/**
 * Bundles every library too, so that `dist/` runs with no `node_modules`.
 *
 * One CommonJS file an entry starts fastest. Split ES modules make a search open dozens of chunks, and a single one
 * loads all of Node's own modules up front. Here the code behind an `import()` still runs only when it is reached.
 */
export async function buildBundles(): Promise<Metafile> {
  const { metafile } = await build({
    entryPoints: ENTRIES,
    outdir: 'dist',
    bundle: true,
    metafile: true,
    format: 'cjs',
    platform: 'node',
    target: 'node20',
    // ES module builds can be tree-shaken, and some UMD builds hide their `require` calls from the bundler.
    mainFields: ['module', 'main'],
    minifyWhitespace: true,
    minifySyntax: true,
    plugins: [sdkApart],
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': '__fileUrl' },
    banner: { js: "'use strict';const __fileUrl=require('node:url').pathToFileURL(__filename).href;" },
    logLevel: 'warning',
  });
  // The package's own says "module", and a copy of `dist/` may lie under any other.
  writeFileSync('dist/package.json', '{"type":"commonjs"}\n');
  return metafile;
}
