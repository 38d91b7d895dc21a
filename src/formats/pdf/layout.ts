// The order in which a person reads a page.
//
// Most programs draw a page in that order, and it is the only sign of where a column or a table's cell goes on. So it is
// kept wherever the places of the text allow it, and the places decide where they do not.

import { addTo } from '../../support/collections.js';
import { type Block, joinRows, type Shape, shapeOf, WRAP_PITCH } from './blocks.js';
import { asOneLine, Line, rowsOf, runsRightToLeft } from './lines.js';
import { type Piece, withoutOverprint } from './pieces.js';

// Distances are in font sizes.
/** The space between two columns is wider than this, and that between two words is narrower. */
const GUTTER = 0.7;
/** Lines further apart than this are not of one block. */
const BLOCK_PITCH = 3;
/** The lines of a block begin or end within this of each other. A title over two columns belongs to neither. */
const BLOCK_SHIFT = 5;
const LEAST_COLUMN_LINES = 4;
/** Blocks are compared in pairs. A page with more, such as a map, is read from the top down. */
const MOST_BLOCKS = 1500;

/** The lines of text that runs in one direction. */
export function layOut(pieces: readonly Piece[]): string[] {
  const blocks = blocksOf(joinTouching(drawnLines(withoutOverprint(pieces)))).flatMap(splitColumns);
  const lines =
    blocks.length > MOST_BLOCKS
      ? rowsOf(blocks.flat()).map(asOneLine)
      : inReadingOrder(joinRows(blocks), runsRightToLeft(pieces)).flat();
  return lines.map(String);
}

function drawnLines(pieces: readonly Piece[]): Line[] {
  const lines: Line[] = [];
  for (const piece of pieces) {
    const line = lines.at(-1);
    if (line?.isLevelWith(piece)) line.add([piece]);
    else lines.push(new Line([piece]));
  }
  return lines;
}

/** Puts words that were drawn later, such as all the bold ones, back into their lines. */
function joinTouching(lines: readonly Line[]): Line[] {
  const order = new Map(lines.map((line, at) => [line, at]));
  const joined = [...lines];
  const absorbed = new Set<number>();
  for (const row of rowsOf(lines)) {
    const groups: { end: number; members: Line[] }[] = [];
    for (const line of row.sort((a, b) => a.start - b.start)) {
      const group = groups.at(-1);
      if (group && line.start - group.end < GUTTER * line.size) {
        group.members.push(line);
        group.end = Math.max(group.end, line.end);
      } else groups.push({ end: line.end, members: [line] });
    }
    for (const { members } of groups) {
      const [first = 0, ...later] = members.map((line) => order.get(line) ?? 0).sort((a, b) => a - b);
      if (later.length > 0) joined[first] = asOneLine(members);
      for (const at of later) absorbed.add(at);
    }
  }
  return joined.filter((_, at) => !absorbed.has(at));
}

function blocksOf(lines: readonly Line[]): Block[] {
  const blocks: Block[] = [];
  let above: Line | undefined;
  for (const line of lines) {
    if (above && continues(above, line)) blocks.at(-1)?.push(line);
    else blocks.push([line]);
    above = line;
  }
  return blocks;
}

function continues(above: Line, line: Line): boolean {
  const drop = (line.baseline - above.baseline) / line.size;
  const shift = Math.min(Math.abs(line.start - above.start), Math.abs(line.end - above.end)) / line.size;
  return (
    drop > 0 &&
    drop < BLOCK_PITCH &&
    (drop < WRAP_PITCH || shift < BLOCK_SHIFT) &&
    line.start < above.end &&
    above.start < line.end
  );
}

/** Takes apart columns of running text that were drawn straight across, a line of each at a time. */
function splitColumns(block: Block): Block[] {
  const starts = new Map<number, number[]>();
  block.forEach((line, at) => {
    const place = startOfSecondColumn(line);
    if (place !== undefined) addTo(starts, place, at);
  });
  for (const [place, rows] of starts) {
    if (rows.length < LEAST_COLUMN_LINES) continue;
    const crosses = (line?: Line) => !line || line.pieces.some(({ start, end }) => start < place - 1 && end > place);
    let [first = 0, last = 0] = [rows[0], rows[0]];
    while (!crosses(block[first - 1])) first--;
    while (!crosses(block[last + 1])) last++;
    const side = (isRight: boolean) =>
      block
        .slice(first, last + 1)
        .map(({ pieces }) => new Line(pieces.filter(({ start }) => start >= place - 1 === isRight)))
        .filter(({ pieces }) => pieces.length > 0);
    const [left, right] = [side(false), side(true)];
    if (!runsOn(left) || !runsOn(right)) continue;
    const parts = [block.slice(0, first), left, ...splitColumns(right), ...splitColumns(block.slice(last + 1))];
    return parts.filter((part) => part.length > 0);
  }
  return [block];
}

function startOfSecondColumn(line: Line): number | undefined {
  if (line.pieces.length < 2) return undefined;
  const pieces = line.inOrder();
  const second = pieces.find(({ start }, at) => start - (pieces[at - 1]?.end ?? start) > GUTTER * line.size);
  return second && Math.round(second.start);
}

/** Whether sentences go on from line to line, as they do not from one row of a table to the next. */
function runsOn(lines: readonly Line[]): boolean {
  const texts = lines.map(String);
  const goingOn = texts.filter((text) => /^\p{Ll}\S* (\S+ ){2}/u.test(text));
  const sentenceEnds = texts.filter((text) => /\p{L}[.,]( |$)/u.test(text));
  return goingOn.length * 2 > texts.length && sentenceEnds.length > 0;
}

/**
 * A block waits for those above it, and for those beside it on the side where lines begin. Otherwise it follows the block
 * that was drawn before it, so that a column is read to its end.
 */
function inReadingOrder(blocks: readonly Block[], isRightToLeft: boolean): Block[] {
  const shapes = blocks.map(shapeOf);
  const lowest = shapes.toSorted((a, b) => b.bottom - a.bottom);
  const isFooter = ({ lines: [line, second], top }: Shape) =>
    !second && top - (lowest[1]?.bottom ?? 0) > BLOCK_PITCH * (line?.size ?? 0);
  const footer = lowest[0] && isFooter(lowest[0]) ? lowest[0] : undefined;
  const precedes = (a: Shape, b: Shape) => {
    if (b === footer) return true;
    if (a.start < b.end && b.start < a.end) return a.bottom <= b.top;
    return a.start < b.start !== isRightToLeft && a.top < b.bottom && b.top < a.bottom;
  };
  const unread = new Set(shapes);
  const awaited = shapes.map((shape) => shapes.filter((other) => other !== shape && precedes(other, shape)).reverse());
  const firstAwaitedBy = ({ drawn }: Shape) => {
    const others = awaited[drawn] ?? [];
    others.length = others.findLastIndex((other) => unread.has(other)) + 1;
    return others.at(-1);
  };
  const ordered: Block[] = [];
  for (let next = shapes[0]; next; ) {
    // Blocks can wait for each other in a ring.
    const passed = new Set<Shape>();
    for (let other = firstAwaitedBy(next); other && !passed.has(other); other = firstAwaitedBy(next)) {
      passed.add(next);
      next = other;
    }
    ordered.push(next.lines);
    unread.delete(next);
    const following: Shape | undefined = shapes[next.drawn + 1];
    next = following && unread.has(following) ? following : unread.values().next().value;
  }
  return ordered;
}
