import type { Settings } from '../config/settings.js';
import type { Guard, Place } from '../guard/guard.js';
import { innerPath, nameOf, parentOf } from '../guard/paths.js';
import { NodeSearchError } from '../support/errors.js';
import { LIMITS } from '../support/limits.js';
import { FileFlag } from './catalog.js';
import type { FileRef } from './file-lookup.js';
import { realPathOfFile } from './file-lookup.js';
import type { VaultPool } from './pool.js';
import type { VaultRules } from './rules.js';
import { Scope } from './scope.js';
import type { Caller } from './sync/pacer.js';
import { isNeverEntered } from './sync/skip-rules.js';
import type { Vault } from './vault.js';

export interface IndexOptions {
  /** The process makes one call, so watching would be wasted. */
  readonly singleCall?: boolean;
  /** Lower limits than the product's own. */
  readonly limits?: Partial<Pick<VaultRules, 'maxFiles' | 'maxWatchers' | 'maxMemoryBytes'>>;
}

export interface ScopeOptions {
  /**
   * `names`: paths, sizes and times. `notes`: also everything about Markdown. `text`: also the words of every format,
   * which may mean waiting for documents. A root's own index always has the first two.
   */
  readonly needs: 'names' | 'notes' | 'text';
  /** How deep the call looks; 1 is the folder's own entries. It only spares work: a scope may hold more. */
  readonly depth?: number;
  /** Takes in dot-folders too. */
  readonly hidden?: boolean;
  /** Parses every file again. */
  readonly rebuild?: boolean;
}

/** A temporary index serves a place that no root's index covers. These rules set it apart from a root's. */
type TemporaryRules = Pick<VaultRules, 'reads' | 'entersHidden' | 'maxDepth' | 'onlyFile'>;

const MAX_TEMPORARY_WATCHERS = 4096;
const READS = { names: 'nothing', notes: 'notes', text: 'everything' } as const;

/** Says which index serves a place that has passed the guard. It lasts for one call, and refreshes each index once. */
export class Indexes {
  readonly opened = new Set<Vault>();

  constructor(
    readonly guard: Guard,
    private readonly pool: VaultPool,
    private readonly settings: Settings,
    private readonly options: IndexOptions,
  ) {}

  /** The top of the index that serves a root: a root inside another shares its index, unless that walk passes it by. */
  topOf(root: string): string {
    const walkReaches = (outer: string) =>
      innerPath(outer, root)
        ?.split('/')
        .every((step) => !isNeverEntered(step));
    return this.guard.roots.reduce(
      (top, { real }) => (real.length < top.length && walkReaches(real) ? real : top),
      root,
    );
  }

  async scopeOf(place: Place, caller: Caller, { needs, depth, hidden, rebuild }: ScopeOptions): Promise<Scope> {
    const root = this.guard.nearestRootOf(place.real);
    if (root !== undefined) {
      const top = this.topOf(root);
      const vault = await this.open(top, caller, hidden ? { entersHidden: true, reads: 'notes' } : undefined, rebuild);
      const folder = innerPath(top, place.real) ?? '';
      const walked = vault.tree.folders.get(folder);
      if (walked && (needs === 'notes' || !walked.isNotesOnly)) return new Scope(vault, folder, place.root ?? root);
    }
    // A skipped folder that a call names, or one outside the roots.
    const temporary = { reads: READS[needs], entersHidden: hidden, maxDepth: depth };
    return new Scope(await this.open(place.real, caller, temporary, rebuild), '', place.root ?? place.real);
  }

  /** In its root's index if that knows it, so that its links are known too. */
  async fileAt(real: string, caller: Caller): Promise<FileRef> {
    const root = this.guard.nearestRootOf(real);
    const known = root === undefined ? undefined : refTo(await this.open(this.topOf(root), caller), real);
    return known ?? this.fileInTemporaryIndex(real, caller);
  }

  /** The same file in an index that holds its text. */
  async withText(ref: FileRef, caller: Caller): Promise<FileRef> {
    const { vault, file } = hasText(ref) ? ref : await this.fileInTemporaryIndex(realPathOfFile(ref), caller);
    if (vault.catalog.has(file, FileFlag.Pending)) {
      await vault.documents.extract(file);
      vault.commit();
    }
    return { vault, file };
  }

  /** A file that no root's index reads is served by the folder that was searched for it, or else indexed by itself. */
  private async fileInTemporaryIndex(real: string, caller: Caller): Promise<FileRef> {
    const searched = this.pool.temporary.find((vault) => hasText(refTo(vault, real)));
    const known = searched && refTo(await this.open(searched.top, caller, searched.rules), real);
    if (known && hasText(known)) return known;
    const temporary = { reads: 'everything', onlyFile: nameOf(real) } as const;
    const alone = refTo(await this.open(parentOf(real) || '/', caller, temporary), real);
    if (alone) return alone;
    const reason = 'it is gone, or its name holds a token';
    throw new NodeSearchError('not_found', `${this.guard.display(real)} cannot be read: ${reason}.`);
  }

  /** Without `temporary`, the lasting index of a root. */
  private async open(top: string, caller: Caller, temporary?: TemporaryRules, rebuilds = false): Promise<Vault> {
    const { guard, settings, options } = this;
    const isWatched = !options.singleCall && temporary?.onlyFile === undefined;
    const rules: VaultRules = {
      reads: settings.tools.every((tool) => tool === 'node_search') ? 'notes' : 'everything',
      ...temporary,
      top,
      guard,
      isInsideRoot: guard.rootOf(top) !== undefined,
      maxFiles: LIMITS.filesInWalk,
      maxWatchers: isWatched ? (temporary ? MAX_TEMPORARY_WATCHERS : Number.POSITIVE_INFINITY) : 0,
      ...options.limits,
    };
    const vault = this.pool.get(rules, temporary === undefined, rebuilds);
    if (this.opened.has(vault)) return vault;
    try {
      await vault.refresh(caller, settings.refreshSeconds * 1000);
    } catch (error) {
      if (error instanceof NodeSearchError && !vault.core.failure) this.pool.drop(vault);
      throw error;
    }
    this.opened.add(vault);
    return vault;
  }
}

function refTo(vault: Vault, real: string): FileRef | undefined {
  const file = vault.catalog.idOf(innerPath(vault.top, real) ?? '');
  return file === undefined ? undefined : { vault, file };
}

function hasText(ref: FileRef | undefined): boolean {
  if (!ref) return false;
  const { catalog, rules } = ref.vault;
  if (rules.reads === 'notes') return catalog.isNote(ref.file);
  return rules.reads === 'everything' && !catalog.has(ref.file, FileFlag.Unlisted);
}
