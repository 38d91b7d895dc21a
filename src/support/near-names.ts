import { distance } from 'fastest-levenshtein';
import { foldAccents } from './fold.js';

const SEPARATORS = /[\s_-]+/g;
/** A shorter text lies inside other names by chance. */
const SHORTEST_PART = 3;
/** No name is this long, and the cost of comparing grows with the length. */
const LONGEST_NAME = 300;
const FAR = Number.POSITIVE_INFINITY;

/**
 * The candidates that `wanted` may have meant, nearest first: the same name but for case, accents and separators,
 * then misspellings, then names that hold it or that it holds. The order of `candidates` does not matter.
 */
export function nearNames(wanted: string, candidates: Iterable<string>, limit = 3): string[] {
  const key = keyOf(wanted);
  if (key === '' || key.length > LONGEST_NAME) return [];

  const gaps = new Map<string, number>();
  for (const candidate of candidates) {
    const gap = gapBetween(key, keyOf(candidate));
    if (gap !== FAR) gaps.set(candidate, gap);
  }
  return [...gaps]
    .sort(([name, gap], [otherName, otherGap]) => gap - otherGap || (name < otherName ? -1 : 1))
    .slice(0, limit)
    .map(([name]) => name);
}

function keyOf(name: string): string {
  return foldAccents(name).replace(SEPARATORS, ' ').trim();
}

function gapBetween(wanted: string, name: string): number {
  if (wanted === name) return 0;
  const allowed = typosAllowed(wanted.length);
  const extra = Math.abs(wanted.length - name.length);
  if (extra <= allowed) {
    const typos = extra === 0 && isOneSwapApart(wanted, name) ? 1 : distance(wanted, name);
    if (typos <= allowed) return typos;
  }
  if (wanted.length >= SHORTEST_PART && name.includes(wanted)) return allowed + extra;
  const isMostOfWanted = name.length >= SHORTEST_PART && name.length * 2 >= wanted.length && wanted.includes(name);
  return isMostOfWanted ? allowed + extra : FAR;
}

function typosAllowed(length: number): number {
  if (length < 3) return 0;
  if (length < 6) return 1;
  return length < 12 ? 2 : 3;
}

/** Two neighbouring letters that changed places are one slip of the hand, though Levenshtein counts two. */
function isOneSwapApart(a: string, b: string): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2);
}
