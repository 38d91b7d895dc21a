import type { DayRange } from '../../support/day.js';
import type { Vault } from '../../vault/vault.js';
import type { Call } from '../call/call.js';
import { largestThatFits } from '../call/fit.js';
import { WORDS } from '../call/portuguese.js';
import { describeRange } from '../period/calendar.js';
import type { Excerpt } from './excerpts.js';
import { FRAME, framed, inert } from './frame.js';
import { citationOf } from './notes.js';
import { EXCERPT_CHARS, UNCUT_CHARS, windowOf } from './passages.js';
import { type Cited, newReference, referencesOf } from './references.js';

export interface Outcome {
  readonly excerpts: readonly Excerpt[];
  /** Stands in for the excerpts when there are none. */
  readonly miss?: string;
  readonly hints: readonly string[];
}

/** The text of a search's answer, within the cap. Its references replace those that the conversation held. */
export function present(vault: Vault, period: DayRange | undefined, outcome: Outcome, call: Call): string {
  const issued: [string, Cited][] = [];
  let firstShortened = Infinity;
  const blocks = outcome.excerpts.map((excerpt, at) => {
    const { file, note, first, last, column } = excerpt;
    const citation = citationOf(vault, file, excerpt);
    const reference = call.singleCall ? undefined : newReference();
    const innerPath = vault.catalog.pathOf(file);
    if (reference)
      issued.push([reference, { path: citation.path, innerPath, digest: note.digest, first, last, column }]);
    const lines = note.lines.slice(first - 1, last).map((line) => {
      if (line.length <= UNCUT_CHARS) return line;
      firstShortened = Math.min(firstShortened, at);
      return windowOf(line, column ?? 0, EXCERPT_CHARS);
    });
    return framed(at + 1, citation, reference, lines);
  });
  referencesOf(call.workspace).replace(call.conversation, issued);

  const opening = period ? `${FRAME} Period: ${describeRange(period)}.` : FRAME;
  const reader = call.toolName(call.singleCall ? 'get_section' : 'read_excerpt');
  return largestThatFits(call, blocks.length, (count) => {
    const hints = [
      ...(count < blocks.length
        ? [`Cut to fit: ${count} of ${blocks.length} excerpts. Raise ${call.argument('max_chars')}.`]
        : outcome.hints),
      ...(firstShortened < count ? [`A long line is shortened at "…"; ${reader} gives more of it.`] : []),
    ];
    const remarks = [
      ...(outcome.miss ? [outcome.miss] : []),
      ...hints.map((hint) => `${WORDS[call.language].hint}: ${hint}`),
    ];
    return [opening, ...blocks.slice(0, count), ...remarks.map(inert)].join('\n');
  });
}
