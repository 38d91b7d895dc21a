// Lines and offsets in text whose line ends are LF.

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

/** Where the line starts, or the text's length if it has no such line. Line 1 is the one that starts at `from`. */
export function offsetOfLine(text: string, line: number, from = 0): number {
  let at = from;
  for (let left = line - 1; left > 0; left--) {
    at = text.indexOf('\n', at) + 1;
    if (at === 0) return text.length;
  }
  return at;
}

/** The last line keeps its line end. */
export function textOfLines(text: string, { start, end }: LineRange): string {
  const from = offsetOfLine(text, start);
  return text.slice(from, offsetOfLine(text, end - start + 2, from));
}
