// The compact answer: `path:line:text` for each hit.

import type { Call } from '../../call/call.js';
import { compactAnswer, type Page, totalHints } from '../../call/fit.js';
import { placeOf, rowHints } from '../../search/quote/citation.js';
import type { PageText } from '../../search/quote/page-text.js';
import type { Passage } from '../../search/quote/passages.js';
import { type Match, type Preview, previewOf } from '../../search/quote/preview.js';
import { SNIPPET_CHARS } from '../../search/quote/snippet.js';
import { nameIfOn } from '../../search/select/advice.js';
import { cutText } from '../../support/cut.js';
import { counted } from '../../support/text.js';
import { describeMore, displayPathOf, otherLinesOf, passagesOf, type ReadHit, type Searched } from './read-hit.js';
import type { SearchArguments } from './tool.js';

/** Past this, the hits that remain for several words are mostly those of the commonest one, and are not counted out. */
const MAX_COUNTED_REST = 99;

export function asLines(
  page: Page<ReadHit>,
  pageText: PageText,
  searched: Searched,
  args: SearchArguments,
  call: Call,
): string {
  const passages = passagesOf(page, args, call);
  const shown = page.results.map(({ match, section }): Passage | undefined => {
    if (passages.has(match)) return passages.get(match);
    const preview = previewOf(match, pageText, section);
    return { citation: preview.citation, text: snippetLine(match, preview, args), lines: [preview.line] };
  });
  const moreLines = page.results.reduce((sum, hit, at) => sum + otherLinesOf(hit, shown[at]?.lines ?? [], searched), 0);
  const lines = page.results.map(({ match }, at) =>
    shown[at] ? [{ path: displayPathOf(match), ...shown[at].citation, text: shown[at].text }] : [],
  );
  const isListing = !searched.ranking && page.results.every(({ match }) => !match.place);
  const hints = [
    ...(isListing ? totalHints(page, 'file') : []),
    ...rowHints(lines.flat(), call),
    ...(page.hints ?? []),
    ...describeMore(moreLines, searched.moreSections, nameIfOn('grep', call)),
  ];
  const results = lines.map((ofHit) => ofHit.map((line) => `${line.path}:${placeOf(line)}:${line.text}`));
  return compactAnswer(call, { ...page, hints, results }, (remaining) => {
    const isVague = passages.size > 0 && !searched.isOneTerm && remaining > MAX_COUNTED_REST;
    const count = isVague ? `${MAX_COUNTED_REST} or more hits with some of the words` : counted(remaining, 'more hit');
    return `${count} (${call.argument('offset', page.total - remaining)})`;
  });
}

/** In a tree, the note's place in it shares the room of the snippet. */
function snippetLine(match: Match, { snippet }: Preview, { tree }: SearchArguments): string {
  if (tree === undefined) return snippet;
  const relation = ` (depth ${match.relation?.depth}, parent ${match.relation?.parent})`;
  return cutText(snippet, SNIPPET_CHARS - relation.length) + relation;
}
