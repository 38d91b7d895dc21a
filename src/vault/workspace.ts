import type { Settings } from '../config/settings.js';
import type { Extractor } from '../formats/extractor.js';
import { Guard, type Place } from '../guard/guard.js';
import { nameOf, parentOf } from '../guard/paths.js';
import { isSecretFile } from '../guard/secret-files.js';
import { NodeSearchError } from '../support/errors.js';
import { readLink } from '../values/value.js';
import { awaitDocuments } from './await-documents.js';
import { Cache } from './cache/cache.js';
import { Saver } from './cache/saver.js';
import { type FileRef, fileNamed, unknownFolder } from './file-lookup.js';
import { Indexes, type IndexOptions, type ScopeOptions } from './indexes.js';
import { VaultPool } from './pool.js';
import type { Scope } from './scope.js';
import type { Caller } from './sync/pacer.js';
import type { Vault } from './vault.js';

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
  private readonly pool: VaultPool;
  private readonly saver: Saver | undefined;
  private startedExtractor: Promise<Extractor> | undefined;
  private indexesOfCall: Indexes | undefined;

  constructor(
    readonly settings: Settings,
    private readonly options: WorkspaceOptions,
  ) {
    const cache = settings.cache === null ? undefined : new Cache(settings.cache);
    this.pool = new VaultPool(cache, () => this.extractor());
    this.saver = cache && new Saver(cache, () => this.pool.ofRoots);
  }

  get guard(): Guard {
    return this.indexes.guard;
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
      for (const vault of this.indexesOfCall?.opened ?? []) this.goOnExtracting(vault);
      this.indexesOfCall = undefined;
      if (this.saver) this.saver.isCallRunning = false;
      this.saver?.schedule();
    }
  }

  /** The folder that a caller named. An unknown one is `not_found`, with near names. */
  async open(folder: string, caller: Caller, options: OpenOptions): Promise<Scope> {
    const place = this.guard.locate(folder, options.mayLeaveRoots === true);
    if (!place) throw unknownFolder(await this.rootVaults(caller), folder);
    if (!place.isFolder) {
      const repair = `Pass its folder, "${this.guard.display(parentOf(place.real))}".`;
      throw new NodeSearchError('invalid_argument', `"${folder}" is a file, not a folder. ${repair}`);
    }
    const scope = await this.indexes.scopeOf(place, caller, options);
    if (options.needs === 'text') await awaitDocuments([scope], caller, this.documentWaitMs);
    return scope;
  }

  /** The named folder, or without one every root that may be read. No file is in two of the scopes. */
  async openAll(folder: string | undefined, caller: Caller, options: OpenOptions): Promise<Scope[]> {
    if (folder !== undefined) return [await this.open(folder, caller, options)];
    const scopes: Scope[] = [];
    for (const real of this.guard.readableRoots()) {
      const top = this.indexes.topOf(real);
      if (top !== real && top !== this.guard.enclosingVault) continue;
      scopes.push(await this.indexes.scopeOf({ real, isFolder: true, root: real }, caller, options));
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
    return { ...(options.needs === 'text' ? await this.indexes.withText(found, caller) : found), subpath };
  }

  /** Writes the snapshots, and stops the watchers and the worker. */
  async close(): Promise<void> {
    for (const vault of this.pool.all) vault.close();
    this.saver?.saveNow();
    await (await this.startedExtractor)?.close();
  }

  private get indexes(): Indexes {
    this.indexesOfCall ??= new Indexes(new Guard(this.settings), this.pool, this.settings, this.options);
    return this.indexesOfCall;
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
      const vaults = isNoteName ? await this.rootVaults(caller) : [];
      if (!vaults.some((vault) => vault.core.resolver.filesNamed(name).length > 0)) throw refusal;
    }
    if (place && !place.isFolder) return this.indexes.fileAt(place.real, caller);
    return fileNamed(await this.rootVaults(caller), name);
  }

  private async rootVaults(caller: Caller): Promise<Vault[]> {
    return (await this.openAll(undefined, caller, { needs: 'notes' })).map((scope) => scope.vault);
  }

  /** The text is saved when it is ready, so that it is not lost if no further call comes. */
  private goOnExtracting(vault: Vault): void {
    if (this.options.waitForDocuments || vault.core.failure || vault.pending.length === 0) return;
    void vault.documents.drain(vault.pending).then(() => this.saver?.schedule());
  }
}
