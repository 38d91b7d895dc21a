import { type CodeSymbol, splitName } from './symbol.js';

/**
 * The symbols whose path ends with `name`, best first: the exact case, a definition before a field or prototype,
 * the fewest enclosing names, the earliest. Overloads that follow each other count as one.
 */
export function findSymbols(symbols: readonly CodeSymbol[], name: string): CodeSymbol[] {
  const wanted = splitName(name.replace(/^((async|export|function|def|class|fn|func|struct|interface) +)+/, ''));
  if (wanted.length === 0) return [];
  const joined = joinOverloads(symbols);
  const endingWith = (fold: (text: string) => string) =>
    joined.filter(({ path }) => fold(path.slice(-wanted.length).join('.')) === fold(wanted.join('.')));
  const exact = endingWith((text) => text);
  // `count` also finds JavaScript's `#count` and PHP's `$count`.
  const matches = exact.length > 0 ? exact : endingWith((text) => text.replace(/[#$]/g, '').toLowerCase());
  const rank = ({ minor, kind }: CodeSymbol) => (minor ? 2 : kind === 'impl' ? 1 : 0);
  return matches.sort((a, b) => rank(a) - rank(b) || a.path.length - b.path.length || a.start - b.start);
}

/** Also a getter and its setter, or Python's `@overload` stubs and their implementation. */
export function joinOverloads(symbols: readonly CodeSymbol[]): CodeSymbol[] {
  const joined: CodeSymbol[] = [];
  /** For each level, the index in `joined` of the latest symbol under the present parent. */
  const latest: number[] = [];
  for (const symbol of symbols) {
    latest.length = symbol.level + 1;
    const index = latest[symbol.level] ?? -1;
    const previous = joined[index];
    if (previous && isOverload(previous, symbol)) joined[index] = { ...previous, end: symbol.end };
    else latest[symbol.level] = joined.push(symbol) - 1;
  }
  return joined;
}

/** More lines between two namesakes than this are other code, which the caller did not ask for. */
const WIDEST_GAP = 2;

function isOverload(first: CodeSymbol, second: CodeSymbol): boolean {
  const isNext = second.start - first.end - 1 <= WIDEST_GAP;
  return isNext && first.kind === second.kind && first.kind !== 'impl' && first.path.join() === second.path.join();
}
