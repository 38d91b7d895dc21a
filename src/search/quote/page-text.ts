import type { Lines } from '../../core/file-writer.js';
import { groupBy } from '../../support/collections.js';
import { type LineRange, LineTable } from '../../support/lines.js';
import { linesOrNothing, textOrNothing } from '../../vault/content.js';
import { type FileRef, realPathOfFile } from '../../vault/file-lookup.js';

/** A missing start or end is that of the file. */
type FileLines = FileRef & Partial<LineRange>;

/** Each section is sought from the file's start, so more than these are cheaper to cut from its whole text. */
const MAX_SECTIONS_APART = 16;

const NO_LINES: Lines = { text: '', mayBeWithdrawn: false };

/** How many lines past a section `linesBelow` gives. A first section holds the note's name, so more of the note may answer. */
const linesBelowOf = ({ start = 1 }: FileLines) => (start === 1 ? 120 : 8);

/** The text of the files on one page of results. Of most, only the sections are decoded. */
export class PageText {
  private readonly cuts = new Map<FileLines, Lines | undefined>();
  private readonly wholes = new Map<string, LineTable>();

  /** `wholeOf` will be asked about the first `wholeCount` of the matches. */
  constructor(matches: readonly FileLines[], wholeCount: number) {
    const neededWhole = new Set(matches.filter((match, at) => at < wholeCount || isWholeFile(match)));
    for (const inFile of groupBy(matches, realPathOfFile).values()) {
      const [first] = inFile;
      if (!first || inFile.length > MAX_SECTIONS_APART || inFile.some((match) => neededWhole.has(match))) continue;
      const sections = linesOrNothing(first.index, first.file, inFile.map(rangeOf));
      for (const [at, match] of inFile.entries()) this.cuts.set(match, sections[at]);
    }
  }

  sectionOf(match: FileLines): Lines {
    return this.cuts.get(match) ?? { text: this.wholeOf(match).textOf(rangeOf(match)), mayBeWithdrawn: true };
  }

  /** The first lines after the section. Few hits need them, so they cost a second read. */
  linesBelow(match: FileLines): Lines {
    const { index, file, end } = match;
    if (end === undefined) return NO_LINES;
    const below = { start: end + 1, end: end + linesBelowOf(match) };
    if (this.cuts.has(match)) return linesOrNothing(index, file, [below])[0] ?? NO_LINES;
    return { text: this.wholeOf(match).textOf(below), mayBeWithdrawn: true };
  }

  /** This reads a file a second time if only its sections were decoded. */
  wholeOf(match: FileLines): LineTable {
    const path = realPathOfFile(match);
    const whole = this.wholes.get(path) ?? new LineTable(textOrNothing(match.index, match.file));
    this.wholes.set(path, whole);
    return whole;
  }
}

function isWholeFile({ start = 1, end }: FileLines): boolean {
  return start === 1 && end === undefined;
}

function rangeOf({ start = 1, end = Number.POSITIVE_INFINITY }: FileLines): LineRange {
  return { start, end };
}
