// Reads a hit's section, and scores its sentences.

import type { Lines } from '../../core/file-writer.js';
import type { Span } from '../../core/ranker.js';
import { foldCase } from '../../support/text.js';
import { pathOf } from '../../vault/file-lookup.js';
import type { Ranking } from '../plan/ranking.js';
import type { PageText } from './page-text.js';
import type { Match } from './preview.js';
import { subsectionsAt } from './reading.js';
import { isStatement, NARROW, scoreSentences, WIDE, weightsOf } from './scoring.js';
import type { ScoredSection } from './sentence-texts.js';
import { Source } from './source.js';
import { withdrawnIn } from './withdrawn.js';

export interface MatchedSection extends ScoredSection {
  /** Where the query matches in the hit's own lines. */
  readonly spans: readonly Span[];
}

const HASHES = /^[\s>*+-]*(#{1,6})\s/m;

const KEY_PARTS = /[\s_-]+|(?<=[a-z])(?=[A-Z])/;

/** The first hits get most of the room, so more of them is looked at. */
const BEST_HITS = 3;
/** How far past its section a hit is looked at when its name matches. */
const READ_ON_CHARS = 6000;

/**
 * A section with no statement, such as a title above its first subheading, runs on into the next. So does the first
 * section of one of the best hits if the note's name matches, since the whole note is then about the query.
 */
export function matchedSectionOf(match: Match, rank: number, pageText: PageText, ranking: Ranking): MatchedSection {
  const { index, file, start = 1 } = match;
  const inPath = weightsOf(ranking.highlight(index, pathOf(match).replace(/\.\w+$/, '')));
  const ownLines = pageText.sectionOf(match);
  const ownText = ownLines.text;
  const wholeText = () => pageText.wholeOf(match);
  const read = ({ text, mayBeWithdrawn }: Lines) => {
    const source = new Source(match, text, start);
    const all = withTypedKeys(source, ranking.highlight(index, text), ranking.searched, inPath.length);
    const spans = text === ownText ? all : all.filter((span) => span.start < ownText.length);
    return {
      source,
      spans,
      sentences: scoreSentences(source, all, inPath, rank < BEST_HITS ? WIDE : NARROW),
      inPath,
      asksMore: ranking.searched.length > inPath.filter(Boolean).length,
      withdrawn: mayBeWithdrawn ? withdrawnIn(source, wholeText) : [],
      wholeText,
    };
  };
  if (match.entries || match.place || !index.catalog.isNote(file)) return read(ownLines);
  if (start === 1 && rank < BEST_HITS && inPath.length > 0)
    return read(joined(ownLines, pageText.linesBelow(match), READ_ON_CHARS));
  const own = read(ownLines);
  if (own.sentences.some(isStatement)) return own;
  const below = pageText.linesBelow(match);
  if (levelOf(below.text) <= levelOf(ownText.slice(own.source.offsetOf(own.source.bodyLine)))) return own;
  const subsections = rank < BEST_HITS && own.spans.length > 0 ? subsectionsAt(match, start) : [];
  return { ...read(joined(ownLines, below, READ_ON_CHARS / 6)), subsections };
}

/** That of the text's first heading, or 0. */
function levelOf(text: string): number {
  return HASHES.exec(text)?.[1]?.length ?? 0;
}

/** A section, and as many of the lines below it as fit in `chars`. */
function joined(section: Lines, { text, mayBeWithdrawn }: Lines, chars: number): Lines {
  return {
    text: section.text + (text.length > chars ? text.slice(0, text.lastIndexOf('\n', chars) + 1) : text),
    mayBeWithdrawn: section.mayBeWithdrawn || mayBeWithdrawn,
  };
}

/**
 * The keys of frontmatter are not words of the text. One matches only as it was typed, so that `create` does not bring
 * up every note's `created`, and it matches even if no text has that word.
 */
function withTypedKeys(
  source: Source,
  spans: readonly Span[],
  typed: readonly string[],
  clausesSeen: number,
): readonly Span[] {
  const { bodyLine, text } = source;
  if (bodyLine === 1) return spans;
  const words = typed.map(foldCase);
  const weight = spans.reduce((most, span) => Math.max(most, span.weight), 1);
  const clauseCount = spans.reduce((count, span) => Math.max(count, span.clause + 1), clausesSeen);
  let kept = spans;
  for (const { 0: key, index: start } of text
    .slice(0, source.offsetOf(bodyLine))
    .matchAll(/^[^\s:#-][^:=\n]*(?=[:=])/gm)) {
    const isInKey = (span: Span) => span.start >= start && span.start < start + key.length;
    const parts = [key, ...key.split(KEY_PARTS)].map(foldCase);
    const at = words.findIndex((word) =>
      parts.some((part) => [part, `${part}s`].includes(word) || part === `${word}s`),
    );
    if (at < 0) kept = kept.some(isInKey) ? kept.filter((span) => !isInKey(span)) : kept;
    else if (!kept.some(isInKey))
      kept = [...kept, { start, end: start + key.length, clause: clauseCount + at, isMarkup: false, weight }].sort(
        (a, b) => a.start - b.start,
      );
  }
  return kept;
}
