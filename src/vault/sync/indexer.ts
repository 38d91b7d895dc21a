import { Syntax } from '../../../assembly/layout.js';
import { type Core, Fact } from '../../core/core.js';
import { CoreFailure } from '../../core/exports.js';
import type { Stamp } from '../../core/file-reader.js';
import { record } from '../../core/file-writer.js';
import { readDrawing } from '../../formats/canvas.js';
import type { ExtractedDocument } from '../../formats/document.js';
import { type Format, formatOf, isDocumentFormat } from '../../formats/format.js';
import { type Frontmatter, parseFrontmatter, parseUnclosedFrontmatter } from '../../formats/frontmatter.js';
import { joinPath } from '../../guard/paths.js';
import { readRegularFile } from '../../guard/read-file.js';
import { redact, redactJson } from '../../guard/redact.js';
import { toUtf8 } from '../../support/encoding.js';
import { messageOf, NodeSearchError, systemCodeOf } from '../../support/errors.js';
import { LIMITS, megabytes } from '../../support/limits.js';
import { type Catalog, FileFlag, type Skip } from '../catalog.js';
import type { VaultRules } from '../rules.js';
import { frontmatterRecords } from './note-records.js';
import { lstatOrUndefined } from './tree.js';

/** What earlier cores of the same folder died of. */
export interface Casualties {
  readonly files: Set<string>;
  /** How many bytes of text may be indexed. */
  textBudget: number;
}

/** Timestamps advance in steps: a few milliseconds on most file systems, and up to two seconds on those without fractions. */
const FINE_STEP_MS = 20;
const COARSE_STEP_MS = 2000;
/** After running out of memory, leave this much room for the postings, which are built last. */
const BUDGET_AFTER_FAILURE = 0.5;

/** Reads one file and puts it into the core. Whatever goes wrong with the file becomes its recorded reason. */
export class Indexer {
  private textBytes = 0;

  constructor(
    private readonly core: Core,
    private readonly catalog: Catalog,
    private readonly rules: VaultRules,
    private readonly casualties: Casualties,
  ) {}

  /** Returns false when the file is gone, or its very name is a secret. */
  index(path: string, isListed: boolean): boolean {
    const format = formatOf(path);
    const { reads } = this.rules;
    const isRead =
      isListed && (reads === 'everything' ? format !== 'binary' : reads === 'notes' && format === 'markdown');
    try {
      if (!isRead) return this.putName(path, isListed ? 0 : FileFlag.Unlisted);
      if (this.casualties.files.has(path)) throw new NodeSearchError('unreadable', 'indexing it made the core fail');
      if (this.textBytes >= this.casualties.textBudget)
        throw new NodeSearchError('too_large', 'the index is out of memory');
      return isDocumentFormat(format) ? this.putName(path, FileFlag.Pending) : this.putText(path, format);
    } catch (error) {
      if (error instanceof CoreFailure) this.blame(error, path);
      return this.putFailure(path, error);
    }
  }

  /** Learns from a failure, so that the next core does not repeat it. */
  blame(failure: CoreFailure, path?: string): never {
    if (failure.isOutOfMemory) this.casualties.textBudget = this.textBytes * BUDGET_AFTER_FAILURE;
    else if (path !== undefined) this.casualties.files.add(path);
    throw failure;
  }

  putFailure(path: string, error: unknown, stamp?: Stamp): boolean {
    const isLasting = error instanceof NodeSearchError && error.code !== 'internal';
    const skip: Skip = isLasting
      ? { code: error.code, reason: redact(error.message) }
      : { code: 'unreadable', reason: `it cannot be read now (${systemCodeOf(error) ?? redact(messageOf(error))})` };
    return this.putName(path, isLasting ? FileFlag.Skipped : FileFlag.Skipped | FileFlag.Recheck, skip, stamp);
  }

  putDocument(path: string, document: ExtractedDocument, stamp: Stamp, flags = 0): boolean {
    const { writer } = this.core;
    if (redact(path) !== path) return false;
    this.textBytes += document.text.length;
    writer.loadText(document.text);
    const stored: ExtractedDocument = {
      ...document,
      text: writer.loadedText(),
      parts: document.parts.map((part) => ({ ...part, name: redact(part.name) })),
      headings: document.headings.map((heading) => ({ ...heading, title: redact(heading.title) })),
    };
    const breaks = [
      ...document.parts.map((part) => [part.line, 0]),
      // A PDF's bookmark points at a page, whose first line need not be its title.
      ...(formatOf(path) === 'docx' ? document.headings.map((heading) => [heading.line, 1]) : []),
    ].sort((a, b) => (a[0] ?? 0) - (b[0] ?? 0));
    writer.loadCleanRecords(record(Fact.Path, path) + record(Fact.Document, JSON.stringify(stored)));
    writer.put(
      this.catalog.claim(path),
      document.sourceLines ? Syntax.Canvas : Syntax.Plain,
      stamp,
      flags,
      breaks.flat(),
    );
    return true;
  }

  private putName(path: string, flags: number, skip?: Skip, knownStamp?: Stamp): boolean {
    const stamp = knownStamp ?? lstatOrUndefined(joinPath(this.rules.top, path));
    const records = record(Fact.Path, path) + (skip ? record(Fact.Skipped, JSON.stringify(skip)) : '');
    if (!stamp || !this.core.writer.loadRecords(records)) return false;
    const noteFlag = formatOf(path) === 'markdown' ? FileFlag.Note : 0;
    this.core.writer.put(this.catalog.claim(path), Syntax.None, stamp, flags | noteFlag | (skip ? racyFlag(stamp) : 0));
    return true;
  }

  private putText(path: string, format: Format): boolean {
    const { writer } = this.core;
    const { stats, bytes } = readRegularFile(joinPath(this.rules.top, path), LIMITS.textBytes, this.allocate);
    if (!bytes) throw tooLarge(stats.size, LIMITS.textBytes);
    const flags = racyFlag(stats);
    const text = toUtf8(bytes);
    if (!text && format === 'text') return this.putName(path, flags, undefined, stats);
    if (!text) throw new NodeSearchError('unreadable', 'it holds binary data, not text');
    if (format === 'canvas' || format === 'excalidraw') {
      return this.putDocument(path, readDrawing(format, new TextDecoder().decode(text)), stats, flags);
    }
    this.textBytes += text.length;
    writer.loadText(text);
    const frontmatter = format === 'markdown' ? this.loadedFrontmatter() : undefined;
    const pathRecord = record(Fact.Path, path);
    if (!writer.loadRecords(frontmatter ? pathRecord + frontmatterRecords(frontmatter) : pathRecord)) {
      // The text is clean, but YAML's escapes and folding can spell a token that it did not show.
      if (!frontmatter || redact(path) !== path) return false;
      writer.loadCleanRecords(
        pathRecord + frontmatterRecords({ ...frontmatter, values: redactJson(frontmatter.values) }),
      );
    }
    const isDrawing = frontmatter?.values['excalidraw-plugin'] !== undefined || /\.excalidraw\.md$/i.test(path);
    if (format !== 'markdown') writer.put(this.catalog.claim(path), Syntax.Plain, stats, flags);
    else
      writer.put(
        this.catalog.claim(path),
        isDrawing ? Syntax.Excalidraw : Syntax.Markdown,
        stats,
        flags | FileFlag.Note,
      );
    return true;
  }

  private readonly allocate = (size: number): Buffer => this.core.writer.textBuffer(size);

  private loadedFrontmatter(): Frontmatter | undefined {
    const found = this.core.writer.loadedYaml();
    if (!found) return undefined;
    return found.isClosed ? parseFrontmatter(found.yaml) : parseUnclosedFrontmatter(found.yaml);
  }
}

export function tooLarge(size: number, limit: number): NodeSearchError {
  return new NodeSearchError('too_large', `it is larger than the limit of ${megabytes(limit)} (${size} bytes)`);
}

/** A write in the same step as the last one would leave the stamp as it is. */
export function racyFlag({ ctimeMs }: Stamp): number {
  return Math.abs(Date.now() - ctimeMs) < (ctimeMs % 10 === 0 ? COARSE_STEP_MS : FINE_STEP_MS) ? FileFlag.Recheck : 0;
}
