import { existsSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

/** This code runs from `src/` under test and from `dist/` otherwise, so the top is found and not assumed. */
function findPackageRoot(): string {
  let folder = path.dirname(fileURLToPath(import.meta.url));
  while (!existsSync(path.join(folder, 'plugin.yaml')) && folder !== path.dirname(folder)) {
    folder = path.dirname(folder);
  }
  return folder;
}

const PACKAGE_ROOT = findPackageRoot();

/** The absolute path of a file that ships with the package, such as `dist/core.wasm`. */
export function packageFile(...segments: string[]): string {
  return path.join(PACKAGE_ROOT, ...segments);
}
