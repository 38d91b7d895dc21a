import type { Guard } from '../../guard/guard.js';
import { finish, type Steps } from '../../support/steps.js';
import type { FolderIndex } from '../folder-index.js';
import { Pacer } from '../sync/pacer.js';
import type { Cache } from './cache.js';

/** A first build is worth saving at once. Later changes are cheap to find again, so they are saved in batches. */
const FIRST_SAVE_DELAY_MS = 1000;
const SAVE_INTERVAL_MS = 60_000;

/** One listener serves every workspace of the process. */
const waitingSavers = new Set<Saver>();
const saveAllAtExit = () => {
  for (const saver of waitingSavers) saver.saveAtExit();
};

/** Decides when snapshots are written: between calls, and at the latest when the process exits. */
export class Saver {
  /** A save compacts the index, which no call may see. */
  private isCallRunning = false;
  private saving: { readonly steps: Steps; readonly ended: Promise<void> } | undefined;
  private readonly savedClocks = new WeakMap<FolderIndex, number>();
  /** The guard of the latest call, while the cache has yet to be cleared of what it excludes. */
  private guardToApply: Guard | undefined;
  private appliedFingerprint: string | undefined;
  private timer: NodeJS.Timeout | undefined;
  private savedAt = 0;
  private hasWarned = false;

  constructor(
    readonly cache: Cache,
    private readonly indexes: () => Iterable<FolderIndex>,
  ) {}

  /** Waits for a save that is under way. No other starts until `release`. */
  async holdForCall(): Promise<void> {
    this.isCallRunning = true;
    await this.saving?.ended;
  }

  release(guard: Guard | undefined): void {
    this.isCallRunning = false;
    if (guard?.excludesAnything && guard.fingerprint !== this.appliedFingerprint) this.guardToApply = guard;
    this.schedule();
  }

  /** Call when there may be something to save. */
  schedule(): void {
    if (this.timer || (this.unsaved().length === 0 && !this.guardToApply)) return;
    const delay = Math.max(FIRST_SAVE_DELAY_MS, this.savedAt + SAVE_INTERVAL_MS - Date.now());
    this.timer = setTimeout(() => {
      this.timer = undefined;
      if (!this.isCallRunning && !this.saving) void this.saveInSlices();
    }, delay).unref();
    if (waitingSavers.size === 0) process.on('exit', saveAllAtExit);
    waitingSavers.add(this);
  }

  async close(): Promise<void> {
    await this.saving?.ended;
    await this.saveInSlices();
  }

  saveAtExit(): void {
    finish(this.saving?.steps ?? this.save());
  }

  private saveInSlices(): Promise<void> {
    const steps = this.save();
    const ended = new Pacer().run(steps).finally(() => {
      this.saving = undefined;
    });
    this.saving = { steps, ended };
    return ended;
  }

  private *save(): Steps {
    clearTimeout(this.timer);
    this.timer = undefined;
    for (const index of this.unsaved()) {
      yield* this.cache.save(index);
      // A failed save is tried again: the disk may have room by then.
      if (!this.cache.warning) this.savedClocks.set(index, index.catalog.clock);
      this.savedAt = Date.now();
      if (this.cache.warning && !this.hasWarned) process.stderr.write(`node-search: ${this.cache.warning}\n`);
      this.hasWarned ||= this.cache.warning !== undefined;
    }
    if (this.guardToApply) {
      yield* this.cache.dropExcluded(this.guardToApply, [...this.indexes()]);
      this.appliedFingerprint = this.guardToApply.fingerprint;
      this.guardToApply = undefined;
    }
    if (!this.timer && waitingSavers.delete(this) && waitingSavers.size === 0) process.off('exit', saveAllAtExit);
  }

  private unsaved(): FolderIndex[] {
    const hasNews = (index: FolderIndex) =>
      index.catalog.clock !== (this.savedClocks.get(index) ?? 0) || index.documents.finishedCount > 0;
    // The process may exit while a put or a commit is paused.
    return [...this.indexes()].filter((index) => !index.core.failure && !index.core.isPaused && hasNews(index));
  }
}
