import { setTimeout as sleep } from 'node:timers/promises';
import type { Settings } from '../config/settings.js';
import type { Extractor } from '../formats/extractor.js';
import { Guard, type Place } from '../guard/guard.js';
import { innerPath, nameOf, parentOf } from '../guard/paths.js';
import { NodeSearchError } from '../support/errors.js';
import { LIMITS } from '../support/limits.js';
import { nearNames } from '../support/near-names.js';
import { Cache } from './cache/cache.js';
import { Saver } from './cache/saver.js';
import { FileFlag } from './catalog.js';
import { type FileRef, fileNamed, parseReference } from './file-lookup.js';
import { VaultPool } from './pool.js';
import type { VaultRules } from './rules.js';
import { Scope } from './scope.js';
import type { Caller } from './sync/pacer.js';
import { isNeverEntered } from './sync/skip-rules.js';
import type { Vault } from './vault.js';

export interface WorkspaceOptions {
  /** A server answers from the documents that are ready, and extracts the rest between calls. */
  readonly waitForDocuments: boolean;
  /** The process makes one call, so watching would be wasted. */
  readonly singleCall?: boolean;
  /** Lower limits than the product's own. */
  readonly limits?: Partial<Pick<VaultRules, 'maxFiles' | 'maxWatchers' | 'maxMemoryBytes'>> & {
    documentWaitMs?: number;
  };
}

export interface OpenOptions {
  /**
   * `names`: paths, sizes and times. `notes`: also everything about Markdown. `text`: also the words of every format,
   * which may mean waiting for documents. A root's own index always has the first two.
   */
  readonly needs: 'names' | 'notes' | 'text';
  /** For the tools that `allow_any_path` applies to. */
  readonly mayLeaveRoots?: boolean;
  /** How deep the call looks; 1 is the folder's own entries. It only spares work: a scope may hold more. */
  readonly depth?: number;
  /** Takes in dot-folders too. */
  readonly hidden?: boolean;
  /** Parses every file again. */
  readonly rebuild?: boolean;
}

const DOCUMENT_WAIT_MS = 10_000;
const PROGRESS_INTERVAL_MS = 200;
const MAX_SIDE_WATCHERS = 4096;

/** Everything that the tools may read, behind the guard. Calls come one at a time, each inside `during`. */
export class Workspace {
  private readonly pool: VaultPool;
  private readonly saver: Saver | undefined;
  private startedExtractor: Promise<Extractor> | undefined;
  private currentGuard: Guard | undefined;
  private readonly refreshed = new Set<Vault>();

  constructor(
    readonly settings: Settings,
    private readonly options: WorkspaceOptions,
  ) {
    const cache = settings.cache === null ? undefined : new Cache(settings.cache);
    this.pool = new VaultPool(cache, () => this.extractor());
    this.saver = cache && new Saver(cache, () => this.pool.ofRoots);
  }

  get guard(): Guard {
    this.currentGuard ??= new Guard(this.settings);
    return this.currentGuard;
  }

  get waitsForDocuments(): boolean {
    return this.options.waitForDocuments;
  }

  get cacheWarning(): string | undefined {
    return this.saver?.cache.warning;
  }

  /** The worker that reads documents and parses code. */
  extractor(): Promise<Extractor> {
    this.startedExtractor ??= import('../formats/extractor.js').then(({ Extractor }) => new Extractor());
    return this.startedExtractor;
  }

  /** Runs one call. Each index that it opens is checked against the disk once. */
  async during<Result>(call: () => Promise<Result>): Promise<Result> {
    if (this.saver) this.saver.isCallRunning = true;
    try {
      return await call();
    } finally {
      if (!this.options.waitForDocuments) {
        for (const vault of this.refreshed) if (vault.pending.length > 0) void vault.documents.drain(vault.pending);
      }
      this.refreshed.clear();
      this.currentGuard = undefined;
      if (this.saver) this.saver.isCallRunning = false;
      this.saver?.schedule();
    }
  }

  /** The folder that a caller named. An unknown one is `not_found`, with near names. */
  async open(folder: string, caller: Caller, options: OpenOptions): Promise<Scope> {
    const place = this.guard.locate(folder, options.mayLeaveRoots === true);
    if (!place) throw await this.unknownFolder(folder, caller);
    if (!place.isFolder) {
      const parent = this.guard.display(parentOf(place.real));
      throw new NodeSearchError(
        'invalid_argument',
        `"${folder}" is a file, not a folder. Pass its folder, "${parent}".`,
      );
    }
    const scope = await this.scopeOf(place, caller, options);
    if (options.needs === 'text') await this.awaitDocuments([scope], caller);
    return scope;
  }

  /** The named folder, or without one every root that exists. No file is in two of the scopes. */
  async openAll(folder: string | undefined, caller: Caller, options: OpenOptions): Promise<Scope[]> {
    if (folder !== undefined) return [await this.open(folder, caller, options)];
    const roots = this.guard.roots.filter((root) => root.exists).map((root) => root.real);
    if (roots.length === 0) throw this.missingRoot();
    const scopes: Scope[] = [];
    for (const real of roots.filter((root) => this.topOf(root) === root)) {
      scopes.push(await this.scopeOf({ real, isFolder: true, root: real }, caller, options));
    }
    if (options.needs === 'text') await this.awaitDocuments(scopes, caller);
    return scopes;
  }

  /**
   * The file that a caller named by path, by note name or as a wikilink, whose `#` part comes back as `subpath`.
   * With `needs: 'text'`, a document's text is there on return.
   */
  async openFile(reference: string, caller: Caller, options: OpenOptions): Promise<FileRef & { subpath?: string }> {
    const { name, subpath } = parseReference(reference);
    const locate = (path: string) => this.guard.locate(path, options.mayLeaveRoots === true);
    const asTyped = locate(name);
    const place = asTyped?.isFolder === false ? asTyped : locate(`${name}.md`);
    const roots = async () => (await this.openAll(undefined, caller, { needs: 'notes' })).map((scope) => scope.vault);
    const { vault, file } =
      place?.isFolder === false ? await this.fileAt(place, caller) : fileNamed(await roots(), name);
    if (options.needs !== 'text') return { vault, file, subpath };
    const isUnread =
      vault.catalog.has(file, FileFlag.Unlisted) || (vault.rules.reads !== 'everything' && !vault.catalog.isNote(file));
    const found = isUnread
      ? await this.fileAlone(`${vault.top}/${vault.catalog.pathOf(file)}`, caller)
      : { vault, file };
    if (found.vault.catalog.has(found.file, FileFlag.Pending)) {
      await found.vault.documents.extract(found.file);
      found.vault.commit();
    }
    return { ...found, subpath };
  }

  /** Writes the snapshots, and stops the watchers and the worker. */
  async close(): Promise<void> {
    for (const vault of this.pool.all) vault.close();
    this.saver?.saveNow();
    await (await this.startedExtractor)?.close();
  }

  /** The top of the index that serves a root: a root inside another shares its index, unless that walk passes it by. */
  private topOf(root: string): string {
    const walkReaches = (outer: string) =>
      innerPath(outer, root)
        ?.split('/')
        .every((step) => !isNeverEntered(step));
    const outers = this.guard.roots
      .map(({ real }) => real)
      .filter((outer) => walkReaches(outer) && !this.guard.isExcluded(root));
    return outers.reduce((top, outer) => (outer.length < top.length ? outer : top), root);
  }

  /** The root whose walk may reach `real`: the innermost one. */
  private nearestRoot(real: string): string | undefined {
    const holders = this.guard.roots.map((root) => root.real).filter((root) => innerPath(root, real) !== undefined);
    return holders.sort((a, b) => b.length - a.length)[0];
  }

  private async scopeOf(place: Place, caller: Caller, options: OpenOptions): Promise<Scope> {
    const root = this.nearestRoot(place.real);
    if (root !== undefined) {
      const top = this.topOf(root);
      const vault = options.hidden
        ? await this.vaultAt(top, caller, { entersHidden: true, reads: 'notes' }, options.rebuild)
        : await this.vaultAt(top, caller, undefined, options.rebuild);
      const folder = innerPath(top, place.real) ?? '';
      const walked = vault.tree.folders.get(folder);
      if (walked && (options.needs === 'notes' || !walked.isNotesOnly))
        return new Scope(vault, folder, place.root ?? root);
    }
    // A skipped folder that a call names, or one outside the roots.
    const reads = ({ names: 'nothing', notes: 'notes', text: 'everything' } as const)[options.needs];
    const side = { reads, entersHidden: options.hidden, maxDepth: options.depth };
    return new Scope(await this.vaultAt(place.real, caller, side, options.rebuild), '', place.root ?? place.real);
  }

  private async fileAt({ real }: Place, caller: Caller): Promise<FileRef> {
    const root = this.nearestRoot(real);
    const knows = (vault: Vault) => vault.catalog.idOf(innerPath(vault.top, real) ?? '');
    const searched =
      root === undefined
        ? this.pool.all.find((vault) => vault.rules.reads === 'everything' && knows(vault) !== undefined)
        : undefined;
    const vault =
      root === undefined
        ? searched && (await this.vaultAt(searched.top, caller, searched.rules))
        : await this.vaultAt(this.topOf(root), caller);
    const file = vault && knows(vault);
    return vault && file !== undefined ? { vault, file } : this.fileAlone(real, caller);
  }

  /** A file that no walk reaches is indexed by itself. */
  private async fileAlone(real: string, caller: Caller): Promise<FileRef> {
    const onlyFile = nameOf(real);
    const vault = await this.vaultAt(parentOf(real) || '/', caller, { reads: 'everything', onlyFile });
    const file = vault.catalog.idOf(onlyFile);
    if (file === undefined)
      throw new NodeSearchError(
        'not_found',
        `${this.guard.display(real)} cannot be read: it is gone, or its name holds a token.`,
      );
    return { vault, file };
  }

  /** Without `side`, the lasting index of a root. */
  private async vaultAt(
    top: string,
    caller: Caller,
    side?: Pick<VaultRules, 'reads' | 'entersHidden' | 'maxDepth' | 'onlyFile'>,
    rebuilds = false,
  ): Promise<Vault> {
    const { guard, settings, options } = this;
    const isWatched = !options.singleCall && side?.onlyFile === undefined;
    const rules: VaultRules = {
      reads: settings.tools.every((tool) => tool === 'node_search') ? 'notes' : 'everything',
      ...side,
      top,
      guard,
      isInsideRoot: guard.rootOf(top) !== undefined,
      maxFiles: LIMITS.filesInWalk,
      maxWatchers: isWatched ? (side ? MAX_SIDE_WATCHERS : Number.POSITIVE_INFINITY) : 0,
      ...options.limits,
    };
    const vault = this.pool.get(rules, side === undefined, rebuilds);
    if (this.refreshed.has(vault)) return vault;
    try {
      await vault.refresh(caller, settings.refreshSeconds * 1000);
    } catch (error) {
      if (error instanceof NodeSearchError && !vault.core.failure) this.pool.drop(vault);
      throw error;
    }
    this.refreshed.add(vault);
    return vault;
  }

  private async awaitDocuments(scopes: readonly Scope[], caller: Caller): Promise<void> {
    const waiting = scopes.filter((scope) => scope.vault.pending.length > 0);
    if (waiting.length === 0) return;
    const total = waiting.reduce((sum, scope) => sum + scope.pending.length, 0);
    const waitMs = this.options.waitForDocuments
      ? Number.POSITIVE_INFINITY
      : (this.options.limits?.documentWaitMs ?? DOCUMENT_WAIT_MS);
    const deadline = Date.now() + waitMs;
    const drained = Promise.all(waiting.map((scope) => scope.vault.documents.drain(scope.pending))).then(() => true);
    while (!(await Promise.race([drained, sleep(Math.min(PROGRESS_INTERVAL_MS, waitMs), false, { ref: false })]))) {
      caller.signal?.throwIfAborted();
      caller.onProgress?.(
        Math.min(
          total,
          waiting.reduce((sum, { vault }) => sum + vault.documents.finishedCount, 0),
        ),
        total,
      );
      if (Date.now() >= deadline) break;
    }
    for (const { vault } of waiting) vault.commit();
  }

  private missingRoot(): NodeSearchError {
    const missing = this.guard.roots.filter((root) => !root.exists).map((root) => root.real);
    const repair = 'Create it, or set roots (NODE_SEARCH_ALLOWED_ROOTS, --root) to the folder that holds the notes.';
    return new NodeSearchError('not_found', `The root ${missing.join(', ')} does not exist. ${repair}`);
  }

  private async unknownFolder(folder: string, caller: Caller): Promise<NodeSearchError> {
    const scopes = await this.openAll(undefined, caller, { needs: 'names' });
    const known = scopes.flatMap(({ vault }) =>
      [...vault.tree.folders.keys()].filter(Boolean).map((inner) => vault.display(inner)),
    );
    const wanted = folder.replaceAll('\\', '/').replace(/\/+$/, '');
    const names = new Set(nearNames(nameOf(wanted), new Set(known.map(nameOf))));
    const near = [
      ...new Set([...nearNames(wanted, known), ...known.filter((path) => names.has(nameOf(path))).sort()]),
    ].slice(0, 3);
    const repair = near.length > 0 ? `Did you mean: ${near.join(', ')}?` : 'Use "." for the whole root.';
    return new NodeSearchError('not_found', `There is no folder "${folder}". ${repair}`);
  }
}
