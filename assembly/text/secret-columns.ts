// Columns of a table whose header is the label of a secret, in Markdown, CSV or the text of a workbook.

import { Ascii, byteAt, Char, findByte, peek } from '../memory/bytes';
import { followsVerb, hidePlainCell } from './plain-passwords';
import { Evidence, hideValue } from './secret-evidence';
import { byteBefore, textEnd, textStart } from './secret-text';
import { isQuote } from './secret-values';

const MAX_HEADER_BYTES: usize = 1024;
const MAX_HEADER_CELL_BYTES: usize = 32;
const MAX_SECRET_COLUMNS = 8;

/** The last table that was read. No row of it is taken for another header, which keeps the scan linear. */
let tableHeader: usize = 0;
let tableEnd: usize = 0;
let secretColumns = 0;

export function forgetTables(): void {
  tableHeader = tableEnd = 0;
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
  if (header !== tableHeader && header < tableEnd) return;
  const limit = min(textEnd, label + MAX_HEADER_BYTES);
  let row = findByte(label, limit, Char.LineFeed) + 1;
  if (row > limit || (delimiter === Char.Pipe && isRowOfBody(header, row))) return;
  secretColumns = header === tableHeader ? secretColumns + 1 : 1;
  if (secretColumns > MAX_SECRET_COLUMNS) return;
  // Lines of prose and code have commas too, so a row of CSV must open its file, and have no space after them.
  const isTable =
    delimiter === Char.Pipe ? isRowOfDashes(row) : header === textStart && isTight(header, row, delimiter);
  const hidesWords = isPassword && isTable && !followsVerb(label);
  let column = 0;
  for (let at = nextCell(header, row, delimiter); at <= label; at = nextCell(at, row, delimiter)) column++;
  while (row < textEnd) {
    const rowEnd = findByte(row, textEnd, Char.LineFeed);
    if (findByte(row, rowEnd, delimiter) === rowEnd) break;
    let cell = row;
    for (let i = 0; i < column && cell <= rowEnd; i++) cell = nextCell(cell, rowEnd, delimiter);
    if (cell < rowEnd) {
      const to = nextCell(cell, rowEnd, delimiter) - 1;
      const value = skipPadding(cell, to);
      if (!hideValue(value, to, evidence, true, true) && hidesWords) hidePlainCell(value, to);
    }
    row = rowEnd + 1;
  }
  tableHeader = header;
  tableEnd = row;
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

function isTight(row: usize, to: usize, delimiter: u32): bool {
  return peek(findByte(row, to, delimiter) + 1, to) !== Char.Space;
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
