import { Core } from '../core/core.js';
import type { Extractor } from '../formats/extractor.js';
import type { Cache } from './cache/cache.js';
import type { VaultRules } from './rules.js';
import { FailureHistory } from './sync/failure-history.js';
import { lstatOrUndefined } from './sync/stamps.js';
import { Vault } from './vault.js';

/** Folders and single files that no root's index covers are kept in memory; the least recently used go first. */
const MAX_TEMPORARY_FOLDERS = 4;
const MAX_TEMPORARY_FILES = 8;

interface Entry {
  readonly vault: Vault;
  readonly isRoot: boolean;
  /** Of the top folder and the guard. Watchers follow a folder that is moved away, so this is checked on each call. */
  readonly identity: string;
  readonly failures: FailureHistory;
}

/** The indexes that are in memory. */
export class VaultPool {
  /** In order of last use. */
  private readonly entries = new Map<string, Entry>();

  constructor(
    private readonly cache: Cache | undefined,
    private readonly extractor: () => Promise<Extractor>,
  ) {}

  get all(): Vault[] {
    return [...this.entries.values()].map((entry) => entry.vault);
  }

  get ofRoots(): Vault[] {
    return [...this.entries.values()].filter((entry) => entry.isRoot).map((entry) => entry.vault);
  }

  get temporary(): Vault[] {
    return [...this.entries.values()].filter((entry) => !entry.isRoot).map((entry) => entry.vault);
  }

  /** The index for these rules, not yet refreshed. Only a root's is kept for good, and in the cache. */
  get(rules: VaultRules, isRoot: boolean, rebuilds: boolean): Vault {
    const key = [rules.top, isRoot, rules.reads, rules.entersHidden, rules.maxDepth, rules.onlyFile].join('\0');
    const stats = lstatOrUndefined(rules.top);
    const identity = `${stats?.dev} ${stats?.ino} ${rules.guard.fingerprint}`;
    let entry = this.entries.get(key);
    if (!entry || rebuilds || entry.identity !== identity || entry.vault.core.failure) {
      const failed = entry?.vault.core.failure ? entry : undefined;
      entry?.vault.close();
      // When a root or an excluded folder has come to mean another place, no call will ask for the old indexes again.
      for (const vault of this.all) if (vault.rules.guard.fingerprint !== rules.guard.fingerprint) this.drop(vault);
      const failures = failed?.failures ?? new FailureHistory();
      const stored = isRoot && !rebuilds && !failed ? this.cache?.load(rules) : undefined;
      const core = stored?.core ?? new Core(rules.maxMemoryBytes);
      entry = {
        vault: new Vault(rules, core, this.extractor, failures, stored?.builtAt),
        isRoot,
        identity,
        failures,
      };
    }
    this.entries.delete(key);
    this.entries.set(key, entry);
    if (!isRoot) this.evict(rules.onlyFile !== undefined);
    return entry.vault;
  }

  /** For a vault whose walk was refused: it would hold watchers and memory for nothing. */
  drop(vault: Vault): void {
    vault.close();
    for (const [key, entry] of this.entries) if (entry.vault === vault) this.entries.delete(key);
  }

  private evict(areFiles: boolean): void {
    const kind = this.temporary.filter((vault) => (vault.rules.onlyFile !== undefined) === areFiles);
    for (const vault of kind.slice(0, -(areFiles ? MAX_TEMPORARY_FILES : MAX_TEMPORARY_FOLDERS))) this.drop(vault);
  }
}
