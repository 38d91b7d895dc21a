import type { Core } from '../core/core.js';
import type { LinkGraph } from '../core/link-graph.js';
import type { FileId } from '../core/records.js';
import type { Extractor } from '../formats/extractor.js';
import { joinPath, parentOf } from '../guard/paths.js';
import { Catalog, FileFlag } from './catalog.js';
import type { VaultRules } from './rules.js';
import type { Casualties } from './sync/casualties.js';
import { DocumentQueue } from './sync/documents.js';
import { Indexer } from './sync/indexer.js';
import type { Caller } from './sync/pacer.js';
import { Synchronizer } from './sync/synchronizer.js';
import type { Tree } from './sync/tree.js';

const MAX_MEMOS = 48;

/** The index of one folder. Between `refresh` and the end of a call, it does not change. */
export class Vault {
  readonly catalog: Catalog;
  readonly documents: DocumentQueue;
  /** When the index last changed. */
  builtAt: number;
  /** The catalog's clock when the current call began: a file with a later revision was parsed for this call. */
  clockAtCallStart = 0;
  private readonly indexer: Indexer;
  private readonly synchronizer: Synchronizer;
  private readonly memos = new Map<string, unknown>();
  private committedClock = 0;
  private committedLayout = '';

  constructor(
    readonly rules: VaultRules,
    readonly core: Core,
    extractor: () => Promise<Extractor>,
    casualties: Casualties,
    builtAt = Date.now(),
  ) {
    this.builtAt = builtAt;
    this.catalog = new Catalog(core);
    this.indexer = new Indexer(core, this.catalog, rules, casualties);
    this.synchronizer = new Synchronizer(core, this.catalog, this.indexer, rules);
    this.documents = new DocumentQueue(rules.top, this.catalog, this.indexer, extractor);
  }

  /** The real path of its top folder. */
  get top(): string {
    return this.rules.top;
  }

  get tree(): Tree {
    return this.synchronizer.tree;
  }

  /** Why every call has to stat the files, or undefined while watchers are trusted. */
  get notWatchingBecause(): string | undefined {
    return this.synchronizer.watcher.fallbackReason;
  }

  async refresh(caller: Caller, maxAgeMs: number): Promise<void> {
    this.clockAtCallStart = this.catalog.clock;
    await this.synchronizer.run(caller, maxAgeMs);
    this.commit();
  }

  /** Takes in finished documents and makes every change visible. With `purges`, no trace of old versions stays. */
  commit(purges = false): void {
    this.documents.takeIn();
    const hasChanged = this.committedClock !== this.catalog.clock;
    const needsCommit = hasChanged || (purges && this.core.hasGarbage);
    if (needsCommit) this.indexer.commit(purges);
    if (needsCommit || this.committedLayout !== this.tree.layout) this.memos.clear();
    if (hasChanged) this.builtAt = Date.now();
    this.committedClock = this.catalog.clock;
    this.committedLayout = this.tree.layout;
  }

  /** Remembers a derived value until the index changes. One key must always hold one type. */
  memo<Value>(key: string, compute: () => Value): Value {
    const value = this.memos.has(key) ? (this.memos.get(key) as Value) : compute();
    // Insertion order is the order of last use.
    this.memos.delete(key);
    this.memos.set(key, value);
    if (this.memos.size > MAX_MEMOS) this.memos.delete(this.memos.keys().next().value ?? '');
    return value;
  }

  /** The files that have this flag. */
  filesWith(flag: FileFlag): readonly FileId[] {
    return this.memo(`flag ${flag}`, () => {
      const files: FileId[] = [];
      const flags = this.core.reader.allFlags();
      for (let file = 0; file < flags.length; file++) if ((flags[file] ?? 0) & flag) files.push(file);
      return files;
    });
  }

  get pending(): readonly FileId[] {
    return this.filesWith(FileFlag.Pending);
  }

  /** The nearest folder at or above `folder` that holds `.obsidian`, no higher than `ceiling`. */
  obsidianVaultOf(folder: string, ceiling = ''): string | undefined {
    for (let at = folder; ; at = parentOf(at)) {
      if (this.tree.obsidianVaults.has(at)) return at;
      if (at === ceiling || at === '') return undefined;
    }
  }

  /** The links among the files under `base`. */
  graphOf(base: string): LinkGraph {
    return this.memo(`graph ${base}`, () => this.core.resolver.graph(base, this.tree.obsidianVaults.has(base)));
  }

  /** The graph that a file belongs to: that of its Obsidian vault, else that of the whole index. */
  graphAround(file: FileId): LinkGraph {
    return this.graphOf(this.obsidianVaultOf(parentOf(this.catalog.pathOf(file))) ?? '');
  }

  /** An inner path as answers write it. */
  display(inner: string): string {
    return this.rules.guard.display(joinPath(this.top, inner));
  }

  displayPathOf(file: FileId): string {
    return this.display(this.catalog.pathOf(file));
  }

  /** Every file whose content is missing from the index, and every place that the walk could not go, by path. */
  skipped(): { path: string; reason: string }[] {
    const files = this.filesWith(FileFlag.Skipped).map(
      (file) => [this.catalog.pathOf(file), this.catalog.skipOf(file)?.reason ?? ''] as const,
    );
    return [...files, ...this.tree.problems]
      .map(([path, reason]) => ({ path: this.display(path), reason }))
      .sort((a, b) => (a.path < b.path ? -1 : 1));
  }

  /** Stops watching and extracting. What is indexed can still be read. */
  close(): void {
    this.synchronizer.watcher.close();
    this.documents.stop();
  }
}
