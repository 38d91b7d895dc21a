import { spawnSync } from 'node:child_process';
import { cpSync, lstatSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { packageFile } from '../../src/support/package-files.js';
import { type Files, tempFolder, writeFiles } from '../support/temp-folder.js';

/** A vault's name that a careless shell command would trip over. */
const AWKWARD_NAME = `Ana's "notes" $HOME \`x\` é`;

/** A person's home folder with a vault beside it. Nothing of the real home is in reach. */
export class Home {
  readonly folder = tempFolder();
  readonly vault = path.join(tempFolder(), AWKWARD_NAME);
  /** With a TMPDIR of its own, the checkout counts as a lasting place wherever it lies. */
  readonly env: Record<string, string> = { PATH: process.env.PATH ?? '', HOME: this.folder, TMPDIR: tempFolder() };
  cli = packageFile('dist', 'cli.js');

  constructor(vaultFiles: Files = {}, homeFiles: Files = {}) {
    writeFiles(this.vault, { 'Welcome.md': 'Hello.\n', ...vaultFiles });
    writeFiles(this.folder, homeFiles);
  }

  run(...args: string[]) {
    return spawnSync(process.execPath, [this.cli, ...args], { env: this.env, cwd: this.vault, encoding: 'utf8' });
  }

  /** Runs `setup ... --yes`, which must succeed, and gives its output. */
  setUp(...args: string[]): string {
    const { status, stdout, stderr } = this.run('setup', ...args, '--yes');
    if (status !== 0) throw new Error(stderr);
    return stdout;
  }

  text(name: string): string {
    return readFileSync(path.resolve(this.vault, name), 'utf8');
  }

  json(name: string) {
    return JSON.parse(this.text(name));
  }

  /** From now on, runs a copy of the built package in `folder`. */
  runFrom(folder: string): void {
    for (const name of ['dist', 'package.json', 'plugin.yaml', '__init__.py', 'LICENSE']) {
      cpSync(packageFile(name), path.join(folder, name), { recursive: true });
    }
    this.cli = path.join(folder, 'dist', 'cli.js');
  }
}

/** Every name under `folder`, with its mode and content. */
export function snapshot(folder: string): Record<string, string> {
  return Object.fromEntries(
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => {
      const stats = lstatSync(path.join(folder, name));
      return [
        name,
        `${stats.mode.toString(8)} ${stats.isFile() ? readFileSync(path.join(folder, name), 'latin1') : ''}`,
      ];
    }),
  );
}
