import { type Fact, Syntax, View } from '../../assembly/layout.js';
import { LIMITS } from '../support/limits.js';
import { finish, type Steps } from '../support/steps.js';
import { recordOf, type Stamp } from './file-reader.js';
import type { Instance } from './instance.js';
import { type FileId, FileWord } from './records.js';

const PLUS = 0x2b;

/** The room that the ids of one file get in the index, beside a share of its size. Logs are mere output, and come in heaps. */
export const FREE_ID_BYTES = { usual: 2 * 1024 * 1024, log: 32 * 1024 } as const;

/** One fact for `put`. The records of a file are joined into one string, so that they cross into the core at once. */
export function record(kind: Fact, text: string): string {
  return `${String.fromCharCode(kind + 1)}${text.includes('\0') ? text.replaceAll('\0', ' ') : text}\0`;
}

/** Changes the index. A file's text is loaded, cleaned, and then put or read. */
export class FileWriter {
  constructor(private readonly core: Instance) {}

  /** Announces files to come, so that the largest arrays grow once. */
  expect(fileCount: number, textBytes: number): void {
    this.core.exports.expect(fileCount, textBytes);
  }

  /** Room in the core to read a file straight into. */
  textBuffer(size: number): Buffer {
    this.core.resize(View.Input, size);
    return this.core.bytesOf(View.Input);
  }

  /** Takes UTF-8, which may already lie in `textBuffer`, makes its line ends LF and redacts it. */
  loadText(text: Uint8Array | string): void {
    if (typeof text === 'string') this.core.writeText(text, View.Input);
    else {
      const start = this.core.resize(View.Input, text.length);
      const { bytes } = this.core;
      if (text.buffer !== bytes.buffer || text.byteOffset !== start) bytes.set(text, start);
    }
    this.core.exports.cleanInput();
  }

  loadedText(): string {
    return this.core.readText(View.Input);
  }

  /**
   * The loaded text's frontmatter, without its fences. A secret in it is still the core's mark: `[REDACTED]` would be
   * a YAML list.
   */
  loadedProperties(): { text: string; isToml: boolean; isClosed: boolean } | undefined {
    const from = this.core.exports.propertiesStart();
    if (from === 0) return undefined;
    const closer = this.core.exports.propertiesEnd(from);
    const to = closer || Math.min(this.core.lengthOf(View.Input), from + LIMITS.frontmatterBytes);
    const start = this.core.startOf(View.Input);
    const text = this.core.bytes.toString('utf8', start + from, start + to);
    return { text, isToml: this.core.bytes[start] === PLUS, isClosed: closer !== 0 };
  }

  /** Returns false, and the records must not be put, if they hold a secret. */
  loadRecords(records: string): boolean {
    this.core.writeText(records);
    return this.core.exports.redactArgument() === 0;
  }

  /** For records in which `loadRecords` found nothing, or which were redacted one by one. */
  loadCleanRecords(records: string): void {
    this.core.writeText(records);
  }

  /** Puts the loaded records and text. `breaks` has a line, and 1 for a heading or 0, for each forced section. */
  put(file: FileId, syntax: Syntax, stamp: Stamp, flags: number, breaks: readonly number[] = []): void {
    finish(this.putInSteps(file, syntax, stamp, flags, breaks, FREE_ID_BYTES.usual));
  }

  /**
   * The same with pauses in long plain text, in which nobody may use the index.
   * Returns false if the text has more distinct words than the index takes of one file.
   */
  *putInSteps(
    file: FileId,
    syntax: Syntax,
    stamp: Stamp,
    flags: number,
    breaks: readonly number[],
    freeIdBytes: number,
  ): Steps<boolean> {
    const { exports } = this.core;
    exports.put(file, syntax, freeIdBytes);
    const at = recordOf(this.core, file);
    const { doubles } = this.core;
    doubles[(at + FileWord.Bytes) >>> 1] = stamp.size;
    doubles[(at + FileWord.Modified) >>> 1] = stamp.mtimeMs;
    doubles[(at + FileWord.Changed) >>> 1] = stamp.ctimeMs;
    this.core.words[at + FileWord.HostFlags] = flags;
    if (syntax === Syntax.Plain) {
      this.core.writeWords(View.Numbers, breaks);
      this.core.isPaused = true;
      while (exports.putMoreText(file) !== 0) yield;
      this.core.isPaused = false;
    }
    return exports.wasOverBudget() === 0;
  }

  addFlags(file: FileId, flags: number): void {
    const at = recordOf(this.core, file) + FileWord.HostFlags;
    this.core.words[at] = this.core.word(at) | flags;
  }

  remove(file: FileId): void {
    this.core.exports.removeFile(file);
  }
}
