import { NodeSearchError } from '../../support/errors.js';
import { LIMITS } from '../../support/limits.js';

/** The lines of a document, under a cap: a small workbook can repeat one long string in a million cells. */
export class LineBuffer {
  readonly #lines: string[] = [];
  #chars = 0;

  get nextLine(): number {
    return this.#lines.length + 1;
  }

  /** `line` holds no LF or CR. */
  add(line: string): void {
    this.#chars += line.length + 1;
    if (this.#chars > LIMITS.extractedChars) {
      const limit = LIMITS.extractedChars.toLocaleString('en');
      throw new NodeSearchError('too_large', `its text is longer than the limit of ${limit} characters`);
    }
    this.#lines.push(line);
  }

  /** Adds empty lines until the next one is `line`. */
  padTo(line: number): void {
    while (this.nextLine < line) this.add('');
  }

  toString(): string {
    return this.#lines.join('\n');
  }
}
