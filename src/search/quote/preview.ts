// The place that a result cites, and the snippet that it shows of it.

import { bodyLineOf } from '../../core/markdown.js';
import type { Span } from '../../core/ranker.js';
import type { FileId } from '../../core/records.js';
import { type LineRange, lineAt, lineStartAt, offsetOfLine } from '../../support/lines.js';
import { escapeRegExp } from '../../support/text.js';
import type { FolderIndex } from '../../vault/folder-index.js';
import type { Place } from '../match/matcher.js';
import type { PropertyTest } from '../select/properties.js';
import type { Relation } from '../select/relatives.js';
import { type Citation, cite } from './citation.js';
import { type Mention, offsetOfMention, withKeyOfItem } from './mention.js';
import type { PageText } from './page-text.js';
import { withValues } from './property-snippet.js';
import { densestSpan, isIncidental, type ScoredSentence } from './scoring.js';
import type { ScoredSection } from './sentence-texts.js';
import { firstProseAt, REACH_CHARS, SNIPPET_CHARS, snippetAt, tidy } from './snippet.js';
import type { Withdrawn } from './withdrawn.js';

/** A ranked section, or a file that only filters chose. */
export interface Match extends Partial<LineRange> {
  readonly index: FolderIndex;
  readonly file: FileId;
  readonly score?: number;
  /** Where a pattern or an operator chose this line, and how many more such lines are not shown. */
  readonly place?: Place;
  readonly moreLines?: number;
  /** The tests of properties that chose it. */
  readonly properties?: readonly PropertyTest[];
  readonly relation?: Relation;
  /** What chose it, if words did not. */
  readonly mention?: Mention;
  /** Where a period kept only these entries of its file. Nothing outside them may be quoted. */
  readonly entries?: readonly LineRange[];
}

/** The place in a file that a result shows. */
export interface Preview {
  /** In the file's text. */
  readonly line: number;
  readonly citation: Citation;
  readonly snippet: string;
  /** Where in that line the snippet's match is. */
  readonly column: number;
}

/** `section` is absent for a file that only filters chose. */
export function previewOf(match: Match, pageText: PageText, section: ScoredSection | undefined): Preview {
  const { index, file, start = 1 } = match;
  const matchedAt = match.place?.column ?? (section && bestMatchOf(section, match))?.start;
  // A first section may hold nothing but badges, and what stands in for it then lies further on.
  const text = matchedAt === undefined && start === 1 ? pageText.wholeOf(match).text : pageText.sectionOf(match).text;
  const bodyStart = () => (start === 1 && index.catalog.isNote(file) ? offsetOfLine(text, bodyLineOf(text)) : 0);
  const mentionedAt = match.mention && offsetOfMention(match.mention, text, start);
  const offset = matchedAt ?? mentionedAt ?? standInOffset(text, bodyStart(), match.properties?.[0]?.key);
  const line = start - 1 + lineAt(text, offset);
  const before = text.slice(lineStartAt(text, offset), offset);
  const withdrawn = matchedAt === undefined || match.place ? undefined : section?.withdrawn;
  const own = markedSnippetAt(
    text,
    offset,
    withdrawn?.find((one) => one.innerStart <= offset && offset < one.innerEnd),
  );
  const cited =
    offset === mentionedAt && match.mention?.line === 0 ? snippetAt(withKeyOfItem(own, text, offset), 0) : own;
  const snippet = match.properties?.length ? snippetAt(tidy(withValues(cited, match, match.properties)), 0) : cited;
  return { line, column: before.length, citation: cite(match, line, before), snippet };
}

/** A snippet that would lose a mark of the withdrawn text around its match shows only that text, between its marks. */
function markedSnippetAt(text: string, offset: number, around: Withdrawn | undefined): string {
  const snippet = snippetAt(text, offset);
  if (!around || (around.start >= 0 && snippet.includes(text.slice(around.start, around.end)))) return snippet;
  const [open, close] = around.marks;
  const from = Math.max(0, around.innerStart);
  const chars = SNIPPET_CHARS - open.length - close.length;
  return open + snippetAt(text.slice(from, around.innerEnd), offset - from, chars) + close;
}

/**
 * In the sentence that has most of the query. The first wins a tie, but one in the frontmatter only when no other is as
 * good. A word inside an address is shown only if nothing else explains the hit.
 */
function bestMatchOf({ source, sentences, inPath }: ScoredSection, { end = Infinity }: Match): Span | undefined {
  let best: ScoredSentence | undefined;
  for (const scored of sentences) {
    if (scored.spans.length === 0 || source.lineInFile(scored.sentence.line) > end) continue;
    const winsTie = best && best.sentence.line < source.bodyLine && scored.sentence.line >= source.bodyLine;
    if (!best || scored.ownScore > best.ownScore || (winsTie && scored.ownScore === best.ownScore)) best = scored;
  }
  const span = densestSpan(source.text, best?.spans ?? [], REACH_CHARS);
  const isNamed = source.firstLine === 1 && inPath.length > 0;
  return span && isNamed && source.isMarkdown && isIncidental(source.text, span) ? undefined : span;
}

/** With no word to show, the property that a filter asked about stands for the file, or else its first words. */
function standInOffset(text: string, bodyStart: number, property: string | undefined): number {
  const key = property?.split('.')[0];
  // Lower case can be longer, so the offset is sought in the text as it is.
  const keyLine = key === undefined ? -1 : text.slice(0, bodyStart).search(new RegExp(`\n${escapeRegExp(key)}:`, 'i'));
  if (keyLine >= 0) return keyLine + 1;
  const prose = firstProseAt(text, bodyStart);
  if (prose !== undefined) return prose;
  const firstWord = text.slice(bodyStart).search(/\S/);
  return firstWord < 0 ? Math.min(bodyStart, '---\n'.length) : bodyStart + firstWord;
}
