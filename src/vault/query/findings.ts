import { someOf } from '../../support/wording.js';
import type { Finding } from './planner.js';

const MAX_HINTS = 5;
const MAX_WORD_CHARS = 60;

function quoted(text: string): string {
  const short = text.length > MAX_WORD_CHARS ? `${[...text].slice(0, MAX_WORD_CHARS).join('')}…` : text;
  return text.startsWith('"') ? short : `"${short}"`;
}

/** One hint for the words that are nowhere, and one for each word that was replaced. */
export function describeFindings(findings: readonly Finding[]): string[] {
  const absent = findings.filter(({ kind }) => kind === 'nowhere').map(({ text }) => quoted(text));
  const hints = absent.length === 0 ? [] : [`Not in any indexed file: ${someOf(absent, MAX_HINTS)}.`];
  for (const { text, kind, instead } of findings) {
    const list = instead.slice(0, MAX_HINTS).join(', ');
    if (kind === 'inside') hints.push(`${quoted(text)} is no word here; matched inside: ${list}.`);
    else if (kind === 'typo') hints.push(`${quoted(text)} is nowhere; taken as a typo for: ${list}.`);
    else if (kind === 'parts') hints.push(`${quoted(text)} stands nowhere whole; searched its parts: ${list}.`);
  }
  return hints.slice(0, MAX_HINTS);
}
