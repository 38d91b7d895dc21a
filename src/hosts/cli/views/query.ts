import { toCsv, toMarkdown } from '../../../formats/tables/write.js';
import { cellText, holdsItems, summaryLines, withoutBreaks } from '../../../query-languages/results/cell-text.js';
import { counted } from '../../../support/text.js';
import type { FailedQuery, QueryResult, QueryResults } from '../../../tools/query/answer.js';
import { harmless, paint } from '../terminal.js';
import { hintsOf, type Invocation, offsetOf, type View } from './view.js';

const GAP = '  ';
/** One long cell should not push the next column off the screen in every row. */
const WIDEST_PADDING = 60;
const WIDE =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u303f\uff01-\uff60]|\ufe0f/u;

/** Without a format, the columns are aligned for a terminal. */
const FORMATS = ['', 'markdown', 'md', 'json', 'csv'];

export function query({ args, show }: Invocation): Promise<void> {
  const format = String(args.format ?? '')
    .trim()
    .toLowerCase();
  // Every format is written here from the rows. Any other word goes to the tool, which refuses it.
  const asked = FORMATS.includes(format) ? 'json' : args.format;
  return show('query', { ...args, format: asked }, (answer) => queryView(answer, format, offsetOf(args)));
}

function queryView(answer: QueryResults, format: string, offset: number): View {
  const { results } = answer;
  const tables = results.filter((result) => 'rows' in result);
  const more = tables.flatMap(({ line, rows, remaining }) => {
    const place = line === undefined ? '' : `line ${line}: `;
    return remaining && !(answer.truncated && rows.length === 0)
      ? [`${place}+${counted(remaining, 'more row')} (--offset ${offset + rows.length}, or a higher --limit)`]
      : [];
  });
  const found = tables.some(({ rows, remaining }) => rows.length > 0 || (answer.truncated && remaining));
  return {
    text:
      format === 'json'
        ? harmless(JSON.stringify(answer))
        : results.map((result) => resultText(result, format)).join('\n\n'),
    remarks: [
      ...(found ? [] : ['0 results']),
      ...more,
      ...(format === 'csv' ? tables.flatMap(summaryLines) : []),
      ...hintsOf(answer).map(withoutBreaks),
    ],
    found,
  };
}

function resultText(result: QueryResult | FailedQuery, format: string): string {
  const place = result.line === undefined ? [] : [paint.place(`line ${result.line}`)];
  if ('error' in result) {
    const failure = withoutBreaks(`${result.code}: ${result.error}`);
    return [...place, harmless(format === 'csv' ? toCsv([failure], []) : failure)].join('\n');
  }
  const rows = result.rows.map((row) => row.map((cell) => cellText(cell)));
  if (format === 'csv') return [...place, harmless(toCsv(result.columns, rows))].join('\n');
  const summaries = summaryLines(result).map(harmless);
  if (format === 'markdown' || format === 'md')
    return [...place, harmless(toMarkdown(result.columns, rows)), ...summaries].join('\n');
  if (rows.length === 0) return place.map((text) => (result.remaining ? text : `${text}\n0 results`)).join('');
  const isNumeric = result.columns.map((_, at) =>
    result.rows.every((row) => row[at] === null || typeof row[at] === 'number'),
  );
  // Any other text may be a file's name, whose second line could pass for a row.
  const shown = result.rows.map((row) =>
    row.map((cell) => (holdsItems(cell) ? cellText(cell) : withoutBreaks(cellText(cell)))),
  );
  const [header = '', ...body] = aligned([result.columns.map(withoutBreaks), ...shown], isNumeric);
  return [...place, paint.bold(header), ...body, ...summaries].join('\n');
}

/** A cell of several lines goes on under itself. Numbers stand to the right. */
function aligned(rows: readonly (readonly string[])[], isNumeric: readonly boolean[]): string[] {
  const lines = rows.flatMap((row) => {
    const cells = row.map((cell) => harmless(cell).replaceAll('\t', ' ').split('\n'));
    const height = Math.max(1, ...cells.map(({ length }) => length));
    return Array.from({ length: height }, (_, at) => cells.map((cell) => cell[at] ?? ''));
  });
  const widths = isNumeric.map((_, at) =>
    lines
      .map((cells) => widthOf(cells[at] ?? ''))
      .reduce((most, width) => (width > WIDEST_PADDING ? most : Math.max(most, width)), 0),
  );
  const padded = (cell: string, at: number) => {
    const padding = ' '.repeat(Math.max(0, (widths[at] ?? 0) - widthOf(cell)));
    return isNumeric[at] ? padding + cell : cell + padding;
  };
  return lines.map((cells) => cells.map(padded).join(GAP).trimEnd());
}

let characters: Intl.Segmenter | undefined;

/** In a terminal's columns. */
function widthOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  characters ??= new Intl.Segmenter();
  return [...characters.segment(text)].reduce((width, { segment }) => width + (WIDE.test(segment) ? 2 : 1), 0);
}
