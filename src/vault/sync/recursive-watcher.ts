import { type FSWatcher, watch } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { isUnc, isWithin, joinPath, nameOf, parentOf, withSlashes } from '../../guard/paths.js';
import { systemCodeOf } from '../../support/errors.js';
import type { IndexRules } from '../folder-index.js';
import { lstatOrUndefined, racyFlag } from './stamps.js';
import { type Changes, MAX_DIRTY_PATHS, type Watcher } from './watcher.js';

/** A stat of every file misses nothing, so it is kept while it takes less than this. */
const STAT_BUDGET_MS = 25;

interface WatchedFolder {
  readonly onlyNames: readonly string[] | undefined;
  /** Undefined when it was too young to prove anything. */
  readonly stamp: string | undefined;
}

/**
 * For macOS and Windows, whose events come late and can be lost. One watcher covers the whole tree, and each call also
 * compares the stamp of every folder, which moves when an entry comes, goes or is replaced. So only an edit in place
 * depends on its event.
 */
export class RecursiveWatcher implements Watcher {
  readonly reportsLate = true;
  private readonly folders = new Map<string, WatchedFolder>();
  private watcher: FSWatcher | undefined;
  private isStatSlow = false;
  private lastingReason: string | undefined;
  private dirty = new Set<string>();
  private missedEvents = false;

  constructor(
    private readonly rules: IndexRules,
    private readonly isIndexed: (path: string) => boolean,
  ) {
    if (isUnc(rules.top)) this.lastingReason = 'it is on a network drive';
    if (rules.isStrict) this.lastingReason = 'strict_freshness is on';
    if (rules.maxWatchers === 0) this.lastingReason = 'a single call needs no watchers';
  }

  get fallbackReason(): string | undefined {
    return this.watcher ? undefined : (this.lastingReason ?? 'this platform reports changes late');
  }

  add(folder: string, onlyNames?: readonly string[]): void {
    if (this.watcher) this.folders.set(folder, { onlyNames, stamp: this.stampOf(folder, onlyNames) });
  }

  prune(folder: string, isKept: (folder: string) => boolean): void {
    for (const path of this.folders.keys()) if (isWithin(folder, path) && !isKept(path)) this.folders.delete(path);
  }

  async takeChanges(): Promise<Changes> {
    if (this.watcher) {
      // After two turns, a whole poll has delivered the events that have arrived.
      await nextTurn();
      await nextTurn();
    }
    const changes = { paths: this.dirty, isComplete: this.watcher !== undefined && !this.missedEvents };
    this.dirty = new Set();
    this.missedEvents = false;
    for (const [folder, { onlyNames, stamp }] of this.folders) {
      if (stamp !== undefined && stamp === this.stampOf(folder, onlyNames)) continue;
      changes.paths.add(folder);
      // The walk adds it again if it is still there.
      this.folders.delete(folder);
    }
    // The whole check that follows finds what changed before the watcher began.
    if (!this.watcher && this.isStatSlow && this.lastingReason === undefined) this.start();
    return changes;
  }

  afterWholeCheck(milliseconds: number): void {
    this.isStatSlow = milliseconds >= (this.rules.statBudgetMs ?? STAT_BUDGET_MS);
    if (!this.isStatSlow) this.stop();
  }

  close(): void {
    this.giveUp('it is closed');
  }

  private start(): void {
    try {
      this.watcher = watch(this.rules.top, { persistent: false, recursive: true }, (kind, name) => {
        if (name === null || this.dirty.size >= MAX_DIRTY_PATHS) this.missedEvents = true;
        else this.notice(kind, withSlashes(name));
      });
      this.watcher.on('error', () => this.giveUp('a watcher failed'));
    } catch (error) {
      this.giveUp(`a watcher could not be created (${systemCodeOf(error)})`);
    }
  }

  /**
   * A name that the index lacks is never taken for an entry: it may be a short name, or the old spelling of a file
   * that was renamed to another case, and the disk answers to both. Its folder is listed instead.
   */
  private notice(kind: string, path: string): void {
    const parent = parentOf(path);
    if (this.isIndexed(path) || (nameOf(path) === '.gitignore' && this.folders.has(parent))) this.dirty.add(path);
    else if (kind === 'rename' && this.folders.has(parent) && !this.folders.get(parent)?.onlyNames) {
      this.dirty.add(parent);
    }
  }

  private stampOf(folder: string, onlyNames: readonly string[] = ['']): string | undefined {
    const absolute = joinPath(this.rules.top, folder);
    let stamp = '';
    for (const name of onlyNames) {
      const stats = lstatOrUndefined(joinPath(absolute, name));
      if (stats && racyFlag(stats)) return undefined;
      stamp += `${stats?.ino} ${stats?.ctimeMs} ${stats?.mtimeMs};`;
    }
    return stamp;
  }

  private stop(): void {
    this.watcher?.close();
    this.watcher = undefined;
    this.folders.clear();
  }

  private giveUp(reason: string): void {
    this.lastingReason ??= reason;
    this.stop();
  }
}
