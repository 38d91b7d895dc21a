import { existsSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { bytesOf, listFiles, writeInto } from './data/files.js';
import { SHAPES, type ShapeName, writeVault } from './data/vault.js';
import { scratchFolder } from './process/scratch.js';

/** What a report says of a vault. It holds no path. */
export interface VaultFacts {
  /** The shape, or the last name of a real vault's folder. */
  readonly name: string;
  /** Absent for a real vault. */
  readonly shape?: ShapeName;
  readonly notes: number;
  readonly bytes: number;
}

/** A temporary folder of the benchmark's own, in which it may edit notes. */
export interface MeasuredVault {
  readonly folder: string;
  readonly files: readonly string[];
  readonly facts: VaultFacts;
}

export const lastNameOf = (file: string): string => path.basename(path.resolve(file));

function measuredVault(folder: string, name: string, shape?: ShapeName): MeasuredVault {
  const files = listFiles(folder);
  return { folder, files, facts: { name, shape, notes: files.length, bytes: bytesOf(files) } };
}

export function syntheticVault(shape: ShapeName, notes: number = SHAPES[shape].usualCount): MeasuredVault {
  const folder = scratchFolder('vault');
  writeVault(folder, shape, notes);
  return measuredVault(folder, shape, shape);
}

/** Only Markdown is taken, so that every engine has the same files. */
export function copiedVault(source: string): MeasuredVault {
  if (!statSync(source, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`${source} is not a folder.`);
  const files = listFiles(source).filter((file) => /\.md$/i.test(file));
  if (files.length === 0) throw new Error(`${source} holds no Markdown notes.`);
  const folder = scratchFolder('vault');
  for (const file of files) writeInto(folder, path.relative(source, file), readFileSync(file));
  if (existsSync(path.join(source, '.obsidian'))) writeInto(folder, '.obsidian/app.json', '{}\n');
  return measuredVault(folder, lastNameOf(source));
}
