// The paragraphs and tables of one part of a Word document, which Word calls a story: the body, a header, the footnotes.

import type { LineRange } from '../../support/lines.js';
import { oneLine } from '../../support/text.js';
import type { Cell } from '../cells.js';
import type { Heading, Merge } from '../document.js';
import { described } from '../extraction/document-writer.js';
import type { LineBuffer } from '../extraction/line-buffer.js';
import { wronglyNamed } from '../extraction/signature.js';
import { TableWriter } from '../tables/table-writer.js';
import { type HeadingStyles, levelOfOutline } from './heading-styles.js';
import type { NoteKind, NoteMarks } from './word-marks.js';
import { type Attributes, attribute, type XmlVisitor } from './xml.js';

/** Word allows no wider table. */
const MOST_COLUMNS = 63;

/**
 * Elements with nothing that the page shows: tracked deletions and former formatting, tab stops, phonetic guides,
 * and the second copy of a text box that is kept for old readers.
 */
const UNSEEN = new Set(['del', 'moveFrom', 'pPrChange', 'tcPrChange', 'trPrChange', 'tabs', 'rt', 'Fallback']);

const CHARACTERS = new Map([
  ['tab', '\t'],
  ['ptab', '\t'],
  ['br', '\n'],
  ['cr', '\n'],
  ['noBreakHyphen', '-'],
]);

/** One note, comment, header or footer, and its lines. */
export interface Annotation extends LineRange {
  readonly kind: NoteKind | 'comment' | 'header' | 'footer';
  readonly id: string;
  readonly author: string;
}

const ANNOTATIONS = new Map<string, Annotation['kind']>([
  ['footnote', 'footnote'],
  ['endnote', 'endnote'],
  ['comment', 'comment'],
  ['hdr', 'header'],
  ['ftr', 'footer'],
]);

interface Paragraph {
  text: string;
  /** The text without the marks of notes and images. */
  title: string;
  level?: number | undefined;
  /** The ids of the comments on it. */
  readonly comments: string[];
}

/** A line is a paragraph or a table's row. A table inside a cell is read as that cell's text. */
export class StoryReader implements XmlVisitor {
  readonly headings: Heading[] = [];
  readonly tables: LineRange[] = [];
  readonly annotations: Annotation[] = [];
  readonly table: TableWriter;
  /** A stack, because a text box puts paragraphs inside a paragraph. */
  readonly #paragraphs: Paragraph[] = [];
  #annotation: Omit<Annotation, 'end'> | undefined;
  #unseenDepth = 0;
  #inText = false;
  #tableDepth = 0;
  #rows: RowReader | undefined;

  constructor(
    private readonly lines: LineBuffer,
    private readonly styles: HeadingStyles,
    private readonly marks: NoteMarks,
  ) {
    this.table = new TableWriter(lines);
  }

  open(name: string, attributes: Attributes): void {
    const kind = ANNOTATIONS.get(name);
    const isSeparator = kind !== undefined && (attribute(attributes, 'type') ?? 'normal') !== 'normal';
    if (this.#unseenDepth > 0 || UNSEEN.has(name) || isSeparator) {
      this.#unseenDepth++;
      return;
    }
    if (name === 'workbook') throw wronglyNamed('docx', 'a workbook');
    if (name === 'presentation') throw wronglyNamed('docx', 'a presentation');
    this.#inText = name === 't';
    const paragraph = this.#paragraphs.at(-1);
    if (kind) {
      const [id, author] = [attribute(attributes, 'id') ?? '', oneLine(attribute(attributes, 'author') ?? '')];
      this.#annotation = { kind, id, author, start: this.lines.nextLine };
    } else if (name === 'p') this.#paragraphs.push({ text: '', title: '', comments: [] });
    else if (name === 'tbl' && ++this.#tableDepth === 1) this.#rows = new RowReader(this.table);
    else if (paragraph) this.#openInParagraph(paragraph, name, attributes);
    if (this.#tableDepth === 1) this.#rows?.open(name, attributes);
  }

  text(text: string): void {
    const paragraph = this.#paragraphs.at(-1);
    if (paragraph && this.#inText) append(paragraph, text);
  }

  close(name: string): void {
    this.#inText = false;
    if (this.#unseenDepth > 0) this.#unseenDepth--;
    else if (name === 'p') this.#endParagraph();
    else if (name === 'tbl') this.#endTable();
    else if (ANNOTATIONS.has(name) && this.#annotation)
      this.annotations.push({ ...this.#annotation, end: this.lines.nextLine - 1 });
    else if (this.#tableDepth === 1) this.#rows?.close(name);
  }

  #openInParagraph(paragraph: Paragraph, name: string, attributes: Attributes): void {
    const get = (key: string) => attribute(attributes, key) ?? '';
    switch (name) {
      case 'pStyle':
        paragraph.level = this.styles.levelOf(get('val'));
        break;
      case 'outlineLvl':
        paragraph.level = levelOfOutline(get('val'));
        break;
      case 'footnoteReference':
      case 'endnoteReference':
        // A note with a mark of its own, such as *, takes no number.
        if (/^(1|true|on)$/.test(get('customMarkFollows'))) break;
        paragraph.text += this.marks.refer(name === 'endnoteReference' ? 'endnote' : 'footnote', get('id'));
        break;
      case 'commentRangeStart':
      case 'commentReference':
        paragraph.comments.push(get('id'));
        break;
      case 'docPr':
        paragraph.text += described('image', get('title'), get('descr'));
        break;
      // The drawings of Word 2003, which watermarks still are.
      case 'shape':
        paragraph.text += described('image', get('alt'));
        break;
      case 'textpath':
        paragraph.text += described('word art', get('string'));
        break;
      default:
        append(paragraph, CHARACTERS.get(name) ?? '');
    }
  }

  #endParagraph(): void {
    const { text = '', title = '', level, comments = [] } = this.#paragraphs.pop() ?? {};
    const line = this.lines.nextLine;
    for (const id of comments) this.marks.placeComment(id, line);
    if (this.#rows) {
      this.#rows.paragraphs.push(text);
      return;
    }
    if (level && title.trim()) this.headings.push({ level, title: oneLine(title), line });
    this.lines.add(text.replace(/[\n\r]/g, ' ').trim());
  }

  #endTable(): void {
    if (--this.#tableDepth > 0 || !this.#rows) return;
    const range = this.#rows.finish();
    this.#rows = undefined;
    if (range.end >= range.start) this.tables.push(range);
  }
}

function append(paragraph: Paragraph, text: string): void {
  paragraph.text += text;
  paragraph.title += text;
}

/** Gathers the cells of one table into rows, and notes which are merged. */
class RowReader implements XmlVisitor {
  /** The paragraphs of the cell that is being read. */
  readonly paragraphs: string[] = [];
  readonly #start: number;
  readonly #merges: Merge[] = [];
  /** By column, where in `#merges` the merge is that the next row may go on with. */
  readonly #mergeAbove = new Map<number, number>();
  readonly #cells: Cell[] = [];
  #column = 0;
  #span = 1;
  #verticalMerge: string | undefined;

  constructor(private readonly table: TableWriter) {
    this.#start = table.lines.nextLine;
  }

  open(name: string, attributes: Attributes): void {
    const columns = () => Math.max(0, Math.min(Math.floor(Number(attribute(attributes, 'val'))) || 0, MOST_COLUMNS));
    if (name === 'gridSpan') this.#span = columns() || 1;
    else if (name === 'gridBefore') this.#column += columns();
    else if (name === 'vMerge') this.#verticalMerge = attribute(attributes, 'val') ?? 'continue';
  }

  close(name: string): void {
    if (name === 'tc') this.#endCell();
    if (name !== 'tr') return;
    this.table.addRow(this.#cells.splice(0));
    this.#column = 0;
  }

  /** Returns the table's lines. */
  finish(): LineRange {
    for (const merge of this.#merges) this.table.merges.push(merge);
    return { start: this.#start, end: this.table.lines.nextLine - 1 };
  }

  #endCell(): void {
    const [column, line] = [this.#column, this.table.lines.nextLine];
    this.#cells.push({ column, text: this.paragraphs.splice(0).join('\n').trim() });
    const at = this.#mergeAbove.get(column) ?? -1;
    const above = this.#merges[at];
    if (this.#verticalMerge === 'continue' && above?.end === line - 1) this.#merges[at] = { ...above, end: line };
    else if (this.#verticalMerge || this.#span > 1) {
      this.#mergeAbove.set(column, this.#merges.length);
      this.#merges.push({ start: line, end: line, firstColumn: column, lastColumn: column + this.#span - 1 });
    }
    this.#column += this.#span;
    this.#span = 1;
    this.#verticalMerge = undefined;
  }
}
