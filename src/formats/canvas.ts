import { visit } from 'jsonc-parser';
import { BlockKind, markdownBlocks } from '../core/markdown.js';
import { isJsonObject, type JsonObject } from '../support/json.js';
import type { ExtractedDocument } from './document.js';
import { parseJsonFile } from './json-file.js';

type DrawingFormat = 'canvas' | 'excalidraw';

/** The lists that hold a drawing's items, and the fields of an item that a person can read or follow. */
const CONTENT: Record<DrawingFormat, { lists: readonly string[]; fields: readonly string[] }> = {
  canvas: { lists: ['nodes', 'edges'], fields: ['text', 'label', 'file', 'url'] },
  excalidraw: { lists: ['elements'], fields: ['text', 'name', 'link'] },
};

/** The words and links of a drawing as Markdown, an item a paragraph, without geometry or embedded images. */
export function readDrawing(format: DrawingFormat, json: string): ExtractedDocument {
  const { lists, fields } = CONTENT[format];
  const drawing = parseJsonFile(json);
  const lines: string[] = [];
  const sourceLines: number[] = [];
  visit(json, {
    onLiteralValue(value, _offset, _length, line, _column, pathOf) {
      if (typeof value !== 'string' || value.trim() === '') return;
      const [list = '', index = '', field = '', ...deeper] = pathOf().map(String);
      if (deeper.length > 0 || !lists.includes(list) || !fields.includes(field)) return;
      const items = drawing[list];
      const item = Array.isArray(items) ? items[Number(index)] : undefined;
      if (!isJsonObject(item) || item.isDeleted === true) return;
      for (const text of [...closeFence(markdownOf(item, field, value).split(/\r\n?|\n/)), '']) {
        lines.push(text);
        sourceLines.push(line + 1);
      }
    },
  });
  return { text: lines.join('\n'), parts: [], headings: [], sourceLines };
}

function markdownOf(item: JsonObject, field: string, value: string): string {
  if (field === 'file') return `![[${value}${typeof item.subpath === 'string' ? item.subpath : ''}]]`;
  // Excalidraw breaks `text` to fit its box, even inside a word.
  return field === 'text' && typeof item.originalText === 'string' ? item.originalText : value;
}

/** A code block that one card leaves open must not swallow the links of the next. */
function closeFence(lines: string[]): string[] {
  const last = markdownBlocks(lines.join('\n'), { mayHaveFrontmatter: false }).at(-1);
  // Code in a quote or a list ends with its parent, and a fence after it would open another block.
  if (last?.kind !== BlockKind.FencedCode || !last.isUnclosed || last.parent) return lines;
  return [...lines, last.opening.replace(/^(`+|~+).*/s, '$1')];
}
