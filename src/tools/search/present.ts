// Reads the hits of a page, and picks the form of the answer.

import type { Call } from '../../call/call.js';
import type { Page } from '../../call/fit.js';
import type { List } from '../../call/list.js';
import { encodingHints } from '../../search/quote/citation.js';
import { PageText } from '../../search/quote/page-text.js';
import type { Match } from '../../search/quote/preview.js';
import { matchedSectionOf } from '../../search/quote/sections.js';
import type { SearchHit } from './answer.js';
import { asLines } from './as-lines.js';
import { asJson, asPrinted } from './as-list.js';
import type { Searched } from './read-hit.js';
import type { SearchArguments } from './tool.js';

/** No result is shorter than this, so later ones of a long page need not be read at all. */
const MIN_RESULT_CHARS = 8;

export function present(
  found: Page<Match>,
  searched: Searched,
  args: SearchArguments,
  call: Call,
): string | List<SearchHit> {
  const { ranking } = searched;
  const matches = found.results.slice(0, Math.ceil(call.maxChars / MIN_RESULT_CHARS));
  const pageText = new PageText(matches, args.read);
  const hits = matches.map((match, rank) => ({
    match,
    section: ranking && matchedSectionOf(match, rank, pageText, ranking),
  }));
  const page = { ...found, results: hits, hints: [...(found.hints ?? []), ...encodingHints(matches)] };
  const isBrief = !args.detail && args.read === 0;
  const shape = isBrief && args.compact ? asLines : isBrief && call.isPrinted ? asPrinted : asJson;
  return shape(page, pageText, searched, args, call);
}
