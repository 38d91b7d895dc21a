import type { Stamp } from '../../core/file-reader.js';
import type { FileId } from '../../core/records.js';
import type { ExtractedDocument } from '../../formats/document.js';
import type { Extractor } from '../../formats/extractor.js';
import { formatOf, isDocumentFormat } from '../../formats/format.js';
import { joinPath } from '../../guard/paths.js';
import { readRegularFile } from '../../guard/read-file.js';
import { LIMITS } from '../../support/limits.js';
import { type Catalog, FileFlag } from '../catalog.js';
import { type Indexer, tooLarge } from './indexer.js';
import { racyFlag } from './stamps.js';

interface Outcome {
  /** Of the catalog entry that it is for. */
  readonly revision: number | undefined;
  readonly stamp?: Stamp;
  readonly flags?: number;
  readonly document?: ExtractedDocument;
  readonly error?: unknown;
}

/**
 * Extracts the text of pending documents, one after another, also between calls.
 * Results wait here until a call takes them in, so the index never changes under a tool.
 */
export class DocumentQueue {
  private readonly finished = new Map<FileId, Outcome>();
  private readonly running = new Map<FileId, Promise<void>>();
  private draining: Promise<void> | undefined;
  private isStopped = false;

  constructor(
    private readonly top: string,
    private readonly catalog: Catalog,
    private readonly indexer: Indexer,
    private readonly extractor: () => Promise<Extractor>,
  ) {}

  get finishedCount(): number {
    return this.finished.size;
  }

  /** Resolves when each of `files` has been tried. Smaller files go first, so that most are ready soon. */
  drain(files: readonly FileId[]): Promise<void> {
    const sizeOf = (file: FileId) => this.catalog.stampOf(file).size;
    const ordered = files.toSorted((a, b) => sizeOf(a) - sizeOf(b));
    const run = async () => {
      for (const file of ordered) {
        // A newer drain knows better what is wanted.
        if (this.isStopped || this.draining !== draining) return;
        await this.extract(file);
      }
    };
    const draining: Promise<void> = Promise.allSettled(this.running.values()).then(run);
    this.draining = draining;
    return draining;
  }

  /** Does nothing for a file that is not pending. Never rejects. */
  async extract(file: FileId): Promise<void> {
    while (this.running.has(file)) await this.running.get(file);
    const isDone = this.finished.has(file) && this.finished.get(file)?.revision === this.catalog.revisions[file];
    if (isDone || this.isStopped || !this.catalog.has(file, FileFlag.Pending)) return;
    const job = this.read(file).then((outcome) => {
      this.running.delete(file);
      if (!this.isStopped) this.finished.set(file, outcome);
    });
    this.running.set(file, job);
    await job;
  }

  /** Puts the finished documents into the index, unless their files have changed meanwhile. */
  takeIn(): void {
    for (const [file, { revision, stamp, flags, document, error }] of this.finished) {
      this.finished.delete(file);
      const path = this.catalog.pathOf(file);
      if (path === '' || revision !== this.catalog.revisions[file]) continue;
      const isPut =
        document && stamp
          ? this.indexer.indexExtracted(path, document, stamp, flags)
          : this.indexer.putFailure(path, error, stamp);
      if (!isPut) this.catalog.remove(file);
    }
  }

  stop(): void {
    this.isStopped = true;
  }

  private async read(file: FileId): Promise<Outcome> {
    const path = this.catalog.pathOf(file);
    const revision = this.catalog.revisions[file];
    const format = formatOf(path);
    let stamp: Stamp | undefined;
    try {
      const extractor = await this.extractor();
      const { stats, bytes } = readRegularFile(joinPath(this.top, path), LIMITS.documentBytes);
      stamp = stats;
      const flags = racyFlag(stats);
      if (!bytes || !isDocumentFormat(format)) throw tooLarge(stats.size, LIMITS.documentBytes);
      return { revision, stamp, flags, document: await extractor.extract(format, bytes) };
    } catch (error) {
      return { revision, stamp, error };
    }
  }
}
