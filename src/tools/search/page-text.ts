import { groupBy } from '../../support/collections.js';
import { type LineRange, LineTable } from '../../support/lines.js';
import { linesOrNothing, textOrNothing } from '../../vault/content.js';
import { type FileRef, realPathOfFile } from '../../vault/file-lookup.js';

/** Without a start or an end, it reaches to the file's own. */
type FileLines = FileRef & Partial<LineRange>;

/** The text of the files on one page of results. A file is read once for all its sections, and whole only on demand. */
export class PageText {
  private readonly sections = new Map<FileLines, string>();
  private readonly wholes = new Map<string, LineTable>();

  constructor(matches: readonly FileLines[]) {
    for (const inFile of groupBy(matches, realPathOfFile).values()) {
      const [first] = inFile;
      const texts = first ? linesOrNothing(first.index, first.file, inFile.map(rangeOf)) : [];
      for (const [at, match] of inFile.entries()) this.sections.set(match, texts[at] ?? '');
    }
  }

  sectionOf(match: FileLines): string {
    return this.sections.get(match) ?? '';
  }

  wholeOf(match: FileLines): LineTable {
    const { start, end } = rangeOf(match);
    if (start === 1 && end === Number.POSITIVE_INFINITY) return new LineTable(this.sectionOf(match));
    const path = realPathOfFile(match);
    const whole = this.wholes.get(path) ?? new LineTable(textOrNothing(match.index, match.file));
    this.wholes.set(path, whole);
    return whole;
  }
}

function rangeOf({ start = 1, end = Number.POSITIVE_INFINITY }: FileLines): LineRange {
  return { start, end };
}
