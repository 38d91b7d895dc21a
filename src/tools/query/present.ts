// A page of each query's rows, in the format that was asked for and within `max_chars`.

import type { Call } from '../../call/call.js';
import { fitExtent, type Step } from '../../call/extent.js';
import { NONE_FITS } from '../../call/fit.js';
import { WORDS } from '../../call/portuguese.js';
import { either, raiseCap } from '../../call/repair.js';
import { toCsv, toTightMarkdown } from '../../formats/tables/write.js';
import { cellText, summaryLines, withoutBreaks } from '../../query-languages/results/cell-text.js';
import { resultOf } from '../../query-languages/results/page.js';
import type { QueryRows } from '../../query-languages/rows.js';
import { counted, foldCase, someOf } from '../../support/text.js';
import type { FailedQuery, QueryResults } from './answer.js';
import { checkColumns, withColumns } from './columns.js';
import type { QueryArguments } from './tool.js';

/** `line` is where the block starts and `section` its heading, for a query in a note. */
type PlacedRows = QueryRows & { readonly line?: number; readonly section?: string };

/** What running one query of any language came to. */
export type QueryOutcome = PlacedRows | FailedQuery;

/** How much of the page an answer holds. */
interface Extent {
  readonly queries: number;
  /** Of each query. */
  readonly rows: number;
  readonly cellChars: number;
  readonly hints: number;
}

const SHORT_CELL = 200;
const VIEWS_IN_A_HINT = 12;
/** In a line of CSV, this would open a cell that a spreadsheet runs, or a quotation that swallows the next lines. */
const OPENS_A_CELL = /[,;\t](?:"|\s*[=+\-@])/;

export function present(all: readonly QueryOutcome[], args: QueryArguments, call: Call): QueryResults | string {
  const { offset, limit, format, columns = [] } = args;
  const tables = all.flatMap((outcome) => ('table' in outcome ? outcome.table : []));
  checkColumns(tables, columns);
  const outcomes = all.map((one) => ('table' in one ? { ...one, table: withColumns(one.table, columns) } : one));
  const isWide = columns.length === 0 && tables.some((table) => table.columns.length > 2);
  const notes = outcomes.flatMap((outcome) => ('table' in outcome ? hintsOf(outcome, offset, call) : []));
  const answerOf = (extent: Extent) => {
    const pages = outcomes.slice(0, extent.queries).map((outcome) => pageOf(outcome, args, extent, call.maxChars));
    const hints = notes.slice(0, extent.hints);
    const repairs = [raiseCap(call)];
    const isRowCut = pages.some(({ isRowCut }) => isRowCut);
    const isCellCut = pages.some(({ isCellCut }) => isCellCut);
    const lost = outcomes.length - pages.length;
    if (isRowCut && extent.rows > 0) repairs.unshift(`pass ${call.argument('offset', offset + extent.rows)}`);
    if (isWide && (isRowCut || isCellCut)) repairs.push(`name fewer ${call.argument('columns')}`);
    if (isCellCut && args.query !== undefined) repairs.push('FLATTEN any list that ends in …');
    const truncated = isRowCut || isCellCut || lost > 0 || hints.length < notes.length || undefined;
    const what = lost > 0 ? `, without the last ${counted(lost, 'query', 'queries')}` : '';
    const isEmptied = isRowCut && extent.rows === 0;
    if (truncated) hints.push(`Cut to fit${what}${isEmptied ? NONE_FITS : ''}: ${either(repairs)}.`);
    const answer: QueryResults = { results: pages.map(({ result }) => result), truncated, hints };
    return format === 'json' ? answer : textOf(answer, format, call);
  };
  const whole = { queries: outcomes.length, rows: limit, cellChars: call.maxChars, hints: notes.length };
  return fitted(call, whole, answerOf);
}

/**
 * Rows are given up first, as the next page has them. If even one row is too long, cells are cut anyway, and then
 * many short rows say more than one long one. Last go hints, and the later queries of a note.
 */
function fitted<Answer extends QueryResults | string>(
  call: Call,
  whole: Extent,
  answerOf: (extent: Extent) => Answer,
): Answer {
  const steps: Step<Extent>[] = [
    [whole, 'rows', 1],
    [whole, 'cellChars', SHORT_CELL],
    [{ ...whole, cellChars: SHORT_CELL }, 'rows', 1],
    [{ ...whole, cellChars: SHORT_CELL, rows: 1 }, 'queries', 1],
    [{ ...whole, cellChars: 0, rows: 1, queries: 1 }, 'hints', 0],
    [{ cellChars: 0, rows: 0, queries: 1, hints: 0 }, 'rows', 0],
  ];
  return fitExtent(call, whole, steps, answerOf) ?? answerOf({ queries: 0, rows: 0, cellChars: 0, hints: 0 });
}

function hintsOf({ line, table, hints, ...base }: PlacedRows, offset: number, call: Call): string[] {
  const total = table.rows.length;
  const past =
    total > 0 && offset >= total
      ? [`${call.argument('offset', offset)} is past the last of ${counted(total, 'row')}.`]
      : [];
  return [...hints, ...hintsOnView(base, call), ...past].map((hint) =>
    line === undefined ? hint : `Line ${line}: ${hint}`,
  );
}

/** Says which view ran, unless it was named in full or is the only one. */
function hintsOnView({ views = [], viewName }: Pick<QueryRows, 'views' | 'viewName'>, call: Call): string[] {
  const [name = '', ...others] = views;
  if (others.length === 0 || foldCase(name) === foldCase(viewName ?? '')) return [];
  if (viewName !== undefined) return [`This is the view ${name}.`];
  return [`This is the view ${name}; ${call.argument('view')} picks another: ${someOf(others, VIEWS_IN_A_HINT)}.`];
}

function pageOf(outcome: QueryOutcome, { offset, limit }: QueryArguments, extent: Extent, maxChars: number) {
  if (!('table' in outcome)) return { result: outcome, isRowCut: false, isCellCut: false };
  const { line, section, table } = outcome;
  const window = { offset, limit: Math.min(limit, extent.rows), cellChars: extent.cellChars, maxChars };
  const { result, isCellCut } = resultOf(table, window);
  const isRowCut = result.rows.length < Math.min(limit, result.total - offset);
  return { result: { line, section, ...result }, isRowCut, isCellCut };
}

function textOf({ results, hints = [] }: QueryResults, format: 'markdown' | 'csv', call: Call): string {
  const words = WORDS[call.language];
  const asCell = (line: string) => (format === 'csv' ? toCsv([line], []) : line);
  const remark = (text: string) => (OPENS_A_CELL.test(text) ? asCell(withoutBreaks(text)) : withoutBreaks(text));
  const tables = results.map((result) => {
    const place =
      result.line === undefined ? [] : [`Line ${result.line}${result.section ? ` (${result.section})` : ''}:`];
    if ('error' in result) return remark([...place, `${result.code}: ${result.error}`].join(' '));
    const { columns, total, remaining } = result;
    const rows = result.rows.map((row) => row.map((cell) => cellText(cell)));
    const table =
      format === 'csv' ? toCsv(columns, rows) : total === 0 ? words.noResults : toTightMarkdown(columns, rows);
    return [
      ...place.map(remark),
      table,
      ...(remaining ? [`+${remaining}`] : []),
      ...summaryLines(result).map(asCell),
    ].join('\n');
  });
  return [tables.join('\n\n'), ...hints.map((hint) => remark(`${words.hint}: ${hint}`))].join('\n');
}
