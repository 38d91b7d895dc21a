import { bodyLineOf } from '../../core/markdown.js';
import type { FileId } from '../../core/records.js';
import { LIMITS } from '../../support/limits.js';
import { type LineRange, lineAt, offsetOfLine } from '../../support/lines.js';
import type { Pattern } from '../../support/pattern.js';
import { withinTimeLimit } from '../../support/time-limit.js';
import { composedText } from '../../vault/content.js';
import type { Vault } from '../../vault/vault.js';
import type { NodeResult } from './answer.js';

const NOTES_IN_MEMORY = 256;

/** The index holds words, so a pattern needs the text itself. Gives the section of each note's first match. */
export function grepBodies(vault: Vault, files: Uint32Array, source: string, pattern: Pattern): Map<FileId, LineRange> {
  const sections = new Map<FileId, LineRange>();
  let spentMs = 0;
  for (let first = 0; first < files.length; first += NOTES_IN_MEMORY) {
    const notes = [...files.subarray(first, first + NOTES_IN_MEMORY)].map((file) => {
      const text = composedText(vault, file);
      return { file, text, start: offsetOfLine(text, bodyLineOf(text)) };
    });
    const began = performance.now();
    const search = () => notes.map(({ text, start }) => pattern.search(text.slice(start)));
    const offsets = withinTimeLimit(source, search, LIMITS.patternMs - spentMs);
    spentMs += performance.now() - began;
    notes.forEach(({ file, text, start }, index) => {
      const offset = offsets[index] ?? -1;
      if (offset >= 0 && start < text.length) sections.set(file, linesAround(vault, file, text, start + offset));
    });
  }
  return sections;
}

function linesAround(vault: Vault, file: FileId, text: string, offset: number): LineRange {
  const line = lineAt(text, offset);
  const starts = vault.catalog.headingsOf(file).map((heading) => heading.line);
  const next = starts.find((start) => start > line);
  return {
    start: starts.findLast((start) => start <= line) ?? 1,
    end: next === undefined ? lineAt(text, text.length - 1) : next - 1,
  };
}

/** Text above the first heading goes by the note's title. */
export function sectionOf(vault: Vault, file: FileId, { start, end }: LineRange): NodeResult['section'] {
  const heading = vault.catalog.headingsOf(file).findLast(({ line }) => line <= end);
  return { title: heading?.title ?? vault.catalog.titleOf(file), line_start: start, line_end: end };
}
