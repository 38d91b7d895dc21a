// An OpenDocument text, in the same lines as a Word document: the body, and then what stands outside it.

import { NodeSearchError } from '../../support/errors.js';
import { oneLine } from '../../support/text.js';
import type { ExtractedDocument } from '../document.js';
import { countOf, DocumentWriter, described, type RowWriter } from '../extraction/document-writer.js';
import type { OfficeArchive } from '../office/archive.js';
import { type Attributes, attribute, type XmlVisitor } from '../office/xml.js';
import { collapsed, isCell, readContent, repeatsOf, spaceOf, spanOf } from './package.js';

const STYLES = 'styles.xml';
const DEEPEST_LEVEL = 10;

/** The kinds of text that follow the body, in their order, each with its title. */
const APPENDICES = {
  footnote: 'Footnotes',
  endnote: 'Endnotes',
  comment: 'Comments',
  header: 'Page headers',
  footer: 'Page footers',
};
type Appendix = keyof typeof APPENDICES;

/** Tracked deletions, phonetic guides, embedded files, the templates of indexes, and what the program fills in. */
const UNSEEN =
  /^(tracked-changes|ruby-text|binary-data|object|forms|index-title-template|page-number|page-count|date-string|creator-initials)$/;
const HEADING_STYLE = /^Heading_20_(\d)$/;
const MARGIN = /^(header|footer)(-left|-first)?$/;
/** Elements whose text is a fact about what holds them. */
const FACTS = new Set(['note-citation', 'creator', 'title', 'desc']);

export async function readOdt(archive: OfficeArchive): Promise<ExtractedDocument> {
  const writer = new DocumentWriter();
  const appendices = new Map<string, Set<string>>();
  await readContent(archive, 'odt', new TextReader(writer, appendices));
  if (archive.has(STYLES)) {
    await archive.read(STYLES, new TextReader(new DocumentWriter(), appendices)).catch((error) => {
      if (error instanceof NodeSearchError) throw error;
      appendices.set('header', new Set(['[header: damaged, and not read]']));
    });
  }
  const hasHeadings = writer.headings.length > 0;
  for (const [kind, title] of Object.entries(APPENDICES)) {
    const texts = appendices.get(kind) ?? new Set();
    // Without a heading of its own, it would pass for the end of the last section.
    if (texts.size > 0 && hasHeadings) {
      writer.markHeading(1, title);
      writer.addParagraph(title);
    }
    for (const text of texts) writer.addParagraph(text);
  }
  return writer.finish();
}

interface Paragraph {
  text: string;
  /** The text without the marks of notes and images. */
  title: string;
  readonly level: number;
}

/** A note, comment, header or footer that is being read. */
interface Aside {
  readonly kind: Appendix;
  readonly texts: string[];
  /** How many paragraphs were open around it. */
  readonly depth: number;
  /** A note's mark, or a comment's author. */
  name: string;
}

/** A line is a paragraph or a table's row. A table inside a cell is read as that cell's text. */
class TextReader implements XmlVisitor {
  /** Stacks, because notes and text boxes put paragraphs inside a paragraph. */
  readonly #paragraphs: Paragraph[] = [];
  readonly #asides: Aside[] = [];
  readonly #elements: string[] = [];
  readonly #parentStyles = new Map<string, string>();
  #unseenDepth = 0;
  #fact: string | undefined;
  #tableDepth = 0;
  #rows: RowWriter | undefined;
  #rowRepeats = 1;
  #cell = { attributes: {} as Attributes, paragraphs: [] as string[] };

  constructor(
    private readonly writer: DocumentWriter,
    private readonly appendices: Map<string, Set<string>>,
  ) {}

  open(name: string, attributes: Attributes): void {
    if (this.#unseenDepth > 0 || UNSEEN.test(name)) {
      this.#unseenDepth++;
      return;
    }
    const kind = asideOf(name, attributes);
    if (kind) this.#asides.push({ kind, texts: [], depth: this.#paragraphs.length, name: '' });
    else if (name === 'p' || name === 'h') {
      this.#paragraphs.push({ text: '', title: '', level: this.#levelOf(name, attributes) });
    } else if (name === 'style') {
      this.#parentStyles.set(attribute(attributes, 'name') ?? '', attribute(attributes, 'parent-style-name') ?? '');
    } else if (this.#isFact(name)) this.#fact = '';
    else if (name.includes('table') && this.#asides.length === 0) this.#openInTable(name, attributes);
    else this.#append(spaceOf(name, attributes));
    this.#elements.push(name);
  }

  text(text: string): void {
    if (this.#unseenDepth > 0) return;
    if (this.#fact === undefined) this.#append(collapsed(text));
    else this.#fact += text;
  }

  close(name: string): void {
    if (this.#unseenDepth > 0) {
      this.#unseenDepth--;
      return;
    }
    this.#elements.pop();
    if (name === 'p' || name === 'h') this.#endParagraph();
    else if (this.#isFact(name)) this.#endFact(name);
    else if (asideOf(name, {})) this.#endAside();
    else if (this.#asides.length === 0) this.#closeInTable(name);
  }

  /** A file that was converted may have its headings as paragraphs, with only their style to tell. */
  #levelOf(name: string, attributes: Attributes): number {
    if (name === 'h') return countOf(attribute(attributes, 'outline-level'), DEEPEST_LEVEL);
    const style = attribute(attributes, 'style-name') ?? '';
    const [, level = 0] = HEADING_STYLE.exec(style) ?? HEADING_STYLE.exec(this.#parentStyles.get(style) ?? '') ?? [];
    return Number(level);
  }

  /** Right inside a paragraph, `title` and `creator` are fields, which the page shows. */
  #isFact(name: string): boolean {
    return FACTS.has(name) && !/^(p|h|span|a)$/.test(this.#elements.at(-1) ?? '');
  }

  /** Text between the paragraphs of a note, such as a comment's date, is not that of the paragraph around it. */
  get #paragraph(): Paragraph | undefined {
    return this.#paragraphs.length > (this.#asides.at(-1)?.depth ?? 0) ? this.#paragraphs.at(-1) : undefined;
  }

  #append(text: string): void {
    const paragraph = this.#paragraph;
    if (!paragraph) return;
    paragraph.text += text;
    paragraph.title += text;
  }

  #endFact(name: string): void {
    const fact = oneLine(this.#fact ?? '');
    this.#fact = undefined;
    const [aside, paragraph] = [this.#asides.at(-1), this.#paragraph];
    if (name === 'note-citation' || name === 'creator') {
      if (aside) aside.name = fact;
    } else if (paragraph) paragraph.text += described('image', fact);
    else if (fact) this.#add(described('image', fact));
  }

  #endParagraph(): void {
    const { text = '', title = '', level = 0 } = this.#paragraphs.pop() ?? {};
    if (level > 0 && title.trim() && !this.#rows && this.#asides.length === 0) this.writer.markHeading(level, title);
    this.#add(text);
  }

  #add(text: string): void {
    const texts = this.#asides.at(-1)?.texts ?? (this.#rows && this.#cell.paragraphs);
    if (texts) texts.push(text);
    else this.writer.addParagraph(text);
  }

  #endAside(): void {
    const aside = this.#asides.pop();
    if (!aside) return;
    const { kind, name } = aside;
    const isNote = kind === 'footnote' || kind === 'endnote';
    const paragraph = this.#paragraph;
    if (isNote && paragraph) paragraph.text += `[^${name}]`;
    const place = kind === 'comment' ? `${name && ` by ${name}`} on paragraph ${this.writer.lines.nextLine}` : '';
    const label = isNote ? `[^${name}]:` : `[${kind}${place}]`;
    // The styles of a document's pages often repeat one header.
    const lines = this.appendices.get(kind) ?? new Set();
    for (const text of aside.texts.map(oneLine).filter(Boolean)) lines.add(`${label} ${text}`);
    this.appendices.set(kind, lines);
  }

  #openInTable(name: string, attributes: Attributes): void {
    if (name === 'table' && ++this.#tableDepth === 1) this.#rows = this.writer.startTable();
    if (this.#tableDepth !== 1) return;
    if (name === 'table-row') this.#rowRepeats = repeatsOf(attributes, 'rows');
    else if (isCell(name)) this.#cell = { attributes, paragraphs: [] };
  }

  #closeInTable(name: string): void {
    if (name === 'table' && --this.#tableDepth === 0) {
      this.#rows?.finish();
      this.#rows = undefined;
    }
    if (this.#tableDepth !== 1) return;
    const { attributes, paragraphs } = this.#cell;
    if (name === 'table-row') this.#rows?.endRow(this.#rowRepeats);
    else if (isCell(name))
      this.#rows?.addCell({ text: paragraphs.join('\n').trim() }, spanOf(attributes), repeatsOf(attributes, 'columns'));
  }
}

function asideOf(name: string, attributes: Attributes): Appendix | undefined {
  if (name === 'note') return attribute(attributes, 'note-class') === 'endnote' ? 'endnote' : 'footnote';
  if (name === 'annotation') return 'comment';
  return MARGIN.test(name) ? (name.startsWith('header') ? 'header' : 'footer') : undefined;
}
