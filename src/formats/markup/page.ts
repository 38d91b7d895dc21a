import type { ExtractedDocument } from '../document.js';
import { htmlAsUtf8 } from './charset.js';
import { htmlLines } from './html-text.js';
import { documentOfLines, sourceOf } from './source.js';

export function readPage(bytes: Uint8Array): ExtractedDocument {
  let isEncodingGuessed = false;
  const utf8 = htmlAsUtf8(bytes, () => {
    isEncodingGuessed = true;
  });
  const html = sourceOf(utf8);
  return { ...documentOfLines(htmlLines(html, { keepsLineBreaks: true }), html), isEncodingGuessed };
}
