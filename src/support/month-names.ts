import { foldCase } from './fold.js';

/** English, then Portuguese with and without its accent. */
const NAMES = [
  ['january', 'janeiro'],
  ['february', 'fevereiro'],
  ['march', 'março', 'marco'],
  ['april', 'abril'],
  ['may', 'maio'],
  ['june', 'junho'],
  ['july', 'julho'],
  ['august', 'agosto'],
  ['september', 'setembro'],
  ['october', 'outubro'],
  ['november', 'novembro'],
  ['december', 'dezembro'],
];

const MONTHS = new Map<string, number>([['sept', 9]]);
for (const [index, names] of NAMES.entries()) {
  for (const name of names) MONTHS.set(name, index + 1).set(name.slice(0, 3), index + 1);
}

/** 1 to 12, for a month's whole name or its first three letters, in any case. */
export function monthNamed(word: string): number | undefined {
  return MONTHS.get(foldCase(word));
}
