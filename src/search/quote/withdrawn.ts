// Text that its writer struck out or commented out. Whatever is quoted from it keeps its marks, however far away they stand.

import { type Inline, InlineKind, inlineAround, inlinesOfNote, inlinesOfProse, outermost } from '../../core/inlines.js';
import { formatOf, traitsOf } from '../../formats/format.js';
import { firstWhere } from '../../support/collections.js';
import { sliceWhole, type TextWindow } from '../../support/cut.js';
import type { LineRange, LineTable, TextPlace } from '../../support/lines.js';
import { type FileRef, pathOf } from '../../vault/file-lookup.js';
import { defineFileView } from '../../vault/views.js';
import { holdsMarkdown, type Source } from './source.js';

/** What stands before and after withdrawn text in a quote. */
export type Marks = readonly [open: string, close: string];

/** From `start` to `end` with its marks as they are written, and from `innerStart` to `innerEnd` without them. */
export interface Withdrawn<Place = number> {
  readonly marks: Marks;
  /** For a quote that is left as it is written. They differ from `marks` where tildes stand in for a tag. */
  readonly writtenMarks: Marks;
  readonly start: Place;
  readonly innerStart: Place;
  readonly innerEnd: Place;
  readonly end: Place;
}

const TILDES: Marks = ['~~', '~~'];
const WITHDRAWING = [InlineKind.Struck, InlineKind.HtmlComment, InlineKind.PercentComment];

/** Filled by `withdrawnInFile`, from the text that its caller gives. */
const scanOf = defineFileView((): { found?: readonly Withdrawn<TextPlace>[] } => ({}));

/** What is withdrawn in a source, by its offsets, in order and without overlap. It may begin above the source and end below. */
export function withdrawnIn(source: Source, wholeText: () => LineTable): readonly Withdrawn[] {
  const found = withdrawnInFile(source.ref, wholeText);
  if (found.length === 0) return [];
  const lines = { start: source.firstLine, end: source.lineInFile(source.lineAt(source.text.length - 1)) };
  return within(found, lines, (line) => source.offsetOf(line - source.firstLine + 1));
}

/** The same for some lines of a file's whole text, by offsets from their start. */
export function withdrawnInLines(ref: FileRef, whole: LineTable, range: LineRange): readonly Withdrawn[] {
  const found = withdrawnInFile(ref, () => whole);
  return within(found, range, (line) => whole.offsetOf(line) - whole.offsetOf(range.start));
}

/** The struck or commented-out text that a place of a file's indexed text lies in, between its marks. */
export function withdrawnAround(
  ref: FileRef,
  wholeText: () => LineTable,
  place: TextPlace,
): Withdrawn<TextPlace> | undefined {
  const found = withdrawnInFile(ref, wholeText);
  const isPast = ({ line, column }: TextPlace) => (line - place.line || column - place.column) > 0;
  const next = found[firstWhere(found, ({ innerEnd }) => isPast(innerEnd))];
  return next && !isPast(next.innerStart) ? next : undefined;
}

function withdrawnInFile(ref: FileRef, wholeText: () => LineTable): readonly Withdrawn<TextPlace>[] {
  const scan = scanOf(ref.index, ref.file);
  scan.found ??= findWithdrawn(pathOf(ref), wholeText);
  return scan.found;
}

/** Those that touch these lines. A place above them is -1, and one below them is infinity. */
function within(found: readonly Withdrawn<TextPlace>[], lines: LineRange, startOf: (line: number) => number) {
  const offsetOf = ({ line, column }: TextPlace) =>
    line < lines.start ? -1 : line > lines.end ? Infinity : startOf(line) + column;
  const first = firstWhere(found, ({ end }) => end.line >= lines.start);
  const past = firstWhere(found, ({ start }) => start.line > lines.end);
  return found.slice(first, past).map((one) => withPlaces(one, offsetOf));
}

/** The texts of windows that follow each other. Where a cut falls in withdrawn text, the mark beyond the cut is added. */
export function markedWindows(windows: readonly TextWindow[], withdrawn: readonly Withdrawn[]): string[] {
  const marksAt = (offset: number) => inlineAround(withdrawn, offset)?.writtenMarks;
  return windows.map(({ text, from, to }, at) => {
    // Only a line feed lies between two whole lines.
    const open = windows[at - 1]?.to === from - 1 ? undefined : marksAt(from)?.[0];
    const close = windows[at + 1]?.from === to + 1 ? undefined : marksAt(to)?.[1];
    return (open ?? '') + text + (close ?? '');
  });
}

/** The text from `from` to `to`, in which each withdrawn piece has both of its marks. */
export function markedSlice(text: string, from: number, to: number, withdrawn: readonly Withdrawn[]): string {
  let marked = '';
  let at = from;
  for (const { marks, start, innerStart, innerEnd, end } of withdrawn) {
    const inner = sliceWhole(text, Math.max(from, innerStart), Math.max(0, Math.min(to, innerEnd)));
    const withMarks = inner.trim() === '' ? '' : marks[0] + (innerEnd > to ? inner.trimEnd() : inner) + marks[1];
    marked += sliceWhole(text, at, Math.max(at, start)) + withMarks;
    at = Math.min(to, end);
  }
  return marked + sliceWhole(text, at, to);
}

/** Gives a piece of a `markedSlice` the marks that were cut off. `before` is what precedes the piece. */
export function withLostMarks(piece: string, before: string, withdrawn: readonly Withdrawn[]): string {
  const openAtEnd = (text: string) =>
    withdrawn.find(({ marks: [open, close] }) =>
      open === close ? text.split(open).length % 2 === 0 : text.lastIndexOf(open) > text.lastIndexOf(close),
    )?.marks;
  const opened = (openAtEnd(before)?.[0] ?? '') + piece;
  return opened + (openAtEnd(opened)?.[1] ?? '');
}

function withPlaces<From, To>(one: Withdrawn<From>, convert: (place: From) => To): Withdrawn<To> {
  const { marks, writtenMarks, start, innerStart, innerEnd, end } = one;
  return {
    marks,
    writtenMarks,
    start: convert(start),
    innerStart: convert(innerStart),
    innerEnd: convert(innerEnd),
    end: convert(end),
  };
}

function findWithdrawn(path: string, wholeText: () => LineTable): Withdrawn<TextPlace>[] {
  if (holdsMarkdown(path)) return withdrawnInNote(wholeText());
  return traitsOf(formatOf(path)).isExtracted ? struckInDocument(wholeText().text) : [];
}

function withdrawnInNote(lines: LineTable): Withdrawn<TextPlace>[] {
  const { text } = lines;
  // Excalidraw keeps the words of a drawing between `%%`.
  const isDrawing = text.includes('\nexcalidraw-plugin:');
  const kinds = WITHDRAWING.filter((kind) => !isDrawing || kind !== InlineKind.PercentComment);
  return outermost(inlinesOfNote(text, kinds)).map((inline) =>
    withPlaces(withMarks(inline, text), (offset) => lines.placeAt(offset)),
  );
}

/** Extraction puts tildes around what is struck, on each line by itself. */
function struckInDocument(text: string): Withdrawn<TextPlace>[] {
  if (!text.includes('~~')) return [];
  return text.split('\n').flatMap((line, at) => {
    const struck = line.includes('~~') ? outermost(inlinesOfProse(line, [InlineKind.Struck])) : [];
    return struck.map((inline) => withPlaces(withMarks(inline, line), (column) => ({ line: at + 1, column })));
  });
}

/** A tag's attributes may be of any length, so none is repeated. */
function withMarks(inline: Inline, text: string): Withdrawn {
  const written: Marks = [text.slice(inline.start, inline.innerStart), text.slice(inline.innerEnd, inline.end)];
  const [name = '', attribute] = written[0].split(/\s/, 2);
  if (attribute === undefined) return { ...inline, marks: written, writtenMarks: written };
  return { ...inline, marks: TILDES, writtenMarks: [`${name} style="text-decoration: line-through">`, written[1]] };
}
