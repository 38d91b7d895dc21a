import type { ExtractedDocument } from '../document.js';
import { htmlAsUtf8 } from './charset.js';
import { htmlLines } from './html-text.js';
import { documentOfLines, sourceOf } from './source.js';

export function readPage(bytes: Uint8Array): ExtractedDocument {
  const html = sourceOf(htmlAsUtf8(bytes));
  return documentOfLines(htmlLines(html, { keepsLineBreaks: true }), html);
}
