import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { unicodeTableSource } from './unicode-table.js';

const WASM = 'dist/core.wasm';
const UNICODE_TABLE = 'assembly/text/unicode.generated.ts';
const COMPILER = 'node_modules/assemblyscript/package.json';
const CACHE = 'node_modules/.cache/node-search';

function fingerprint(): string {
  const sources = fs
    .readdirSync('assembly', { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.ts') && !name.endsWith('.generated.ts'))
    .map((name) => path.join('assembly', name))
    .sort();
  const hash = createHash('sha256').update(process.version);
  for (const file of [...sources, 'asconfig.json', 'scripts/unicode-table.ts', COMPILER])
    hash.update(fs.readFileSync(file));
  return hash.digest('hex');
}

/** Compiles `assembly/` to `dist/core.wasm`. The optimiser is slow, so unchanged sources reuse its last result. */
export async function buildCore(): Promise<void> {
  const compiled = path.join(CACHE, `${fingerprint()}.wasm`);
  if (!fs.existsSync(compiled)) {
    fs.rmSync(CACHE, { recursive: true, force: true });
    fs.writeFileSync(UNICODE_TABLE, unicodeTableSource());
    const asc = await import('assemblyscript/asc');
    const streams = { stdout: process.stderr, stderr: process.stderr };
    const { error } = await asc.main(['--config', 'asconfig.json', '--outFile', compiled], streams);
    if (error) throw error;
  }
  fs.mkdirSync(path.dirname(WASM), { recursive: true });
  fs.copyFileSync(compiled, WASM);
}
