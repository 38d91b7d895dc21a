import { type Dirent, readdirSync } from 'node:fs';
import path from 'node:path';
import { isNeverEntered } from '../vault/sync/skip-rules.js';

const LEVELS = 2;
const MOST = 15;

export interface FolderSize {
  /** From the top of the vault. */
  readonly folder: string;
  /** At any depth. */
  readonly files: number;
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** Counts names and opens no file: the person has yet to say which folders may be indexed. */
export function largestFolders(vault: string): FolderSize[] {
  const sizes: FolderSize[] = [];
  const count = (segments: readonly string[]): number => {
    let files = 0;
    for (const entry of entriesOf(path.join(vault, ...segments))) {
      if (entry.isFile()) files++;
      else if (entry.isDirectory() && !isNeverEntered(entry.name)) files += count([...segments, entry.name]);
    }
    if (files > 0 && segments.length > 0 && segments.length <= LEVELS)
      sizes.push({ folder: segments.join('/'), files });
    return files;
  };
  count([]);
  return sizes.sort((one, other) => other.files - one.files || (one.folder < other.folder ? -1 : 1)).slice(0, MOST);
}
