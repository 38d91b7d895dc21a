import { readdirSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { caseless, joinPath, withSlashes } from './paths.js';

export interface RealPath {
  /** With `..` and symlinks resolved, as far as it exists. */
  readonly real: string;
  readonly exists: boolean;
}

function tryRealPath(absolute: string): string | undefined {
  try {
    return withSlashes(realpathSync.native(absolute));
  } catch {
    return undefined;
  }
}

/** The entry that differs from `name` in Unicode normal form, or else the only one that differs in case. */
function entryLike(folder: string, name: string): string | undefined {
  try {
    const alike = readdirSync(folder).filter((entry) => caseless(entry) === caseless(name));
    return alike.find((entry) => entry.normalize() === name.normalize()) ?? (alike.length === 1 ? alike[0] : undefined);
  } catch {
    return undefined;
  }
}

/** A missing path is placed too, so that a refusal does not tell whether something outside the roots exists. */
export function realPathOf(absolute: string): RealPath {
  const real = tryRealPath(absolute);
  if (real !== undefined) return { real, exists: true };
  const parentPath = path.dirname(absolute);
  if (parentPath === absolute) return { real: absolute, exists: false };
  const parent = realPathOf(parentPath);
  const name = path.basename(absolute);
  const entry = parent.exists ? entryLike(parent.real, name) : undefined;
  const found = entry === undefined ? undefined : tryRealPath(joinPath(parent.real, entry));
  return { real: found ?? joinPath(parent.real, name), exists: found !== undefined };
}
