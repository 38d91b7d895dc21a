import { NodeSearchError } from '../../support/errors.js';
import type { LineRange } from '../../support/lines.js';
import { joinCells } from '../cells.js';
import type { ExtractedDocument, Heading } from '../document.js';
import { LineBuffer } from '../extraction/line-buffer.js';
import { wronglyNamed } from '../extraction/signature.js';
import type { OfficeArchive } from './archive.js';
import { HeadingStyles, levelOfOutline } from './heading-styles.js';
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

/** Streams the XML, where a converter would build its whole tree: long documents stay within the memory cap. */
export async function readDocx(archive: OfficeArchive): Promise<ExtractedDocument> {
  const main = await archive.mainPart();
  if (!main) throw wronglyNamed('docx', 'some other zip archive');
  const related = await archive.relationshipsOf(main);
  const styles = new HeadingStyles();
  await archive.readRelated(related, 'styles', styles);

  const body = new BodyReader(styles);
  await archive.read(main, body);
  await archive.readRelated(related, 'footnotes', body);
  await archive.readRelated(related, 'endnotes', body);
  const text = body.lines.toString();
  if (text.trim() === '' && related.some(({ type }) => type === 'image')) {
    throw new NodeSearchError('unreadable', 'it has no text (image-only); run OCR on it');
  }
  return { text, parts: [], headings: body.headings, tables: body.tables };
}

interface Paragraph {
  text: string;
  level?: number | undefined;
}

/** A table inside a cell is read as that cell's text. */
class BodyReader implements XmlVisitor {
  readonly lines = new LineBuffer();
  readonly headings: Heading[] = [];
  readonly tables: LineRange[] = [];
  /** A stack, because a text box puts paragraphs inside a paragraph. */
  readonly #paragraphs: Paragraph[] = [];
  #unseenDepth = 0;
  #inText = false;
  #tableDepth = 0;
  #tableStart = 0;
  #cells: string[] = [];
  #cellParagraphs: string[] = [];
  #cellSpan = 1;

  constructor(private readonly styles: HeadingStyles) {}

  open(name: string, attributes: Attributes): void {
    const isNote = name === 'footnote' || name === 'endnote';
    const isSeparator = isNote && (attribute(attributes, 'type') ?? 'normal') !== 'normal';
    if (this.#unseenDepth > 0 || UNSEEN.has(name) || isSeparator) {
      this.#unseenDepth++;
      return;
    }
    if (name === 'workbook') throw wronglyNamed('docx', 'a workbook');
    if (name === 'presentation') throw wronglyNamed('docx', 'a presentation');
    this.#inText = name === 't';
    if (name === 'p') this.#paragraphs.push({ text: '' });
    else if (name === 'tbl' && ++this.#tableDepth === 1) this.#tableStart = this.lines.nextLine;
    else this.#openDetail(name, attributes);
  }

  text(text: string): void {
    const paragraph = this.#paragraphs.at(-1);
    if (paragraph && this.#inText) paragraph.text += text;
  }

  close(name: string): void {
    this.#inText = false;
    if (this.#unseenDepth > 0) this.#unseenDepth--;
    else if (name === 'p') this.#endParagraph();
    else if (name === 'tbl') this.#endTable();
    else if (name === 'tc' && this.#tableDepth === 1) this.#endCell();
    else if (name === 'tr' && this.#tableDepth === 1) this.lines.add(joinCells(this.#cells.splice(0)));
  }

  #openDetail(name: string, attributes: Attributes): void {
    const value = () => attribute(attributes, 'val') ?? '';
    const columns = () => Math.min(Number(value()) || 0, MOST_COLUMNS);
    if (name === 'gridSpan' && this.#tableDepth === 1) this.#cellSpan = columns();
    if (name === 'gridBefore' && this.#tableDepth === 1) this.#skipColumns(columns());
    const paragraph = this.#paragraphs.at(-1);
    if (!paragraph) return;
    if (name === 'pStyle') paragraph.level = this.styles.levelOf(value());
    else if (name === 'outlineLvl') paragraph.level = levelOfOutline(value());
    else paragraph.text += CHARACTERS.get(name) ?? '';
  }

  #endParagraph(): void {
    const { text = '', level } = this.#paragraphs.pop() ?? {};
    if (this.#tableDepth > 0) {
      this.#cellParagraphs.push(text);
      return;
    }
    const line = text.replace(/[\n\r]/g, ' ').trim();
    if (level && line) this.headings.push({ level, title: line.replace(/\s+/g, ' '), line: this.lines.nextLine });
    this.lines.add(line);
  }

  #endCell(): void {
    this.#cells.push(this.#cellParagraphs.splice(0).join('\n').trim());
    this.#skipColumns(this.#cellSpan - 1);
    this.#cellSpan = 1;
  }

  #skipColumns(count: number): void {
    for (let i = 0; i < count; i++) this.#cells.push('');
  }

  #endTable(): void {
    const end = this.lines.nextLine - 1;
    if (--this.#tableDepth === 0 && end >= this.#tableStart) this.tables.push({ start: this.#tableStart, end });
  }
}
