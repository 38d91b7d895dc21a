import { existsSync, readdirSync } from 'node:fs';
import { Command } from 'commander';
import { notesOption, positiveInteger, runCommand, shapeOption } from './command.js';
import { DEFAULT_SEED, SHAPES, type ShapeName, writeVault } from './data/vault.js';

interface Flags {
  readonly shape: ShapeName;
  readonly notes?: number;
  readonly seed: number;
}

function generate(folder: string, { shape, notes = SHAPES[shape].usualCount, seed }: Flags): void {
  if (existsSync(folder) && readdirSync(folder).length > 0)
    throw new Error(`${folder} is not empty. Name a new folder, so that no file is overwritten.`);
  writeVault(folder, shape, notes, seed);
  console.log(`Wrote ${notes} notes to ${folder}.`);
}

await runCommand(
  new Command('npm run bench:vault --')
    .description("Write one of the benchmark's synthetic vaults to a folder, to keep for profiling.")
    .argument('<dir>', 'a new or empty folder')
    .addOption(shapeOption())
    .addOption(notesOption())
    .option('--seed <number>', 'the same seed gives the same vault', positiveInteger, DEFAULT_SEED)
    .action(generate),
);
