// A PowerPoint presentation. Each slide is a page: its title, its shapes and tables, and then its notes and comments.

import { NodeSearchError } from '../../support/errors.js';
import { oneLine } from '../../support/text.js';
import type { ExtractedDocument } from '../document.js';
import { countOf, DocumentWriter, described, type Span } from '../extraction/document-writer.js';
import { wronglyNamed } from '../extraction/signature.js';
import type { OfficeArchive, Relationship } from './archive.js';
import type { Attributes, XmlVisitor } from './xml.js';

const MOST_SPANNED = 1000;
const TITLES = new Set(['title', 'ctrTitle']);
/** Placeholders that the program fills in. */
const AUTOMATIC = new Set(['sldNum', 'sldImg', 'dt']);
/** The kinds of part that hold more of a slide's text, in their order, each with the label of its lines. */
const COMPANIONS = { diagramData: '', chart: '[chart] ', notesSlide: '[notes] ', comments: '[comment] ' };

export async function readPptx(archive: OfficeArchive): Promise<ExtractedDocument> {
  const writer = new DocumentWriter();
  const failures: unknown[] = [];
  const slides = await slidesOf(archive);
  for (const [at, part] of slides.entries()) {
    const slide = await readSlide(archive, part).catch((error) => {
      if (error instanceof NodeSearchError) throw error;
      failures.push(error);
      return { title: '', blocks: ['[slide: damaged, and not read]'] };
    });
    writer.parts.push({ name: String(at + 1), line: writer.lines.nextLine });
    // Without a heading of its own, a slide would pass for the end of the one before it.
    writer.markHeading(1, slide.title || `Slide ${at + 1}`);
    writer.addParagraph(slide.title);
    for (const block of slide.blocks) {
      if (typeof block === 'string') writer.addParagraph(block);
      else writeTable(writer, block);
    }
  }
  if (failures.length > 0 && failures.length === slides.length) throw failures[0];
  return writer.finish();
}

/** In the order in which they are shown, which the names of their parts do not tell. */
async function slidesOf(archive: OfficeArchive): Promise<string[]> {
  const main = await archive.mainPart('pptx');
  const parts = new Map((await archive.relationshipsOf(main)).map(({ id, part }) => [id, part]));
  const slides: string[] = [];
  await archive.read(main, {
    open(name, attributes) {
      if (name === 'document') throw wronglyNamed('pptx', 'a Word document');
      if (name === 'workbook') throw wronglyNamed('pptx', 'a workbook');
      // A slide has a bare `id` too, and the list of sections names it again by that alone.
      const id = name === 'sldId' && Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1];
      if (id) slides.push(parts.get(id) ?? id);
    },
  });
  return slides;
}

async function readSlide(archive: OfficeArchive, part: string): Promise<{ title: string; blocks: Block[] }> {
  const slide = new ShapeReader();
  await archive.read(part, slide);
  const blocks = slide.isHidden ? ['[hidden slide]', ...slide.blocks] : slide.blocks;
  const related = await archive.relationshipsOf(part);
  for (const [type, label] of Object.entries(COMPANIONS)) {
    for (const companion of related.filter((one) => one.type === type && archive.has(one.part))) {
      for (const text of await textsOf(archive, companion)) blocks.push(label + text);
    }
  }
  return { title: slide.title, blocks };
}

async function textsOf(archive: OfficeArchive, { type, part }: Relationship): Promise<string[]> {
  const reader = new ShapeReader();
  await archive.read(part, reader);
  const texts = reader.blocks.filter((block) => typeof block === 'string');
  // Every series of a chart repeats the categories, and bare numbers say nothing without their places.
  return type === 'chart' ? [...new Set(texts)].filter((text) => !Number.isFinite(Number(text))) : texts;
}

type Table = (Span & { text: string })[][];
type Block = string | Table;

function writeTable(writer: DocumentWriter, table: Table): void {
  const rows = writer.startTable();
  for (const row of table) {
    for (const { text, ...span } of row) rows.addCell({ text: text.trim() }, span);
    rows.endRow();
  }
  rows.finish();
}

/** The text of a slide, or of any other part that is written in DrawingML. */
class ShapeReader implements XmlVisitor {
  title = '';
  isHidden = false;
  readonly blocks: Block[] = [];
  #placeholder = '';
  #paragraph = '';
  #inText = false;
  #table: Table | undefined;
  /** A fallback is a second copy, for old readers. */
  #fallbackDepth = 0;

  open(name: string, attributes: Attributes): void {
    if (this.#fallbackDepth > 0 || name === 'Fallback') {
      this.#fallbackDepth++;
      return;
    }
    // `v` is a chart's label, and `text` a comment in the form before 2019.
    this.#inText = name === 't' || name === 'v' || name === 'text';
    if (name === 'sld') this.isHidden = /^(0|false)$/.test(attributes.show ?? '');
    else if (name === 'ph') this.#placeholder = attributes.type ?? '';
    else if (name === 'br') this.#paragraph += '\n';
    else if (name === 'tbl') this.#table = [];
    else if (name === 'tr') this.#table?.push([]);
    else if (name === 'tc') {
      const [columns, rows] = [countOf(attributes.gridSpan, MOST_SPANNED), countOf(attributes.rowSpan, MOST_SPANNED)];
      this.#table?.at(-1)?.push({ text: '', columns, rows });
    } else if (name === 'cNvPr') {
      this.#placeholder = '';
      this.#add(described('image', attributes.title ?? '', attributes.descr ?? ''));
    }
  }

  text(text: string): void {
    if (this.#inText) this.#paragraph += text;
  }

  close(name: string): void {
    this.#inText = false;
    if (this.#fallbackDepth > 0) this.#fallbackDepth--;
    else if (name === 'p' || name === 'v' || name === 'text') {
      this.#add(this.#paragraph);
      this.#paragraph = '';
    } else if (name === 'tbl' && this.#table) {
      this.blocks.push(this.#table);
      this.#table = undefined;
    }
  }

  #add(text: string): void {
    if (text.trim() === '' || AUTOMATIC.has(this.#placeholder)) return;
    const cell = this.#table?.at(-1)?.at(-1);
    if (cell) cell.text += `${text}\n`;
    else if (TITLES.has(this.#placeholder)) this.title = oneLine(`${this.title} ${text}`);
    else this.blocks.push(text);
  }
}
