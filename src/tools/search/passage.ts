// Finds the place in a file that a result shows, and says how it is cited.

import type { Span } from '../../core/ranker.js';
import type { FileId } from '../../core/records.js';
import { bodyOffsetOf } from '../../formats/body-start.js';
import { columnLetters } from '../../formats/cells.js';
import type { LineRange } from '../../formats/document.js';
import { formatOf } from '../../formats/format.js';
import { documentOf } from '../../vault/content.js';
import type { Ranking } from '../../vault/query/ranking.js';
import type { Vault } from '../../vault/vault.js';
import { lineAt } from '../files/note-text.js';
import type { Citation } from './citation.js';
import { bestSpan, lineStartAt, snippetAt } from './snippet.js';

/** A ranked section, or a file that only filters chose. */
export interface Match {
  readonly vault: Vault;
  readonly file: FileId;
  readonly firstLine?: number;
  readonly lastLine?: number;
  readonly score?: number;
  /** The frontmatter key that chose it. */
  readonly property?: string;
}

export interface Passage {
  /** The file's whole text. */
  readonly text: string;
  /** In `text`. */
  readonly line: number;
  readonly citation: Citation;
  readonly snippet: string;
  /** The section's text, and where the query matches in it. */
  readonly sectionText: string;
  readonly spans: readonly Span[];
}

/** The offset at which the line `count` lines after that of `from` starts. */
function skipLines(text: string, from: number, count: number): number {
  let at = from;
  for (let left = count; left > 0; left--) {
    at = text.indexOf('\n', at) + 1;
    if (at === 0) return text.length;
  }
  return at;
}

export function textOfLines(text: string, { start, end }: LineRange): string {
  const from = skipLines(text, 0, start - 1);
  return text.slice(from, skipLines(text, from, end - start + 1));
}

export function passageOf(match: Match, text: string, ranking: Ranking | undefined): Passage {
  const { vault, file, firstLine = 1, lastLine = Number.POSITIVE_INFINITY } = match;
  const sectionText = textOfLines(text, { start: firstLine, end: lastLine });
  const bodyStart = firstLine === 1 && vault.catalog.isNote(file) ? bodyOffsetOf(sectionText) : 0;
  const spans = ranking?.highlight(vault, sectionText) ?? [];
  const offset =
    bestSpan(sectionText, spans, bodyStart)?.start ?? standInOffset(sectionText, bodyStart, match.property);
  const line = firstLine - 1 + lineAt(sectionText, offset);
  const citation = cite(match, line, sectionText.slice(lineStartAt(sectionText, offset), offset));
  return { text, line, citation, snippet: snippetAt(sectionText, offset), sectionText, spans };
}

/** With no word to show, the property that a filter asked about stands for the file, or else its first words. */
function standInOffset(text: string, bodyStart: number, property: string | undefined): number {
  const key = property?.split('.')[0]?.toLowerCase();
  const keyLine = key === undefined ? -1 : text.slice(0, bodyStart).toLowerCase().indexOf(`\n${key}:`);
  if (keyLine >= 0) return keyLine + 1;
  const firstWord = text.slice(bodyStart).search(/\S/);
  return firstWord < 0 ? Math.min(bodyStart, '---\n'.length) : bodyStart + firstWord;
}

function cite({ vault, file }: Match, line: number, lineBeforeMatch: string): Citation {
  const format = formatOf(vault.catalog.pathOf(file));
  const document = format === 'markdown' ? undefined : documentOf(vault, file);
  if (!document) return { line };
  const index = document.parts.findLastIndex((part) => part.line <= line);
  const part = document.parts[index];
  if (format === 'pdf') return { page: index + 1 };
  if (format !== 'xlsx' || !part) return { line: document.sourceLines?.[line - 1] ?? line };
  const column = columnLetters(lineBeforeMatch.split('\t').length - 1);
  return { sheet: part.name, cell: `${column}${line - part.line + 1}` };
}
