// A Word document: its body, and after that the text that stands outside the body.

import { NodeSearchError } from '../../support/errors.js';
import type { ExtractedDocument, Heading } from '../document.js';
import { LineBuffer } from '../extraction/line-buffer.js';
import type { OfficeArchive, Relationship } from './archive.js';
import { HeadingStyles } from './heading-styles.js';
import { NoteMarks } from './word-marks.js';
import { type Annotation, StoryReader } from './word-story.js';

/** The kinds of part that follow the body, in their order, each with its title. */
const APPENDICES = {
  footnotes: 'Footnotes',
  endnotes: 'Endnotes',
  comments: 'Comments',
  header: 'Page headers',
  footer: 'Page footers',
};

/** Streams the XML, where a converter would build its whole tree: long documents stay within the memory cap. */
export async function readDocx(archive: OfficeArchive): Promise<ExtractedDocument> {
  const main = await archive.mainPart('docx');
  const related = await archive.relationshipsOf(main);
  const styles = new HeadingStyles();
  await archive.readRelated(related, 'styles', styles);

  const lines = new LineBuffer();
  const marks = new NoteMarks();
  const body = new StoryReader(lines, styles, marks);
  await archive.read(main, body);

  const headings: Heading[] = [...body.headings];
  for (const [type, title] of Object.entries(APPENDICES)) {
    const parts = related.filter((one) => one.type === type && archive.has(one.part));
    const texts = await readAppendix(archive, parts, styles, marks);
    // Without a heading of its own, it would pass for the end of the last section.
    if (texts.length > 0 && body.headings.length > 0) {
      headings.push({ level: 1, title, line: lines.nextLine });
      lines.add(title);
    }
    for (const text of texts) lines.add(text);
  }
  const text = lines.toString();
  if (text.trim() === '' && related.some(({ type }) => type === 'image')) {
    throw new NodeSearchError('unreadable', 'it has no text (image-only); run OCR on it');
  }
  return { text, parts: [], headings, tables: body.tables, ...body.table.details() };
}

/** The lines of all parts of one kind. A damaged one says so, and does not cost the document its body. */
async function readAppendix(
  archive: OfficeArchive,
  parts: readonly Relationship[],
  styles: HeadingStyles,
  marks: NoteMarks,
): Promise<string[]> {
  const texts: string[] = [];
  // The sections of a document often repeat one header.
  const seen = new Set<string>();
  for (const { type, part } of parts) {
    const lines = new LineBuffer();
    const story = new StoryReader(lines, styles, marks.forAppendix());
    try {
      await archive.read(part, story);
    } catch (error) {
      if (error instanceof NodeSearchError) throw error;
      texts.push(`[${type}: damaged, and not read]`);
      continue;
    }
    const all = lines.toString().split('\n');
    const labelled = story.annotations.flatMap((annotation) => labelLines(annotation, all, marks));
    for (const line of labelled) {
      if (!seen.has(line)) texts.push(line);
      if (type === 'header' || type === 'footer') seen.add(line);
    }
  }
  return texts;
}

function labelLines({ kind, id, author, start, end }: Annotation, all: readonly string[], marks: NoteMarks): string[] {
  const lines = all.slice(start - 1, end).filter((line) => line.trim() !== '');
  if (kind === 'header' || kind === 'footer') {
    // A bare page number is only that of the page on which the file was last laid out.
    return lines
      .filter((line) => !/^\W*\d{1,3}\W*$/.test(line) || /\p{L}/u.test(line))
      .map((line) => `[${kind}] ${line}`);
  }
  if (kind === 'comment') {
    const paragraph = marks.paragraphOfComment(id);
    const label = `[comment${author ? ` by ${author}` : ''}${paragraph ? ` on paragraph ${paragraph}` : ''}]`;
    return lines.map((line) => `${label} ${line}`);
  }
  const mark = marks.markOf(kind, id);
  return lines.map((line, at) => (at > 0 ? line : `${mark ? `${mark}:` : `[${kind}]`} ${line}`));
}
