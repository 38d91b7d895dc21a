import { writeFileSync } from 'node:fs';
import { build, type Metafile } from 'esbuild';

/** Each becomes `dist/NAME.js`. What they share, and what they `import()`, goes to `dist/chunks/`. */
const ENTRIES = {
  cli: 'src/cli/main.ts',
  'hermes-worker': 'src/hermes/worker.ts',
};

/** Bundled CommonJS libraries call `require` for Node's own modules. */
const REQUIRE =
  "import { createRequire as __createRequire } from 'node:module';const require = __createRequire(import.meta.url);";

/** Bundles every library too, so that `dist/` runs with no `node_modules`. */
export async function buildBundles(): Promise<Metafile> {
  const { metafile } = await build({
    entryPoints: ENTRIES,
    outdir: 'dist',
    chunkNames: 'chunks/[name]-[hash]',
    bundle: true,
    metafile: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    // ES module builds can be tree-shaken, and some UMD builds hide their `require` calls from the bundler.
    mainFields: ['module', 'main'],
    minifyWhitespace: true,
    minifySyntax: true,
    // write-file-atomic mixes its own path into the names of its temporary files.
    define: { __filename: 'import.meta.url' },
    banner: { js: REQUIRE },
    logLevel: 'warning',
  });
  // A copy of `dist/` has no package.json above it to say that these are ES modules.
  writeFileSync('dist/package.json', '{"type":"module"}\n');
  return metafile;
}
