import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import path from 'node:path';
import { coreBinary } from '../../core/exports.js';
import { checksumOf } from '../../core/scratch.js';
import { withSlashes } from '../../guard/paths.js';
import { realPathOf } from '../../guard/real-path.js';
import { messageOf, systemCodeOf } from '../../support/errors.js';
import { VERSION } from '../../support/version.js';
import type { VaultRules } from '../rules.js';
import type { Vault } from '../vault.js';
import { readSnapshot, readSnapshotHeader, replaceFile, writeSnapshot } from './snapshot-file.js';

/** Raise this when the host changes what it puts into the core. A change of the core itself is noticed by its hash. */
const HOST_FORMAT = 3;
const SNAPSHOT_NAME = /^[0-9a-f]{16}\.snapshot$/;
const TEMPORARY_NAME = /^(.+)\.(\d+)\.tmp$/;
const ABANDONED_AFTER_MS = 60 * 60 * 1000;

let program: string | undefined;

function shapeOf(rules: VaultRules): string {
  program ??= checksumOf(coreBinary());
  // Exclusions need no place here: the first walk removes what they now hide, and the snapshot is written again.
  return `${VERSION} ${HOST_FORMAT} ${program} ${rules.reads}`;
}

/** The snapshots beside a manifest, one a root. Processes share them without locks: each file is replaced whole. */
export class Cache {
  /** Why the last snapshot was not written. */
  warning: string | undefined;
  private readonly folder: string;

  constructor(private readonly manifest: string) {
    this.folder = path.dirname(manifest);
  }

  load(rules: VaultRules): ReturnType<typeof readSnapshot> {
    return readSnapshot(this.fileOf(rules.top), rules.top, shapeOf(rules), rules.maxMemoryBytes);
  }

  /** Never throws: without a cache, the next start is only slower. */
  save(vault: Vault): void {
    try {
      const root = vault.rules.guard.rootOf(realPathOf(withSlashes(this.folder)).real);
      if (root !== undefined) throw new Error(`it lies inside the root ${root}, where nothing is ever written`);
      // The text of a deleted or newly excluded note must not outlive it here.
      vault.commit(true);
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      writeSnapshot(this.fileOf(vault.top), vault.core, {
        root: vault.top,
        shape: shapeOf(vault.rules),
        builtAt: vault.builtAt,
      });
      this.tidy();
      this.warning = undefined;
    } catch (error) {
      const repair = 'Set cache to a writable place outside the roots, or to off.';
      this.warning = `The index is not saved in ${this.folder}: ${messageOf(error)}. ${repair}`;
    }
  }

  private fileOf(root: string): string {
    return path.join(this.folder, `${checksumOf(Buffer.from(root))}.snapshot`);
  }

  /** Removes what dead writers and vanished roots left, and lists the rest in the manifest. */
  private tidy(): void {
    const snapshots: Record<string, string> = {};
    for (const name of readdirSync(this.folder).sort()) {
      const file = path.join(this.folder, name);
      const [, target = '', writer] = TEMPORARY_NAME.exec(name) ?? [];
      const isOurs = SNAPSHOT_NAME.test(target) || target === path.basename(this.manifest);
      if (isOurs && isAbandoned(file, Number(writer))) rmSync(file, { force: true });
      if (!SNAPSHOT_NAME.test(name)) continue;
      const root = readSnapshotHeader(file)?.root;
      if (root !== undefined && existsSync(root)) snapshots[root] = name;
      else rmSync(file, { force: true });
    }
    replaceFile(this.manifest, [Buffer.from(`${JSON.stringify({ format: 'node-search', snapshots }, null, 2)}\n`)]);
  }
}

function isAbandoned(file: string, pid: number): boolean {
  try {
    process.kill(pid, 0);
    return Date.now() - statSync(file).mtimeMs > ABANDONED_AFTER_MS;
  } catch (error) {
    return systemCodeOf(error) === 'ESRCH';
  }
}
