// Runs a pattern's automaton in the core, over texts that belong to no index.

import { View } from '../../assembly/layout.js';
import { ScanEnd } from '../../assembly/regex/layout.js';
import type { Nfa } from '../pattern/nfa.js';
import { firstWhere } from '../support/collections.js';
import type { Instance } from './instance.js';
import { scratch } from './scratch.js';

const LINE_FEED = 0x0a;
const NO_MATCH = new Uint32Array(0);

/** The core keeps the states of one automaton, for the next batch or call. */
let loaded: { readonly core: Instance; readonly nfa: Nfa } | undefined;

/**
 * For each text of UTF-8, and each of its matching lines, the offset at which the first match to end does so.
 * Undefined if the DFA would pass its bounds.
 */
export function findMatchEnds(nfa: Nfa, texts: readonly Uint8Array[]): Uint32Array[] | undefined {
  const core = scratch();
  if (loaded?.core !== core || loaded.nfa !== nfa) {
    core.writeWords(View.Numbers, nfa.words);
    core.exports.setAutomaton(nfa.start);
    loaded = { core, nfa };
  }
  const ends = writeLines(core, texts);
  for (let page = core.exports.scanArgument(); page !== ScanEnd.Done; page = core.exports.scanWithPage(page)) {
    if (page === ScanEnd.TooComplex) {
      loaded = undefined;
      return undefined;
    }
    core.writeWords(View.Numbers, nfa.rangesIn(page));
  }
  let rest = core.wordsOf(View.Numbers);
  return ends.map((end, i) => {
    if ((rest[0] ?? end) >= end) return NO_MATCH;
    const start = ends[i - 1] ?? 0;
    const own = rest.slice(
      0,
      firstWhere(rest, (offset) => offset >= end),
    );
    rest = rest.subarray(own.length);
    for (let at = 0; at < own.length; at++) own[at] = (own[at] ?? 0) - start;
    return own;
  });
}

/** Joins the texts as the argument, each with a last line break. Returns where each ends. */
function writeLines(core: Instance, texts: readonly Uint8Array[]): number[] {
  const start = core.resize(
    View.Argument,
    texts.reduce((sum, { length }) => sum + length + 1, 0),
  );
  const { bytes } = core;
  let length = 0;
  const ends = texts.map((text) => {
    bytes.set(text, start + length);
    length += text.length;
    if (text.length > 0 && text[text.length - 1] !== LINE_FEED) bytes[start + length++] = LINE_FEED;
    return length;
  });
  core.resize(View.Argument, length);
  return ends;
}
