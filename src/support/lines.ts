// Lines and offsets in text whose line ends are LF.

import { firstWhere } from './collections.js';

/** Lines count from 1, and both ends belong to the range. */
export interface LineRange {
  readonly start: number;
  readonly end: number;
}

export function holdsLine({ start, end }: LineRange, line: number): boolean {
  return start <= line && line <= end;
}

/** The number of the line that holds `offset`. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) line++;
  return line;
}

export function lineStartAt(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
}

export function lineEndAt(text: string, offset: number): number {
  const end = text.indexOf('\n', offset);
  return end < 0 ? text.length : end;
}

/** Where the line starts, or the text's length if it has no such line. */
export function offsetOfLine(text: string, line: number): number {
  let at = 0;
  for (let left = line - 1; left > 0; left--) {
    at = text.indexOf('\n', at) + 1;
    if (at === 0) return text.length;
  }
  return at;
}

/** `column` counts UTF-16 units from 0. */
export interface TextPlace {
  readonly line: number;
  readonly column: number;
}

/** For many questions about one text. It finds line ends only as far as it is asked, and each of them once. */
export class LineTable {
  private readonly starts = [0];

  constructor(readonly text: string) {}

  /** A line break at the very end opens no further line. */
  get count(): number {
    return this.placeAt(Math.max(0, this.text.length - 1)).line;
  }

  /** Where the line starts, or the text's length if it has no such line. */
  offsetOf(line: number): number {
    this.extendWhile(() => this.starts.length < line);
    return Math.min(this.starts[line - 1] ?? this.text.length, this.text.length);
  }

  placeAt(offset: number): TextPlace {
    this.extendWhile((lastStart) => lastStart <= offset);
    const line = firstWhere(this.starts, (start) => start > offset);
    return { line, column: offset - (this.starts[line - 1] ?? 0) };
  }

  /** The last line keeps its line end. */
  textOf({ start, end }: LineRange): string {
    return this.text.slice(this.offsetOf(start), Number.isFinite(end) ? this.offsetOf(end + 1) : undefined);
  }

  private extendWhile(isShort: (lastStart: number) => boolean): void {
    for (let last = this.starts.at(-1) ?? 0; last <= this.text.length && isShort(last); this.starts.push(last)) {
      last = lineEndAt(this.text, last) + 1;
    }
  }
}
