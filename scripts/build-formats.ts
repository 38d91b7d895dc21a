import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { promisify } from 'node:util';
import { brotliCompress, constants } from 'node:zlib';
import { build, type Metafile } from 'esbuild';
import { GRAMMARS } from '../src/formats/symbols/grammars.js';

export async function buildFormats(): Promise<Metafile> {
  await mkdir('dist/grammars', { recursive: true });
  const [metafile] = await Promise.all([
    buildWorker(),
    packWasm('runtime', 'web-tree-sitter/tree-sitter.wasm'),
    ...Object.keys(GRAMMARS).map((name) => packWasm(name, `@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`)),
  ]);
  return metafile;
}

/** Parse tables shrink more than tenfold. The highest quality would add half a minute to every build. */
async function packWasm(name: string, specifier: string): Promise<void> {
  const wasm = await readFile(createRequire(import.meta.url).resolve(specifier));
  const packed = await promisify(brotliCompress)(wasm, { params: { [constants.BROTLI_PARAM_QUALITY]: 6 } });
  await writeFile(`dist/grammars/${name}.wasm.br`, packed);
}

/** The extraction worker. Its chunks are its own, so that no other entry point shares one with a document library. */
async function buildWorker(): Promise<Metafile> {
  const { metafile } = await build({
    entryPoints: { 'extraction-worker': 'src/formats/extraction/worker.ts' },
    outdir: 'dist',
    chunkNames: 'extraction/[name]-[hash]',
    outExtension: { '.js': '.mjs' },
    bundle: true,
    metafile: true,
    splitting: true,
    minify: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    // yauzl is CommonJS, and requires Node's own modules.
    banner: { js: "import{createRequire}from'node:module';const require=createRequire(import.meta.url);" },
  });
  return metafile;
}
