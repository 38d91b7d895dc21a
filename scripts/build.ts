import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import path from 'node:path';
import { buildBundles } from './build-bundles.js';
import { buildFormats } from './build-formats.js';
import { buildHermesTools } from './build-hermes.js';
import { writeNotices } from './build-notices.js';
import { buildSetup } from './build-setup.js';

const CORE = path.join('dist', 'core.wasm');

/** The compiler takes most of a build's time, so it runs only when its input has changed. */
function isCoreCurrent(): boolean {
  if (!existsSync(CORE)) return false;
  const sources = readdirSync('assembly', { recursive: true, encoding: 'utf8' }).map((name) =>
    path.join('assembly', name),
  );
  const built = statSync(CORE).mtimeMs;
  return [
    'assembly',
    'asconfig.json',
    'node_modules/assemblyscript/package.json',
    'scripts/build-core.ts',
    ...sources,
  ].every((source) => !existsSync(source) || statSync(source).mtimeMs < built);
}

mkdirSync('dist', { recursive: true });
for (const name of readdirSync('dist')) {
  if (name !== path.basename(CORE)) rmSync(path.join('dist', name), { recursive: true });
}
if (!isCoreCurrent()) await (await import('./build-core.js')).buildCore();
writeNotices(await Promise.all([buildBundles(), buildFormats(), buildSetup()]));
buildHermesTools();
