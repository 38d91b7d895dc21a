import type { Call } from '../../call/call.js';
import { either, raiseCap } from '../../call/repair.js';
import { withoutCellMarks } from '../../formats/cells.js';
import type { OutlineEntry } from '../../formats/outline.js';
import { cutText } from '../../support/cut.js';
import type { LineRange } from '../../support/lines.js';
import { counted } from '../../support/text.js';
import type { OpenFile } from '../../vault/open-file.js';
import type { Section } from './answer.js';
import { howToGoOnInText, offsetOf, unshownText } from './markup.js';

/** What a request comes to, before it is cut to fit. Ranges count the lines of `file.lines`. */
export interface FileExtract {
  readonly file: OpenFile;
  /** Absent where the outline is the whole answer. */
  readonly range?: LineRange;
  /** How much of the range's first line is passed over. */
  readonly skippedChars?: number;
  readonly section?: string;
  readonly outline?: readonly OutlineEntry[];
  /** Where the file goes on past a range that the caller did not choose. */
  readonly isExcerpt?: boolean;
  readonly hints?: readonly string[];
  /** Where `file` is the source of a page, a mail or a notebook: the text that was extracted from it. */
  readonly extracted?: OpenFile;
  /** In such an extracted text: the section that was asked for, and its first line, from which characters count. */
  readonly origin?: { readonly section: string; readonly line: number };
}

export function pageAt(file: OpenFile, line: number): number | undefined {
  return file.traits.isPaged ? (file.document?.parts.findLastIndex((part) => part.line <= line) ?? 0) + 1 : undefined;
}

/** About what an entry takes in JSON, besides its title. */
const ENTRY_CHARS = 50;
/** A page is the answer; the outline only comes along. */
const OUTLINE_SHARE_BESIDE_CONTENT = 0.5;

interface Presented {
  readonly result: Section;
  readonly hints: string[];
}

/** The extract with at most about `allowance` characters of content, and for each cut how to get the rest. */
export function present(extract: FileExtract, allowance: number, call: Call): Presented {
  const { file, range, section, skippedChars = 0 } = extract;
  const hints: string[] = [];
  const outline = fitOutline(extract.outline ?? [], range ? allowance * OUTLINE_SHARE_BESIDE_CONTENT : allowance);
  const leftOut = (extract.outline?.length ?? 0) - outline.length;
  if (leftOut > 0)
    hints.push(`The outline lacks ${counted(leftOut, 'entry', 'entries')}: ${either([raiseCap(call)])}.`);

  const { extracted } = extract;
  const sharesRoom = range && extracted && extracted.text.decodedLines(range).length > 0;
  const text = range && fitLines(file, range, skippedChars, sharesRoom ? Math.ceil(allowance / 2) : allowance);
  const { start, end } = text ?? { start: 1, end: file.lines.length };
  const goal = extract.isExcerpt ? file.lines.length : (range?.end ?? end);
  if (text && file.text.hasSource) {
    const passed = text.endsInsideLine ? Math.max(1, text.content.length - 1) : text.content.length + 1;
    const next = offsetOf(file, start, extract.origin?.line) + skippedChars + passed;
    if (text.endsInsideLine || end < goal) hints.push(howToGoOnInText(next, call, extract.origin?.section));
  } else if (text?.endsInsideLine) {
    const nextChar = skippedChars + Math.max(1, text.content.length);
    hints.push(howToGoOnInLine(file, { start: end, end: goal }, nextChar, call));
  } else if (end < goal) hints.push(howToGoOn(file, { start: end + 1, end: goal }, call));

  const unshown = text && extracted && unshownText(extracted, text, Math.floor(allowance / 2), call);
  if (unshown?.hint) hints.push(unshown.hint);

  const cited = file.text.citedRange({ start, end });
  const result: Section = {
    path: file.path,
    section,
    line_start: cited.start,
    line_end: cited.end,
    page_start: pageAt(file, start),
    page_end: pageAt(file, end),
    content: text?.content,
    text: unshown?.text,
    outline,
    truncated: hints.length > 0 || undefined,
  };
  // With no room for text, there is none for advice either.
  return { result, hints: allowance > 0 ? [...hints, ...(extract.hints ?? []), ...file.warnings] : hints };
}

/** Many lines of a drawing's text may be cited as one, and then a character's number would not lead back here. */
function howToGoOnInLine(file: OpenFile, { start, end }: LineRange, nextChar: number, call: Call): string {
  if (file.text.isRenumbered) return cutInside(file.text.citedLine(start), call);
  const rest = [
    call.argument('line_start', start),
    call.argument('line_end', end),
    call.argument('char_start', nextChar),
  ];
  return `For the rest: ${rest.join(' ')}.`;
}

function cutInside(line: number, call: Call): string {
  const repair = raiseCap(call);
  return `Cut inside line ${line}${repair ? `: ${repair}` : ''}.`;
}

function howToGoOn(file: OpenFile, { start, end }: LineRange, call: Call): string {
  const [first, last] = [file.text.citedLine(start), file.text.citedLine(end)];
  if (first === file.text.citedLine(start - 1)) return cutInside(first, call);
  const byPage = file.traits.isPaged && end === file.lines.length && pageAt(file, start) !== pageAt(file, start - 1);
  const [unit, from, to] = byPage ? ['page', pageAt(file, start), pageAt(file, end)] : ['line', first, last];
  return `For the rest: ${call.argument(`${unit}_start`, from)} ${call.argument(`${unit}_end`, to)}.`;
}

/** Whole lines, unless the first is too long by itself. */
function fitLines(file: OpenFile, { start, end }: LineRange, skippedChars: number, allowance: number) {
  const pages = new Map(file.traits.isPaged ? file.document?.parts.map(({ line, name }) => [line, name]) : []);
  const kept: string[] = [];
  let length = 0;
  for (let number = start; number <= end; number++) {
    const stored = file.lines[number - 1] ?? '';
    const line = (file.document ? withoutCellMarks(stored) : stored).slice(number === start ? skippedChars : 0);
    const shown = number > start && pages.has(number) ? `[page ${pages.get(number)}]\n${line}` : line;
    if (length + shown.length > allowance) {
      if (number === start) return { start, end: start, content: cutText(shown, allowance), endsInsideLine: true };
      break;
    }
    kept.push(shown);
    length += shown.length + 1;
  }
  return { start, end: start + kept.length - 1, content: kept.join('\n'), endsInsideLine: false };
}

/** The deepest levels go first, so that what is left still spans the file. */
function fitOutline(outline: readonly OutlineEntry[], allowance: number): OutlineEntry[] {
  const kept = new Set<OutlineEntry>();
  let length = 0;
  for (const entry of outline.toSorted((a, b) => a.level - b.level)) {
    length += entry.title.length + ENTRY_CHARS;
    if (length > allowance) break;
    kept.add(entry);
  }
  return outline.filter((entry) => kept.has(entry));
}
