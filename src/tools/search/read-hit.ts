// What every form of answer says of a hit: its passage, and how many more of its lines match.

import type { Call } from '../../call/call.js';
import type { Page } from '../../call/fit.js';
import type { Ranking } from '../../search/plan/ranking.js';
import { choosePassages, type Passage } from '../../search/quote/passages.js';
import type { Match } from '../../search/quote/preview.js';
import type { MatchedSection } from '../../search/quote/sections.js';
import { counted } from '../../support/text.js';
import type { SearchArguments } from './tool.js';

/** A hit, with its scored section if the query has words. */
export interface ReadHit {
  readonly match: Match;
  readonly section: MatchedSection | undefined;
}

/** What the answer needs to know of the search. */
export interface Searched {
  readonly ranking: Ranking | undefined;
  readonly pending: number;
  /** The query is one word or one phrase, so a reader may take the results for a list of its lines. */
  readonly isOneTerm: boolean;
  /** The matching sections that `per_file` left out, where that is known. */
  readonly moreSections: number;
}

/** The size of a compact answer's hits, with their paths, by how many there are: 2,000 characters for ten. */
const charsForHits = (count: number) => 700 + 130 * count;
/** Room for the `+N` line, and for what `hint: ` adds to each hint. */
const REST_CHARS = 60;
const HINT_CHARS = 8;

/**
 * The passage of each hit that words found. Any other hit is shown by the line that chose it, and has no entry. One that
 * adds nothing to an earlier hit of its file has an entry without a passage.
 */
export function passagesOf({ results, hints = [] }: Page<ReadHit>, { tree }: SearchArguments, call: Call) {
  const quoted = results.flatMap(({ match, section }) => {
    const isChosenByLine = match.place || match.properties?.length || match.score === undefined || tree !== undefined;
    return section && !isChosenByLine ? { match, section } : [];
  });
  const hintChars = hints.reduce((sum, hint) => sum + hint.length + HINT_CHARS, REST_CHARS);
  const placeChars = quoted.reduce((sum, { match }) => sum + `${displayPathOf(match)}:${match.start}:`.length, 0);
  const room = Math.min(charsForHits(quoted.length), call.maxChars - hintChars) - placeChars;
  const passages = choosePassages(
    quoted.map(({ section }) => section),
    room,
  );
  return new Map<Match, Passage | undefined>(quoted.map(({ match }, at) => [match, passages[at]]));
}

/** For a query of one word, phrase or pattern: the matching lines of a hit that are not among those shown. */
export function otherLinesOf({ match, section }: ReadHit, shown: readonly number[], { isOneTerm }: Searched): number {
  if (match.moreLines !== undefined || !section || !isOneTerm) return match.moreLines ?? 0;
  const { source, spans } = section;
  const others = new Set(spans.map((span) => source.lineInFile(source.lineAt(span.start))));
  for (const line of shown) others.delete(line);
  return others.size;
}

export function displayPathOf({ index, file }: Match): string {
  return index.displayPathOf(file);
}

/** `grep` is that tool's name, if it is on. */
export function describeMore(lines: number, sections: number, grep: string | undefined): string[] {
  const counts = [lines > 0 && counted(lines, 'more line'), sections > 0 && counted(sections, 'more section')];
  if (lines + sections === 0) return [];
  const verb = lines + sections === 1 ? 'matches' : 'match';
  return [`${counts.filter(Boolean).join(' and ')} ${verb}${grep ? `; ${grep} lists every line` : ''}.`];
}
