// Node for Windows, under Wine.

import { spawnSync } from 'node:child_process';
import { closeSync, mkdtempSync, openSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

const NODE_PACKAGE = 'nodejs=20.18.1';
const TIMEOUT_MS = 170_000;

/** Wine shows the whole disk as drive Z. */
export const onDriveZ = (file: string): string => `Z:${file.replaceAll('/', '\\')}`;

/** A Windows of its own in a temporary folder. */
export class Wine {
  private readonly folder = realpathSync(mkdtempSync(path.join(tmpdir(), 'node-search-wine-')));
  private readonly nodeExe = process.env.WINDOWS_NODE ?? path.join(this.folder, 'node', 'node.exe');
  private readonly env = {
    PATH: process.env.PATH,
    HOME: this.folder,
    LANG: 'C.UTF-8',
    WINEPREFIX: path.join(this.folder, 'prefix'),
    WINEDEBUG: '-all',
    // Otherwise Wine offers to download .NET and a browser.
    WINEDLLOVERRIDES: 'mscoree,mshtml=',
  };

  install(): void {
    this.prepare('wineboot', ['-i'], "Install Debian's wine and wine64.");
    this.prepare('wine', ['winecfg', '-v', 'win10'], 'Node needs Windows 10.');
    if (process.env.WINDOWS_NODE) return;
    const from = ['--platform', 'win-64', '-c', 'conda-forge', '--no-deps', NODE_PACKAGE];
    const repair = 'Install micromamba, or name a node.exe in WINDOWS_NODE.';
    this.prepare('micromamba', ['create', '-y', '-p', path.dirname(this.nodeExe), ...from], repair, process.env);
  }

  node(args: readonly string[], cwd = this.folder) {
    return this.run('wine', [this.nodeExe, ...args], cwd, this.env);
  }

  remove(): void {
    // This ends the processes of this prefix alone.
    spawnSync('wineserver', ['-k'], { env: this.env });
    spawnSync('wineserver', ['-w'], { env: this.env });
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
  }

  private prepare(program: string, args: readonly string[], repair: string, env: NodeJS.ProcessEnv = this.env): void {
    const { status, stderr } = this.run(program, args, this.folder, env);
    if (status !== 0) throw new Error(`${program} failed. ${repair}\n${stderr}`);
  }

  /** The streams go to files, because Node for Windows takes a Unix pipe for a bad descriptor. */
  private run(program: string, args: readonly string[], cwd: string, env: NodeJS.ProcessEnv) {
    const streams = mkdtempSync(path.join(this.folder, 'streams-'));
    const descriptors = ['in', 'out', 'err'].map((name) => openSync(path.join(streams, name), 'w+'));
    const { status, error } = spawnSync(program, args, { cwd, env, stdio: descriptors, timeout: TIMEOUT_MS });
    for (const descriptor of descriptors) closeSync(descriptor);
    const textOf = (name: string) => readFileSync(path.join(streams, name), 'utf8');
    return { status, stdout: textOf('out'), stderr: error?.message ?? textOf('err') };
  }
}
