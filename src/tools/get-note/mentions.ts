import { Fact, Role } from '../../core/core.js';
import { proseOf } from '../../core/markdown.js';
import type { FileId } from '../../core/records.js';
import { escapeRegExp } from '../../support/escape.js';
import { foldAccents } from '../../support/fold.js';
import { sortedByPath } from '../../support/order.js';
import { textOrNothing } from '../../vault/content.js';
import type { FileRef } from '../../vault/file-lookup.js';
import { lexiconOf } from '../../vault/query/lexicon.js';
import { Ranking } from '../../vault/query/ranking.js';
import type { FileMask } from '../../vault/scope.js';
import type { Call } from '../call/call.js';
import type { Mention } from './fit.js';

const MAX_MENTIONS = 50;
/** So that one long note does not hide the others. */
const MAX_FROM_A_NOTE = 5;
const MAX_NAMES = 20;
const MAX_NAME_CHARS = 200;

/** A letter or digit of a script that parts its words with spaces. */
const SPACED_LETTER = String.raw`(?![\u0e00-\u0eff\u3005-\u9fff\uac00-\ud7a3])[\p{L}\p{N}_]`;

/** Where other notes say this one's name, title or an alias in their prose, by path and line. */
export async function unlinkedMentions(
  { vault, file }: FileRef,
  others: FileMask,
  call: Call,
  hints: string[],
): Promise<Mention[]> {
  const { catalog } = vault;
  const allNames = [catalog.stemOf(file), ...catalog.aliasesOf(file), ...catalog.textsOf(file, Fact.Title)];
  const names = [...new Set(allNames)]
    .filter((name) => name.trim() && name.length <= MAX_NAME_CHARS)
    .slice(0, MAX_NAMES);
  const lexicon = await lexiconOf(call.settings);

  // The index narrows the notes to those that hold a name's words in a row; only they are read.
  const candidates = new Set<FileId>();
  for (const text of names) {
    const phrase = { text, role: Role.Required, isQuoted: true, isPrefix: false } as const;
    const { scores } = new Ranking([vault], [phrase], lexicon, { matching: 'exact' }).scoreFiles(vault, others);
    scores.forEach((score, other) => {
      if (score > 0) candidates.add(other);
    });
  }

  const pattern = patternOf(names);
  const mentions: Mention[] = [];
  let hasMore = false;
  for (const other of sortedByPath(candidates, (candidate) => catalog.pathOf(candidate))) {
    if (mentions.length > MAX_MENTIONS) break;
    const lines = linesThatSay(pattern, textOrNothing(vault, other));
    hasMore ||= lines.length > MAX_FROM_A_NOTE;
    for (const line of lines.slice(0, MAX_FROM_A_NOTE)) mentions.push({ path: vault.displayPathOf(other), line });
  }
  if (hasMore || mentions.length > MAX_MENTIONS) {
    const limits = `${MAX_FROM_A_NOTE} a note and ${MAX_MENTIONS} in all`;
    hints.push(`Mentions stop at ${limits}. For the rest, ${call.toolName('search')} for the name in quotes.`);
  }
  return mentions.slice(0, MAX_MENTIONS);
}

/** Any of the names, as whole words of folded text. */
function patternOf(names: readonly string[]): RegExp {
  const escaped = names.map((name) => escapeRegExp(foldAccents(name.trim())).replace(/\s+/g, '\\s+'));
  return new RegExp(`(?<!${SPACED_LETTER})(?:${escaped.join('|')})(?!${SPACED_LETTER})`, 'u');
}

function linesThatSay(pattern: RegExp, text: string): number[] {
  const lines = proseOf(text).split('\n');
  return lines.flatMap((line, index) => (pattern.test(foldAccents(line)) ? [index + 1] : []));
}
