// The answers that are lists of `SearchHit`s.

import type { Call } from '../../call/call.js';
import { largestThatFits, listAnswer, type Page } from '../../call/fit.js';
import type { List } from '../../call/list.js';
import { either, raiseCap } from '../../call/repair.js';
import type { PageText } from '../../search/quote/page-text.js';
import type { Passage } from '../../search/quote/passages.js';
import { type Match, type Preview, previewOf } from '../../search/quote/preview.js';
import { cutReading, readingsOf, sectionAt, WHOLE_READING_CHARS } from '../../search/quote/reading.js';
import type { MatchedSection } from '../../search/quote/sections.js';
import { nameIfOn } from '../../search/select/advice.js';
import { cutText } from '../../support/cut.js';
import { holdsLine } from '../../support/lines.js';
import { modifiedOf } from '../../vault/file-lookup.js';
import type { SearchHit } from './answer.js';
import { describeMore, displayPathOf, otherLinesOf, passagesOf, type ReadHit, type Searched } from './read-hit.js';
import type { SearchArguments } from './tool.js';

const MAX_MATCHED_WORDS = 12;
const MAX_TITLE_CHARS = 200;
/** What `read` gives of a section that is too long to give whole. */
const READING_WINDOW_CHARS = 2000;

export function asJson(
  found: Page<ReadHit>,
  pageText: PageText,
  searched: Searched,
  args: SearchArguments,
  call: Call,
): List<SearchHit> {
  const page = withMoreSections(found, searched, call);
  const shown = page.results.map((hit) => ({ ...hit, preview: previewOf(hit.match, pageText, hit.section) }));
  const quoted = args.detail ? page.results : args.read > 0 ? page.results.slice(args.read) : [];
  const passages = passagesOf({ ...page, results: quoted }, args, call);
  const readings = readingsOf(shown, args.read, pageText);
  // A hit whose note's name matches may quote from other sections than the one that is read.
  const isRead = (match: Match, line: number) =>
    readings.some(({ range }, at) => {
      const other = shown[at]?.match;
      return other?.index === match.index && other.file === match.file && (!range || holdsLine(range, line));
    });
  if (!args.detail) {
    for (const [match, passage] of passagesOf({ ...page, results: page.results.slice(0, args.read) }, args, call))
      if (passage?.lines.some((line) => !isRead(match, line))) passages.set(match, passage);
  }
  const extra = searched.pending > 0 ? { pending: searched.pending } : {};
  const results = shown.map((one) => ({
    ...leanResult(one.match, one.preview, otherLinesOf(one, [one.preview.line], searched)),
    ...(args.detail && details(one)),
    passage: passageOf(one, passages.get(one.match), searched),
  }));
  if (args.read === 0) return listAnswer(call, { ...page, results }, extra);

  // Whoever sets the size of the answer wants it filled.
  const wantedOf = ({ length }: string) =>
    args.max_chars === undefined && length > WHOLE_READING_CHARS ? READING_WINDOW_CHARS : length;
  const withContent = (maxChars: number) => {
    const charsOf = (content: string) => Math.min(maxChars, wantedOf(content));
    const isCut = readings.some(({ content }) => content.length > charsOf(content));
    const reader = nameIfOn('get_section', call);
    const hint = `Content was cut: ${either([reader && `read on with ${reader}`, raiseCap(call)], ', or ')}.`;
    const read = results.map((result, i) => {
      const reading = readings[i];
      return reading ? { ...result, ...cutReading(reading, charsOf(reading.content)) } : result;
    });
    return { ...page, results: read, hints: isCut ? [hint, ...(page.hints ?? [])] : page.hints };
  };
  // Content shrinks first, down to half of the answer; after that, results are given up from the end.
  const longest = Math.min(call.maxChars, Math.max(0, ...readings.map(({ content }) => wantedOf(content))));
  const least = Math.min(longest, Math.floor(call.maxChars / 2 / Math.max(1, readings.length)));
  const draftOf = (chars: number) => ({ ...withContent(chars), remaining: page.total, ...extra });
  const answer = listAnswer(call, largestThatFits(call, longest, draftOf, least), extra);
  if (answer.results.length > 0 || results.length === 0) return answer;
  // Not even one result fits with that much content.
  let chars = least;
  const withFirst = () => listAnswer(call, withContent(chars), extra);
  while (chars > 0 && withFirst().results.length === 0) chars = Math.floor(chars * 0.75);
  return withFirst();
}

/** What the command prints of each hit: its passage as the snippet, and the words to highlight. */
export function asPrinted(
  found: Page<ReadHit>,
  pageText: PageText,
  searched: Searched,
  args: SearchArguments,
  call: Call,
): List<SearchHit> {
  const page = withMoreSections(found, searched, call);
  const passages = passagesOf(page, args, call);
  const results = page.results.map((hit): SearchHit => {
    const { match, section } = hit;
    const passage = passageOf(hit, passages.get(match), searched);
    const matched = matchedWordsOf(section);
    if (passage) {
      const { text, ...place } = passage;
      return { path: displayPathOf(match), ...place, snippet: text, matched };
    }
    const preview = previewOf(match, pageText, section);
    return { ...leanResult(match, preview, otherLinesOf(hit, [preview.line], searched)), matched };
  });
  return listAnswer(call, { ...page, results });
}

function withMoreSections(page: Page<ReadHit>, { moreSections }: Searched, call: Call): Page<ReadHit> {
  return { ...page, hints: [...(page.hints ?? []), ...describeMore(0, moreSections, nameIfOn('grep', call))] };
}

function leanResult(match: Match, preview: Preview, moreLines: number) {
  const heading = sectionAt(match, preview.line);
  return {
    path: displayPathOf(match),
    ...preview.citation,
    snippet: preview.snippet,
    section: heading && cutText(heading.title, MAX_TITLE_CHARS),
    more_lines: moreLines || undefined,
    depth: match.relation?.depth,
    parent: match.relation?.parent,
  };
}

function details({ match, section }: ReadHit) {
  const { index, file, score } = match;
  return {
    score: score === undefined ? undefined : Number(score.toPrecision(5)),
    title: cutText(index.catalog.titleOf(file), MAX_TITLE_CHARS),
    tags: index.catalog.tagsOf(file),
    modified: modifiedOf(match),
    matched: matchedWordsOf(section),
  };
}

function matchedWordsOf(section: MatchedSection | undefined): string[] {
  const words = new Set(section?.spans.map(({ start, end }) => section.source.text.slice(start, end).toLowerCase()));
  return [...words].slice(0, MAX_MATCHED_WORDS).map((word) => cutText(word, MAX_TITLE_CHARS));
}

function passageOf(hit: ReadHit, passage: Passage | undefined, searched: Searched): SearchHit['passage'] {
  if (!passage?.text) return undefined;
  return {
    ...passage.citation,
    text: passage.text,
    more_lines: otherLinesOf(hit, passage.lines, searched) || undefined,
  };
}
