// Turns matches into results: cited lines, cut to length, with the lines around them.

import { withoutCellMarks } from '../../formats/cells.js';
import type { Range } from '../../pattern/line-pattern.js';
import { cite, placeOf } from '../../search/quote/citation.js';
import type { FileLines } from '../../search/scan/scan.js';
import { windowOf } from '../../support/cut.js';
import { lineAt, lineEndAt, lineStartAt } from '../../support/lines.js';
import type { GrepLine, GrepResult } from './answer.js';

const LINE_CHARS = 240;
/** How much of what comes before a long match is kept. */
const LEAST_LEAD_CHARS = 40;

/** The results for some of a file's matches, which follow one another. */
export function resultsOf(found: FileLines, matches: readonly Range[], context: number): GrepResult[] {
  const { text } = found;
  const path = found.index.displayPathOf(found.file);
  const lineOf = (number: number, start: number, match: Range = { start, end: start }): GrepLine => ({
    ...(found.origin.isSource ? { line: number } : cite(found, number, text.slice(start, match.start))),
    text: withoutCellMarks(cutAround(text, { start, end: lineEndAt(text, start) }, match)),
  });
  const starts = matches.map((match) => lineStartAt(text, match.start));
  // The first line that no result has shown.
  let [nextStart, nextNumber] = [0, 1];
  return starts.map((start, i) => {
    const number = nextNumber - 1 + lineAt(text.slice(nextStart, start), start);
    const before: GrepLine[] = [];
    for (let at = start; before.length < context && at > nextStart; ) {
      at = lineStartAt(text, at - 1);
      before.unshift(lineOf(number - before.length - 1, at));
    }
    const after: GrepLine[] = [];
    [nextStart, nextNumber] = [lineEndAt(text, start) + 1, number + 1];
    while (after.length < context && nextStart < (starts[i + 1] ?? text.length)) {
      after.push(lineOf(nextNumber++, nextStart));
      nextStart = lineEndAt(text, nextStart) + 1;
    }
    return { path, ...lineOf(number, start, matches[i]), before, after };
  });
}

/** The line, or as much as fits with the match in its middle. */
function cutAround(text: string, line: Range, match: Range): string {
  const lead = Math.max(LEAST_LEAD_CHARS, Math.floor((LINE_CHARS - (match.end - match.start)) / 2));
  return windowOf(text.slice(line.start, line.end), match.start - line.start - lead, LINE_CHARS);
}

/** How the parts of a printed line are written. A terminal's are coloured. */
export interface Pen {
  path(path: string): string;
  place(place: string): string;
  match(text: string): string;
  context(text: string): string;
}

const asItIs = (text: string) => text;
const PLAIN: Pen = { path: asItIs, place: asItIs, match: asItIs, context: asItIs };

/** For each result, its lines as ripgrep prints them. With context, `--` parts those that are no neighbours. */
export function printedLines(results: readonly GrepResult[], hasContext: boolean, pen = PLAIN): string[][] {
  return results.map((result, i) => {
    const { text, count, before = [], after = [] } = result;
    const path = pen.path(result.path);
    if (text === undefined) return [count === undefined ? path : `${path}:${count}`];
    const around = (line: GrepLine) => `${path}-${pen.place(placeOf(line))}-${pen.context(line.text ?? '')}`;
    const previous = results[i - 1];
    return [
      ...(hasContext && previous && !areNeighbours(previous, result) ? ['--'] : []),
      ...before.map(around),
      `${path}:${pen.place(placeOf(result))}:${pen.match(text)}`,
      ...after.map(around),
    ];
  });
}

/** The lines of a page have no numbers, and count as apart. */
function areNeighbours(first: GrepResult, second: GrepResult): boolean {
  const rowOf = ({ line, cell }: GrepLine) => line ?? Number(cell?.replace(/^\D+/, ''));
  const [last, next] = [first.after?.at(-1) ?? first, second.before?.[0] ?? second];
  return first.path === second.path && last.sheet === next.sheet && rowOf(next) - rowOf(last) <= 1;
}
