// Columns of a table whose header is the label of a secret, in Markdown, CSV or the text of a workbook.

import { Ascii, byteAt, Char, findByte, peek } from '../memory/bytes';
import { followsVerb, hidePlainCell } from './plain-passwords';
import { Evidence, hideValue } from './secret-evidence';
import { byteBefore, textEnd, textStart } from './secret-text';
import { isQuote } from './secret-values';

const MAX_HEADER_BYTES: usize = 1024;
const MAX_HEADER_CELL_BYTES: usize = 32;
const MAX_RECORD_BYTES: usize = 1024;
/** The most scans that may read one row. The limit keeps the scan linear. */
const MAX_SCANS = 8;

/** For each of the latest scans of a column, where it ended and what it looked for. */
const scanEnds = new StaticArray<usize>(MAX_SCANS);
const scanKinds = new StaticArray<u32>(MAX_SCANS);

export function forgetTables(): void {
  scanEnds.fill(0);
}

/** The slot for a scan below `header`. -1 if one of its kind has read those rows, or too many others have. */
function slotForScan(header: usize, kind: u32): i32 {
  let free = -1;
  for (let scan = 0; scan < MAX_SCANS; scan++) {
    if (scanEnds[scan] <= header) free = scan;
    else if (scanKinds[scan] === kind) return -1;
  }
  return free;
}

/**
 * If the label `[label, end)` ends a cell of a header, hides the secrets in the cells below it. With `isPassword` a
 * plain word is one too, in what is surely a table.
 */
export function hideColumn(label: usize, end: usize, evidence: Evidence, isPassword: bool): void {
  const delimiter = delimiterAround(label, end);
  if (!isDelimiter(delimiter)) return;
  let header = label;
  for (; header > textStart && byteBefore(header) !== Char.LineFeed; header--) {
    if (label - header > MAX_HEADER_BYTES) return;
  }
  const limit = min(textEnd, label + MAX_HEADER_BYTES);
  let row = findByte(label, limit, Char.LineFeed) + 1;
  if (row > limit || (delimiter === Char.Pipe && isRowOfBody(header, row))) return;
  const isTable = delimiter === Char.Pipe ? isRowOfDashes(row) : isCsvHeader(header, row - 1, delimiter);
  const hidesWords = isPassword && isTable && !followsVerb(label);
  let column = 0;
  for (let at = nextCell(header, row, delimiter); at <= label; at = nextCell(at, row, delimiter)) column++;
  // Two scans that agree in all of these would hide the same cells.
  const kind = (column << 16) | (delimiter << 8) | (evidence << 2) | (u32(isTable) << 1) | u32(hidesWords);
  const scan = slotForScan(header, kind);
  if (scan < 0) return;
  const isCsv = isTable && delimiter !== Char.Pipe;
  // A remark may follow a PIN in its cell, as in `4711 (old)`.
  const isAlone = evidence !== Evidence.Pin;
  const width = cellCount(header, row - 1, delimiter);
  while (row < textEnd) {
    const first = isCsv ? afterBlankLines(row) : row;
    const rowEnd = isCsv ? recordEnd(first, delimiter) : findByte(first, textEnd, Char.LineFeed);
    if (findByte(first, rowEnd, delimiter) === rowEnd) break;
    // A table goes on past a blank line only in the same shape.
    if (first > row && cellCount(first, rowEnd, delimiter) !== width) break;
    row = first;
    let cell = row;
    for (let i = 0; i < column && cell <= rowEnd; i++) cell = nextCell(cell, rowEnd, delimiter);
    if (cell < rowEnd) {
      const to = nextCell(cell, rowEnd, delimiter) - 1;
      const value = skipPadding(cell, to);
      if (!hideValue(value, to, evidence, true, isAlone) && hidesWords) hidePlainCell(value, to);
    }
    row = rowEnd + 1;
  }
  scanEnds[scan] = row;
  scanKinds[scan] = kind;
}

export function endsCell(label: usize, end: usize): bool {
  return isDelimiter(delimiterAround(label, end));
}

function delimiterAround(label: usize, end: usize): u32 {
  const after = peek(skipPadding(end, min(textEnd, end + MAX_HEADER_BYTES)), textEnd);
  return after === Char.LineFeed ? delimiterBefore(label) : after;
}

function isDelimiter(byte: u32): bool {
  return byte === Char.Pipe || byte === Char.Comma || byte === Char.Semicolon || byte === Char.Tab;
}

/** For the last cell of a header. 0 if no cell begins shortly before the label. */
function delimiterBefore(label: usize): u32 {
  for (let at = label; label - at < MAX_HEADER_CELL_BYTES && at > textStart; at--) {
    const byte = byteBefore(at);
    if (isDelimiter(byte) || byte === Char.LineFeed) return byte;
  }
  return 0;
}

/** A row of Markdown that follows another and has no dashes below it. A label there names the cell beside it. */
function isRowOfBody(row: usize, next: usize): bool {
  return row >= textStart + 2 && byteAt(row - 2) === Char.Pipe && !isRowOfDashes(next);
}

function isRowOfDashes(at: usize): bool {
  while (peek(at, textEnd) === Char.Pipe || peek(at, textEnd) === Char.Colon || Ascii.isBlank(peek(at, textEnd))) at++;
  return peek(at, textEnd) === Char.Dash;
}

/**
 * Lines of prose and code have commas too. So a header has no brackets or `=`, and a space after its delimiter only if it
 * opens its file and each cell is one word.
 */
function isCsvHeader(from: usize, to: usize, delimiter: u32): bool {
  const second = findByte(from, to, delimiter) + 1;
  // An indented declaration, such as `private String password;`.
  if (Ascii.isBlank(byteAt(from)) && (second >= to || byteAt(second) === Char.CarriageReturn)) return false;
  const isTight = peek(second, to) !== Char.Space;
  if (from === textStart && isTight) return true;
  if (from !== textStart && !isTight) return false;
  for (let at = from; at < to; at++) {
    const byte = byteAt(at);
    if (byte === Char.OpenParen || byte === Char.OpenBracket || byte === Char.OpenBrace || byte === Char.Equals)
      return false;
    if (!isTight && byte === Char.Space && byteBefore(at) !== delimiter) return false;
  }
  return true;
}

function cellCount(from: usize, to: usize, delimiter: u32): u32 {
  let count: u32 = 0;
  for (let at = from; at <= to; at = nextCell(at, to, delimiter)) count++;
  return count;
}

function afterBlankLines(row: usize): usize {
  for (let at = row; at < textEnd && byteAt(at) <= <u32>Char.Space; at++)
    if (byteAt(at) === Char.LineFeed) row = at + 1;
  return row;
}

/** A quoted cell may hold line breaks. A quote inside a cell, or one that nothing closes soon, is an ordinary character. */
function recordEnd(row: usize, delimiter: u32): usize {
  let isQuoted = false;
  const limit = min(textEnd, row + MAX_RECORD_BYTES);
  for (let at = row; at < limit; at++) {
    const mayOpen = at === row || byteAt(at - 1) === delimiter || byteAt(at - 1) === Char.Quote;
    if (byteAt(at) === Char.Quote) isQuoted = !isQuoted && mayOpen;
    else if (byteAt(at) === Char.LineFeed && !isQuoted) return at;
  }
  return limit === textEnd && !isQuoted ? textEnd : findByte(row, textEnd, Char.LineFeed);
}

function skipPadding(at: usize, to: usize): usize {
  while (at < to && (byteAt(at) === Char.Space || byteAt(at) === Char.Star || isQuote(byteAt(at)))) at++;
  return at;
}

/** Where the cell after the one at `at` begins, or `to + 1`. CSV quotes a delimiter, and Markdown escapes it. */
function nextCell(at: usize, to: usize, delimiter: u32): usize {
  for (let isQuoted = false; at < to; at++) {
    const byte = byteAt(at);
    if (delimiter === Char.Pipe) {
      if (byte === Char.Backslash) at++;
    } else if (byte === Char.Quote) isQuoted = !isQuoted;
    if (byte === delimiter && !isQuoted) return at + 1;
  }
  return to + 1;
}
