import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import path from 'node:path';
import { coreBinary } from '../../core/exports.js';
import { checksumOf } from '../../core/scratch.js';
import { withSlashes } from '../../guard/paths.js';
import { realPathOf } from '../../guard/real-path.js';
import { messageOf, systemCodeOf } from '../../support/errors.js';
import { VERSION } from '../../support/version.js';
import type { FolderIndex, IndexRules } from '../folder-index.js';
import { readSnapshot, readSnapshotHeader, replaceFile, writeSnapshot } from './snapshot-file.js';

/** Raise this when the host changes what it puts into the core. A change of the core itself is noticed by its hash. */
const HOST_FORMAT = 4;
const SNAPSHOT_NAME = /^[0-9a-f]{16}\.snapshot$/;
const TEMPORARY_NAME = /^(.+)\.(\d+)\.tmp$/;
const ABANDONED_AFTER_MS = 60 * 60 * 1000;

let program: string | undefined;

function shapeOf(rules: IndexRules): string {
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

  load(rules: IndexRules): ReturnType<typeof readSnapshot> {
    return readSnapshot(this.fileOf(rules.top), rules.top, shapeOf(rules), rules.maxMemoryBytes);
  }

  /** Never throws: without a cache, the next start is only slower. */
  save(index: FolderIndex): void {
    try {
      const root = index.rules.guard.rootOf(realPathOf(withSlashes(this.folder)).real);
      if (root !== undefined) throw new Error(`it lies inside the root ${root}, where nothing is ever written`);
      // The text of a deleted or newly excluded note must not outlive it here.
      index.commit(true);
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      writeSnapshot(this.fileOf(index.top), index.core, {
        root: index.top,
        shape: shapeOf(index.rules),
        builtAt: index.builtAt,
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

/** A first build is worth saving at once. Later changes are cheap to find again, so they are saved in batches. */
const FIRST_SAVE_DELAY_MS = 1000;
const SAVE_INTERVAL_MS = 60_000;

/** One listener serves every workspace of the process. */
const waitingSavers = new Set<Saver>();
const saveAllAtExit = () => {
  for (const saver of waitingSavers) saver.saveNow();
};

/** Decides when snapshots are written: between calls, and at the latest when the process exits. */
export class Saver {
  /** A save compacts the index, which no call may see. */
  isCallRunning = false;
  private readonly savedClocks = new WeakMap<FolderIndex, number>();
  private timer: NodeJS.Timeout | undefined;
  private savedAt = 0;
  private hasWarned = false;

  constructor(
    readonly cache: Cache,
    private readonly indexes: () => Iterable<FolderIndex>,
  ) {}

  /** Call when a call has ended. */
  schedule(): void {
    if (this.timer || this.unsaved().length === 0) return;
    const delay = Math.max(FIRST_SAVE_DELAY_MS, this.savedAt + SAVE_INTERVAL_MS - Date.now());
    this.timer = setTimeout(() => {
      this.timer = undefined;
      if (!this.isCallRunning) this.saveNow();
    }, delay).unref();
    if (waitingSavers.size === 0) process.on('exit', saveAllAtExit);
    waitingSavers.add(this);
  }

  saveNow(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (waitingSavers.delete(this) && waitingSavers.size === 0) process.off('exit', saveAllAtExit);
    for (const index of this.unsaved()) {
      this.cache.save(index);
      // A failed save is tried again: the disk may have room by then.
      if (!this.cache.warning) this.savedClocks.set(index, index.catalog.clock);
      this.savedAt = Date.now();
      if (this.cache.warning && !this.hasWarned) process.stderr.write(`node-search: ${this.cache.warning}\n`);
      this.hasWarned ||= this.cache.warning !== undefined;
    }
  }

  private unsaved(): FolderIndex[] {
    const hasNews = (index: FolderIndex) =>
      index.catalog.clock !== (this.savedClocks.get(index) ?? 0) || index.documents.finishedCount > 0;
    return [...this.indexes()].filter((index) => !index.core.failure && hasNews(index));
  }
}
