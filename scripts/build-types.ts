import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';

const COMPILER = path.join('node_modules', 'typescript', 'bin', 'tsc');

/** Writes `dist/types`: the declarations of `src/index.ts` and those that they import, and none of the internals. */
export async function buildTypes(): Promise<void> {
  const all = mkdtempSync(path.join(os.tmpdir(), 'node-search-types-'));
  try {
    const emit = ['--declaration', '--emitDeclarationOnly', '--noCheck', '--noEmit', 'false', '--rootDir', '.'];
    await promisify(execFile)(process.execPath, [COMPILER, '--project', 'tsconfig.json', ...emit, '--outDir', all]);
    // A set visits what is added to it on the way.
    const reached = new Set(['index.d.ts']);
    for (const name of reached) {
      const declarations = readFileSync(path.join(all, 'src', name), 'utf8');
      const target = path.join('dist', 'types', name);
      mkdirSync(path.dirname(target), { recursive: true });
      writeFileSync(target, declarations);
      for (const [, imported] of declarations.matchAll(/['"](\.[^'"]*)\.js['"]/g)) {
        reached.add(path.join(path.dirname(name), `${imported}.d.ts`));
      }
    }
  } finally {
    rmSync(all, { recursive: true, force: true });
  }
}
