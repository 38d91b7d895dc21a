// Blocks of lines, and which of those that stand side by side are really the rows of one table.

import { asOneLine, type Line, rowsOf } from './lines.js';

// Distances are in font sizes.
/** The lines of a paragraph, or of a cell that wraps, are closer than this. */
export const WRAP_PITCH = 1.45;
/** Running text is at most double-spaced. */
const PROSE_PITCH = 2.1;
/** A line of running text is at least this long, and most cells are shorter. */
const PROSE_WIDTH = 11;
/** The baselines of a row's cells differ by less than this. */
const SAME_ROW = 0.45;
/** Fewer lines may be one cell that wraps. */
const LEAST_ROWS = 4;
/** An amount or a date. */
const FIGURE = /^\P{L}*(\p{L}{1,3}\P{L}*)?$/u;

/** Lines that were drawn one under the other. */
export type Block = Line[];

export interface Shape {
  readonly lines: Block;
  /** Its place in the order of drawing. */
  readonly drawn: number;
  readonly start: number;
  readonly end: number;
  readonly top: number;
  readonly bottom: number;
  /** Whether its lines are as close as those of a cell that wraps. */
  readonly isTight: boolean;
  readonly isProse: boolean;
}

export function shapeOf(lines: Block, drawn: number): Shape {
  const start = lines.reduce((least, line) => Math.min(least, line.start), Number.POSITIVE_INFINITY);
  const end = lines.reduce((most, line) => Math.max(most, line.end), start);
  const { baseline = 0, size = 0 } = lines[0] ?? {};
  const pitches = lines.slice(1).map((line, at) => (line.baseline - (lines[at]?.baseline ?? 0)) / line.size);
  const long = lines.filter((line) => line.end - line.start >= PROSE_WIDTH * line.size);
  const isProse = pitches.some((pitch) => pitch < PROSE_PITCH) && long.length * 2 >= lines.length;
  const isTight = pitches.some((pitch) => pitch < WRAP_PITCH);
  return { lines, drawn, start, end, top: baseline - size / 2, bottom: lines.at(-1)?.baseline ?? 0, isTight, isProse };
}

/** Joins the cells of a table that was drawn column by column, and the labels of a form with what was filled in. */
export function joinRows(blocks: readonly Block[]): Block[] {
  const shapes = blocks.map(shapeOf);
  const prose = shapes.filter(({ isProse }) => isProse);
  const firstEnd = Math.min(...prose.map(({ end }) => end));
  const columnStarts = prose.map(({ start }) => start).filter((start) => start > firstEnd);
  const areInOneColumn = (a: Shape, b: Shape) =>
    !columnStarts.some((start) => Math.min(a.end, b.end) <= start && start <= Math.max(a.start, b.start) + 1);

  // The longest block of a table has all its rows, and takes in the others.
  const taken = new Set<Shape>();
  const tables = new Map<Shape, Block>();
  for (const host of shapes.toSorted((a, b) => b.lines.length - a.lines.length)) {
    if (taken.has(host)) continue;
    taken.add(host);
    const beside = shapes.filter(
      (shape) => liesOnRowsOf(host, shape) && !taken.has(shape) && areInOneColumn(host, shape),
    );
    const cells = cellsBeside(host, beside);
    for (const shape of cells) taken.add(shape);
    tables.set(
      host,
      cells.length === 0 ? host.lines : rowsOf([host, ...cells].flatMap(({ lines }) => lines)).map(asOneLine),
    );
  }
  return shapes.map((shape) => tables.get(shape)).filter((lines) => lines !== undefined);
}

function liesOnRowsOf(host: Shape, shape: Shape): boolean {
  if (host.bottom < shape.top || shape.bottom < host.top) return false;
  return shape.lines.every((line) =>
    host.lines.some(({ baseline }) => Math.abs(baseline - line.baseline) < SAME_ROW * line.size),
  );
}

/** Tight lines may be a paragraph, an address or a cell that wraps. Only figures beside them, or many columns, show a table. */
function cellsBeside(host: Shape, beside: readonly Shape[]): readonly Shape[] {
  const isColumn = ({ lines }: Shape) => lines.length > 1 && lines.length * 2 > host.lines.length;
  const columns = [host, ...beside.filter(isColumn)];
  const isWide =
    columns.length > 2 && host.lines.length >= LEAST_ROWS && columns.filter(({ isProse }) => isProse).length < 2;
  if (columns.length > 1 && (isWide || columns.some(holdsFigures))) return beside;
  return host.isTight || host.isProse ? [] : beside.filter(({ isTight }) => !isTight);
}

/** Whether most of its lines are figures. Of two lines, the first may be a header. */
function holdsFigures({ lines }: Shape): boolean {
  const figures = lines.map(String).filter((text) => /\d/.test(text) && FIGURE.test(text));
  return figures.length * 2 > lines.length || (lines.length === 2 && figures[0] === String(lines[1]));
}
