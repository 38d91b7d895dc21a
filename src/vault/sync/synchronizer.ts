import type { Core } from '../../core/core.js';
import { MAX_MEMORY_BYTES } from '../../core/exports.js';
import type { FileId } from '../../core/records.js';
import { isWithin, joinPath } from '../../guard/paths.js';
import { redact } from '../../guard/redact.js';
import { type Catalog, FileFlag } from '../catalog.js';
import type { IndexRules } from '../folder-index.js';
import type { Indexer } from './indexer.js';
import { type Caller, Pacer } from './pacer.js';
import { lstatOrUndefined } from './stamps.js';
import { Tree } from './tree.js';
import { tooManyFiles, WalkedFiles } from './walked-files.js';
import { Watcher } from './watcher.js';

/** Forgetting a folder costs a pass over all files, so with many dirty folders one whole check is quicker. */
const MAX_DIRTY_FOLDERS = 32;
/** A guess that only reserves address space, and never more than a quarter of it. */
const TYPICAL_FILE_BYTES = 4096;
/** So many unchanged files are passed between two looks at the clock. */
const QUICK_STEPS = 16;

/** Brings an index in line with the disk: by the paths that events named, or by a stat of every file. */
export class Synchronizer {
  readonly tree: Tree;
  readonly watcher: Watcher;
  /** 0 until a whole check has finished, and again whenever a check was cut short. */
  private checkedAt = 0;

  constructor(
    private readonly core: Core,
    private readonly catalog: Catalog,
    private readonly indexer: Indexer,
    private readonly rules: IndexRules,
  ) {
    this.watcher = new Watcher(rules.top, rules.maxWatchers);
    this.tree = new Tree(rules, this.watcher);
  }

  /** The changes are put, and not yet committed. */
  async run(caller: Caller, maxAgeMs: number): Promise<void> {
    const changes = await this.watcher.takeChanges();
    const startedAt = Date.now();
    const isRecent = this.checkedAt > 0 && Math.abs(startedAt - this.checkedAt) < maxAgeMs;
    const trustsEvents = changes.isComplete && isRecent && !this.tree.hasUnseenChanges;
    if (trustsEvents && changes.paths.size === 0) return;

    const starts = trustsEvents ? this.startsFor(changes.paths) : [''];
    const lastCheck = starts[0] === '' ? startedAt : this.checkedAt;
    this.checkedAt = 0;
    const pacer = new Pacer(caller);
    const found = new WalkedFiles();
    const suspects: FileId[] = [];
    for (const start of starts) {
      const wasFolder = start === '' || this.tree.folders.has(start);
      await this.tree.scan(start, found, pacer);
      this.collectKnown(start, wasFolder, suspects);
    }
    await this.reconcile(suspects, found, changes.paths, pacer);
    this.checkedAt = lastCheck;
  }

  /** Outer paths first, and none under a folder that is scanned anyway. */
  private startsFor(dirty: ReadonlySet<string>): string[] {
    const affected = [...new Set([...dirty].flatMap((path) => this.tree.affectedBy(path)))].sort();
    const folders = affected.filter((path) => this.tree.folders.has(path));
    if (folders.length > MAX_DIRTY_FOLDERS) return [''];
    return affected.filter((path) => !folders.some((folder) => folder !== path && isWithin(folder, path)));
  }

  private collectKnown(start: string, isFolder: boolean, known: FileId[]): void {
    const file = this.catalog.idOf(start);
    if (file !== undefined) known.push(file);
    if (!isFolder) return;
    this.catalog.paths.forEach((path, other) => {
      if (isWithin(start, path)) known.push(other);
    });
  }

  /** Removes the suspects that were not found, and indexes the found files that are new or changed. */
  private async reconcile(
    suspects: readonly FileId[],
    found: WalkedFiles,
    dirty: ReadonlySet<string>,
    pacer: Pacer,
  ): Promise<void> {
    const { catalog } = this;
    const total = found.all.size;
    let step = 0;
    for (const file of suspects) {
      const path = catalog.pathOf(file);
      const isGone = path !== '' && !found.all.has(path);
      if (isGone) catalog.remove(file);
      if ((isGone || ++step % QUICK_STEPS === 0) && pacer.isDue) await pacer.pause();
    }

    const expected = Math.min(
      found.listedCount,
      (this.rules.maxMemoryBytes ?? MAX_MEMORY_BYTES) / 4 / TYPICAL_FILE_BYTES,
    );
    if (catalog.count === 0) this.core.writer.expect(expected, expected * TYPICAL_FILE_BYTES);
    let done = 0;
    for (const [path, isListed] of found.all) {
      const file = catalog.idOf(path);
      // An event outranks the stamp: on some file systems an edit can leave all of it as it was.
      const isCurrent = file !== undefined && !dirty.has(path) && this.isCurrent(file, path, isListed);
      if (!isCurrent && !this.indexer.index(path, isListed)) this.drop(path, file);
      // Half a file cannot be left in the index, so this is not cancelled.
      if (this.indexer.isInFile) await new Pacer().run(this.indexer.finishFile(path));
      if ((++done % QUICK_STEPS === 0 || !isCurrent) && pacer.isDue) await pacer.pause(done, total);
    }
    this.checkFileCount();
  }

  /** A scan of some paths has counted only those. */
  private checkFileCount(): void {
    const { catalog, rules } = this;
    if (catalog.count <= rules.maxFiles) return;
    const flags = this.core.reader.allFlags();
    const listed = catalog.paths.filter((path, file) => path !== '' && !((flags[file] ?? 0) & FileFlag.Unlisted));
    if (listed.length > rules.maxFiles) throw tooManyFiles(rules, listed);
  }

  private isCurrent(file: FileId, path: string, isListed: boolean): boolean {
    const flags = this.core.reader.flags(file);
    if (flags & FileFlag.Recheck || ((flags & FileFlag.Unlisted) === 0) !== isListed) return false;
    if (!isListed) return true;
    const now = lstatOrUndefined(joinPath(this.rules.top, path));
    const then = this.catalog.stampOf(file);
    return now?.ctimeMs === then.ctimeMs && now.mtimeMs === then.mtimeMs && now.size === then.size;
  }

  private drop(path: string, file: FileId | undefined): void {
    if (file !== undefined) this.catalog.remove(file);
    if (redact(path) !== path) this.tree.problems.set(path, 'its name holds a token');
    else if (path.includes('\ufffd')) this.tree.problems.set(path, 'its name is not valid UTF-8');
  }
}
