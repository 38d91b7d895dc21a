/** A spreadsheet runs a cell that starts with one of these, unless it is a number. */
const FORMULA_START = /^(\s*[=+\-@]|[\t\r])/;
const SIGNED_NUMBER = /^[-+]([A-Z]{0,2}\p{Sc} ?)?[\d.,]*([eE][-+]?\d+)? ?[%\p{Sc}]?$/u;

type Row = readonly string[];

export function toMarkdown(header: Row, rows: readonly Row[]): string {
  const line = (cells: Row) => `| ${cells.map(markdownCell).join(' | ')} |`;
  return [line(header), `|${'---|'.repeat(header.length)}`, ...rows.map(line)].join('\n');
}

/** The same table without any padding. A space stays after a backslash, which would escape the pipe. */
export function toTightMarkdown(header: Row, rows: readonly Row[]): string {
  const line = (cells: Row) => `|${cells.map((cell) => markdownCell(cell).replace(/\\$/, '\\ ')).join('|')}|`;
  return [line(header), `|${'-|'.repeat(header.length)}`, ...rows.map(line)].join('\n');
}

export function toCsv(header: Row, rows: readonly Row[]): string {
  return [header, ...rows].map((cells) => cells.map(csvCell).join(',') || '""').join('\n');
}

/** Backslashes before a pipe are doubled, or the last of them would undo the pipe's own. */
function markdownCell(cell: string): string {
  return cell
    .replace(/\\+\|?|\|/g, (run) => (run.endsWith('|') ? run.replace(/./g, '\\$&') : run))
    .replace(/\r\n?|\n/g, '<br>');
}

function csvCell(cell: string): string {
  const text = FORMULA_START.test(cell) && !SIGNED_NUMBER.test(cell) ? `'${cell}` : cell;
  // A spreadsheet set to semicolons or tabs would start a new cell, and perhaps a formula, at one of those.
  return /[",;\t\r\n]|^ | $/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
