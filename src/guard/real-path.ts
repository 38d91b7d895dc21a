import { existsSync, readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { addTo, remembered } from '../support/collections.js';
import { foldCase } from '../support/text.js';
import { truePath } from '../support/true-path.js';
import { joinPath, withSlashes } from './paths.js';

export interface RealPath {
  /** With `..` and symlinks resolved, as far as it exists. */
  readonly real: string;
  readonly exists: boolean;
  /** A symlink on its way leads nowhere. */
  readonly isDangling?: boolean;
}

/** Every note name is first tried as a path, and listing a flat vault for each would cost more than the answer. */
const listings = new Map<string, Map<string, string[]>>();
const MAX_LISTINGS = 16;
/** Until a folder's time is this old, another change could leave it as it is. */
const COARSEST_TIME_STEP_MS = 2000;

function tryRealPath(absolute: string): string | undefined {
  // Checking links asks for thousands of missing paths, and an error for each costs ten times this look.
  if (!existsSync(absolute)) return undefined;
  try {
    return withSlashes(truePath(absolute));
  } catch {
    return undefined;
  }
}

/** A folder's entries by their caseless names. */
function entriesOf(folder: string): ReadonlyMap<string, string[]> {
  const { ino, ctimeMs } = statSync(folder);
  const key = `${ino} ${ctimeMs} ${folder}`;
  const known = listings.get(key);
  const isSettled = Date.now() - ctimeMs > COARSEST_TIME_STEP_MS;
  const entries = known ?? new Map<string, string[]>();
  if (!known) for (const entry of readdirSync(folder)) addTo(entries, foldCase(entry), entry);
  // The map's order is that of last use, so that a run of small folders does not push out their large parent.
  listings.delete(key);
  if (isSettled) listings.set(key, entries);
  if (listings.size > MAX_LISTINGS) listings.delete(listings.keys().next().value ?? '');
  return entries;
}

/** The entry that differs from `name` in Unicode normal form, or else the only one that differs in case. */
function entryLike(folder: string, name: string): string | undefined {
  try {
    const alike = entriesOf(folder).get(foldCase(name)) ?? [];
    return alike.find((entry) => entry.normalize() === name.normalize()) ?? (alike.length === 1 ? alike[0] : undefined);
  } catch {
    return undefined;
  }
}

/** A missing path is placed too, so that a refusal does not tell whether something outside the roots exists. */
export function realPathOf(absolute: string): RealPath {
  return realPathBy(absolute, realPathOf);
}

/** `realPathOf` for many paths at one time. It looks at each of their folders once. */
export function realPathFinder(): (absolute: string) => RealPath {
  const realFolderOf = remembered((folder: string): RealPath => realPathBy(folder, realFolderOf));
  return (absolute) => realPathBy(absolute, realFolderOf);
}

function realPathBy(absolute: string, realFolderOf: (folder: string) => RealPath): RealPath {
  const real = tryRealPath(absolute);
  if (real !== undefined) return { real, exists: true };
  const parentPath = path.dirname(absolute);
  if (parentPath === absolute) return { real: absolute, exists: false };
  const parent = realFolderOf(parentPath);
  const name = path.basename(absolute);
  const entry = parent.exists ? entryLike(parent.real, name) : undefined;
  const found = entry === undefined ? undefined : tryRealPath(joinPath(parent.real, entry));
  if (found !== undefined) return { real: found, exists: true };
  return { real: joinPath(parent.real, name), exists: false, isDangling: entry !== undefined || parent.isDangling };
}
