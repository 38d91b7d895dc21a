import { build } from 'esbuild';

/** The extraction worker. Its chunks are its own, so that no other entry point shares one with a document library. */
export async function buildFormats(): Promise<void> {
  await build({
    entryPoints: { 'extraction-worker': 'src/formats/extraction/worker.ts' },
    outdir: 'dist',
    chunkNames: 'extraction/[name]-[hash]',
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    // yauzl is CommonJS, and requires Node's own modules.
    banner: { js: "import{createRequire}from'node:module';const require=createRequire(import.meta.url);" },
  });
}
