import { bodyStartOf } from '../body-start.js';
import { fenceAfter } from '../fences.js';
import type { Grid } from './grid.js';

/** Indentation, and the marks of the quotes and callouts that a table may stand in. */
const MARGIN = /^[\s>]*/;
const RULE_CELL = /^:?-+:?$/;
const OTHER_BLOCK = /^(#{1,6}(\s|$)|```|~~~|[-*+] |\d+[.)] )/;

/** The pipe tables of a note, outside its frontmatter, code and HTML comments. A row's number is its line. */
export function markdownTables(lines: readonly string[]): Grid[] {
  const bare = (number: number) => (lines[number - 1] ?? '').replace(MARGIN, '');
  const tables: Grid[] = [];
  let fence: string | undefined;
  let inComment = false;
  for (let start = bodyStartOf(lines); start < lines.length; start++) {
    const line = bare(start);
    if (inComment || (!fence && line.startsWith('<!--'))) {
      inComment = !line.includes('-->');
      continue;
    }
    fence = fenceAfter(fence, line);
    if (fence || !line.includes('|') || !isRule(bare(start + 1))) continue;
    let end = start + 1;
    while (bare(end + 1).includes('|') && !OTHER_BLOCK.test(bare(end + 1))) end++;
    const ruleRow = start + 1;
    tables.push({ start, end, headerRow: start, row: (number) => (number === ruleRow ? [] : cellsOf(bare(number))) });
    start = end;
  }
  return tables;
}

function isRule(line: string): boolean {
  return line.includes('|') && line.includes('-') && cellsOf(line).every((cell) => RULE_CELL.test(cell));
}

function cellsOf(line: string): string[] {
  const inner = line.trimEnd().replace(/^\||(?<!\\)\|$/g, '');
  return inner.split(/(?<!\\)\|/).map((cell) =>
    cell
      .trim()
      .replaceAll('\\|', '|')
      .replace(/<br ?\/?>/gi, '\n'),
  );
}
