import type { Vault } from '../vault.js';
import type { Cache } from './cache.js';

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
  private readonly savedClocks = new WeakMap<Vault, number>();
  private timer: NodeJS.Timeout | undefined;
  private savedAt = 0;
  private hasWarned = false;

  constructor(
    readonly cache: Cache,
    private readonly vaults: () => Iterable<Vault>,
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
    for (const vault of this.unsaved()) {
      this.cache.save(vault);
      // A failed save is tried again: the disk may have room by then.
      if (!this.cache.warning) this.savedClocks.set(vault, vault.catalog.clock);
      this.savedAt = Date.now();
      if (this.cache.warning && !this.hasWarned) process.stderr.write(`node-search: ${this.cache.warning}\n`);
      this.hasWarned ||= this.cache.warning !== undefined;
    }
  }

  private unsaved(): Vault[] {
    const hasNews = (vault: Vault) =>
      vault.catalog.clock !== (this.savedClocks.get(vault) ?? 0) || vault.documents.finishedCount > 0;
    return [...this.vaults()].filter((vault) => !vault.core.failure && hasNews(vault));
  }
}
