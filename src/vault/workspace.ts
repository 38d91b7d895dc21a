import { setTimeout as sleep } from 'node:timers/promises';
import type { Settings } from '../config/settings.js';
import type { Extractor } from '../formats/extractor.js';
import { Guard, type Place } from '../guard/guard.js';
import { nameOf, parentOf } from '../guard/paths.js';
import { isSecretFile } from '../guard/secret-files.js';
import { NodeSearchError } from '../support/errors.js';
import { readLink } from '../values/value.js';
import { Cache, Saver } from './cache/cache.js';
import { type FileRef, fileNamed, unknownFolder } from './file-lookup.js';
import type { FolderIndex } from './folder-index.js';
import { type IndexOptions, IndexPool, IndexRouter, type ScopeOptions } from './indexes.js';
import type { Scope } from './scope.js';
import type { Caller } from './sync/pacer.js';

export interface WorkspaceOptions extends IndexOptions {
  /** A server answers from the documents that are ready, and extracts the rest between calls. */
  readonly waitForDocuments: boolean;
  readonly limits?: IndexOptions['limits'] & { readonly documentWaitMs?: number };
}

export interface OpenOptions extends ScopeOptions {
  /** For the tools that `allow_any_path` applies to. */
  readonly mayLeaveRoots?: boolean;
}

const DOCUMENT_WAIT_MS = 10_000;

/** Everything that the tools may read, behind the guard. Calls come one at a time, each inside `during`. */
export class Workspace {
  private readonly pool: IndexPool;
  private readonly saver: Saver | undefined;
  private startedExtractor: Promise<Extractor> | undefined;
  private routerOfCall: IndexRouter | undefined;

  constructor(
    readonly settings: Settings,
    private readonly options: WorkspaceOptions,
  ) {
    const cache = settings.cache === null ? undefined : new Cache(settings.cache);
    this.pool = new IndexPool(cache, () => this.extractor());
    this.saver = cache && new Saver(cache, () => this.pool.ofRoots);
  }

  get guard(): Guard {
    return this.router.guard;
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
      for (const index of this.routerOfCall?.opened ?? []) this.goOnExtracting(index);
      this.routerOfCall = undefined;
      if (this.saver) this.saver.isCallRunning = false;
      this.saver?.schedule();
    }
  }

  /** The folder that a caller named. An unknown one is `not_found`, with near names. */
  async open(folder: string, caller: Caller, options: OpenOptions): Promise<Scope> {
    const place = this.guard.locate(folder, options.mayLeaveRoots === true);
    if (!place) throw unknownFolder(await this.rootIndexes(caller), folder);
    if (!place.isFolder) {
      const repair = `Pass its folder, "${this.guard.display(parentOf(place.real))}".`;
      throw new NodeSearchError('invalid_argument', `"${folder}" is a file, not a folder. ${repair}`);
    }
    const scope = await this.router.scopeOf(place, caller, options);
    if (options.needs === 'text') await awaitDocuments([scope], caller, this.documentWaitMs);
    return scope;
  }

  /** The named folder, or without one every root that may be read. No file is in two of the scopes. */
  async openAll(folder: string | undefined, caller: Caller, options: OpenOptions): Promise<Scope[]> {
    if (folder !== undefined) return [await this.open(folder, caller, options)];
    const scopes: Scope[] = [];
    for (const real of this.guard.readableRoots()) {
      const top = this.router.topOf(real);
      if (top !== real && top !== this.guard.enclosingVault) continue;
      scopes.push(await this.router.scopeOf({ real, isFolder: true, root: real }, caller, options));
    }
    if (options.needs === 'text') await awaitDocuments(scopes, caller, this.documentWaitMs);
    return scopes;
  }

  /**
   * The file that a caller named by path, by note name or as a wikilink, whose `#` part comes back as `subpath`.
   * With `needs: 'text'`, a document's text is there on return.
   */
  async openFile(reference: string, caller: Caller, options: OpenOptions): Promise<FileRef & { subpath?: string }> {
    const { target: name, subpath } = readLink(reference) ?? { target: reference, subpath: undefined };
    const found = await this.findFile(name, caller, options.mayLeaveRoots === true);
    return { ...(options.needs === 'text' ? await this.router.withText(found, caller) : found), subpath };
  }

  /** Writes the snapshots, and stops the watchers and the worker. */
  async close(): Promise<void> {
    for (const index of this.pool.all) index.close();
    this.saver?.saveNow();
    await (await this.startedExtractor)?.close();
  }

  private get router(): IndexRouter {
    this.routerOfCall ??= new IndexRouter(new Guard(this.settings), this.pool, this.settings, this.options);
    return this.routerOfCall;
  }

  private get documentWaitMs(): number {
    const { waitForDocuments, limits } = this.options;
    return waitForDocuments ? Number.POSITIVE_INFINITY : (limits?.documentWaitMs ?? DOCUMENT_WAIT_MS);
  }

  private async findFile(name: string, caller: Caller, mayLeaveRoots: boolean): Promise<FileRef> {
    let place: Place | undefined;
    try {
      place = this.guard.locate(name, mayLeaveRoots);
      if (!place || place.isFolder) place = this.guard.locate(`${name}.md`, mayLeaveRoots);
    } catch (refusal) {
      // A note may be named after a secret file: `[[API.key]]` is `API.key.md`.
      const isNoteName = isSecretFile(name, name) && nameOf(name) === name;
      const indexes = isNoteName ? await this.rootIndexes(caller) : [];
      if (!indexes.some((index) => index.core.resolver.filesNamed(name).length > 0)) throw refusal;
    }
    if (place && !place.isFolder) return this.router.fileAt(place.real, caller);
    return fileNamed(await this.rootIndexes(caller), name);
  }

  private async rootIndexes(caller: Caller): Promise<FolderIndex[]> {
    return (await this.openAll(undefined, caller, { needs: 'notes' })).map((scope) => scope.index);
  }

  /** The text is saved when it is ready, so that it is not lost if no further call comes. */
  private goOnExtracting(index: FolderIndex): void {
    if (this.options.waitForDocuments || index.core.failure || index.pending.length === 0) return;
    void index.documents.drain(index.pending).then(() => this.saver?.schedule());
  }
}

const PROGRESS_INTERVAL_MS = 200;

/** Extracts the documents of these scopes for at most `waitMs`, and makes those that are ready searchable. */
async function awaitDocuments(scopes: readonly Scope[], caller: Caller, waitMs: number): Promise<void> {
  const waiting = scopes.filter((scope) => scope.pending.length > 0);
  if (waiting.length === 0) return;
  const sum = (count: (scope: Scope) => number) => waiting.reduce((total, scope) => total + count(scope), 0);
  const total = sum((scope) => scope.pending.length);
  const deadline = Date.now() + waitMs;
  const drained = Promise.all(waiting.map((scope) => scope.index.documents.drain(scope.pending))).then(() => true);
  for (let left = waitMs; left > 0; left = deadline - Date.now()) {
    if (await Promise.race([drained, sleep(Math.min(PROGRESS_INTERVAL_MS, left), false, { ref: false })])) break;
    caller.signal?.throwIfAborted();
    const done = sum((scope) => scope.index.documents.finishedCount);
    caller.onProgress?.(Math.min(done, total), total);
  }
  for (const { index } of waiting) index.commit();
}
