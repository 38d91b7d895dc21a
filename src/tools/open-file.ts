import type { ExtractedDocument, Heading } from '../formats/document.js';
import { type Format, formatOf } from '../formats/format.js';
import type { Block } from '../vault/catalog.js';
import { documentOf, guessedEncodingOf, readLines } from '../vault/content.js';
import type { Call } from './call/call.js';

/** A file as the reading tools see it. All of its text is redacted. */
export interface OpenFile {
  /** As answers write it. */
  readonly path: string;
  readonly format: Format;
  readonly lines: readonly string[];
  readonly headings: readonly Heading[];
  readonly blocks: readonly Block[];
  readonly document: ExtractedDocument | undefined;
  /** What followed the `#` of a wikilink. */
  readonly anchor: string | undefined;
  /** What a reader of its text should know about how it was read. */
  readonly warnings: readonly string[];
}

/** `reference` is a path, a note's name or a wikilink. */
export async function openFile(reference: string, call: Call): Promise<OpenFile> {
  const { index, file, subpath } = await call.workspace.openFile(reference, call, {
    needs: 'text',
    mayLeaveRoots: true,
  });
  const path = index.displayPathOf(file);
  const lines = readLines(index, file);
  const document = documentOf(index, file);
  const encoding = guessedEncodingOf(index, file);
  return {
    path,
    format: formatOf(path),
    lines,
    headings: document?.headings.length ? document.headings : index.catalog.headingsOf(file),
    blocks: index.catalog.blocksOf(file),
    document,
    anchor: subpath,
    warnings: encoding ? [`It is not UTF-8, and ${encoding} is a guess. If it reads wrong, save it as UTF-8.`] : [],
  };
}
