// Compiles a pattern's tree to a Thompson NFA, for the core's DFA. A match lies within one line.

import { CODE_PAGE_BITS, LINE_BREAK_SET, MAX_CHARACTER_SETS, NfaOp } from '../../assembly/regex/layout.js';
import { remembered } from '../support/collections.js';
import { type CharacterNode, childrenOf, descendantsOf, type Edge, type PatternNode, type WordEdge } from './parse.js';

const MAX_NODES = 10_000;
const NODE_WORDS = 4;
const MATCH_NODE = 0;
const PAGE_SIZE = 1 << CODE_PAGE_BITS;

/** The truth table of each assertion, as `NfaOp.Assert` takes it. */
const TRUTH_TABLES: Record<Edge | WordEdge, number> = {
  textStart: 0b1100,
  lineStart: 0b1100,
  textEnd: 0b1010,
  beforeLastBreak: 0b1010,
  lineEnd: 0b1010,
  boundary: 0b0110,
  noBoundary: 0b1001,
  start: 0b0010,
  end: 0b0100,
  'start-half': 0b0011,
  'end-half': 0b0101,
};

export class Nfa {
  readonly words: number[] = [NfaOp.Match, 0, 0, 0];
  readonly start: number;
  /** By flags and source. Set 0 is not among them. */
  private readonly sets = new Map<string, { id: number; runs: RegExp }>();

  /** Undefined for a pattern that no automaton can match, or one that would be too large. */
  static of(tree: PatternNode, ignoresCase: boolean): Nfa | undefined {
    const isRegular = descendantsOf(tree).every(({ kind }) => !['lookaround', 'atomic', 'reference'].includes(kind));
    const nfa = isRegular && sizeOf(tree) <= MAX_NODES ? new Nfa(tree, ignoresCase) : undefined;
    return nfa && nfa.sets.size < MAX_CHARACTER_SETS ? nfa : undefined;
  }

  private constructor(
    tree: PatternNode,
    private readonly ignoresCase: boolean,
  ) {
    this.start = this.compile(tree, MATCH_NODE);
  }

  /** Three numbers for each range of the page that a set holds: the set, and the range's start and end within the page. */
  rangesIn(page: number): number[] {
    const characters = charactersOf(page);
    const unitsEach = characters.length / PAGE_SIZE;
    const ranges: number[] = [];
    for (const { id, runs } of this.sets.values()) {
      for (const { index, 0: run } of characters.matchAll(runs))
        ranges.push(id, index / unitsEach, (index + run.length) / unitsEach);
    }
    return ranges;
  }

  /** Returns the first node of `node`, whose last ones lead to `next`. */
  private compile(node: PatternNode, next: number): number {
    switch (node.kind) {
      case 'character':
        return this.add(NfaOp.Character, this.setOf(node), next);
      case 'edge':
        return this.add(NfaOp.Assert, LINE_BREAK_SET, next, TRUTH_TABLES[node.edge]);
      case 'wordEdge':
        return this.add(NfaOp.Assert, this.setOf(node.word), next, TRUTH_TABLES[node.edge]);
      case 'choice':
        return node.parts.map((part) => this.compile(part, next)).reduce((a, b) => this.add(NfaOp.Split, 0, a, b));
      case 'repeat': {
        let first = next;
        if (node.max === Number.POSITIVE_INFINITY) {
          first = this.add(NfaOp.Split, 0, next);
          const body = this.compile(node.body, first);
          this.words[first * NODE_WORDS + 3] = body;
        } else
          for (let i = node.min; i < node.max; i++)
            first = this.add(NfaOp.Split, 0, next, this.compile(node.body, first));
        for (let i = 0; i < node.min; i++) first = this.compile(node.body, first);
        return first;
      }
      default:
        return childrenOf(node).reduceRight((rest, part) => this.compile(part, rest), next);
    }
  }

  private add(op: NfaOp, set: number, next: number, argument = 0): number {
    return this.words.push(op, set, next, argument) / NODE_WORDS - 1;
  }

  private setOf({ source, ignoresCase = this.ignoresCase }: CharacterNode): number {
    const flags = ignoresCase ? 'giu' : 'gu';
    const key = `${flags} ${source}`;
    const set = this.sets.get(key) ?? { id: this.sets.size + 1, runs: new RegExp(`(?:${source})+`, flags) };
    this.sets.set(key, set);
    return set.id;
  }
}

/** All code points of a page, in order. Making them takes longer than matching a set against them, so they are kept. */
const charactersOf = remembered((page: number): string => {
  const codePoints: number[] = [];
  // Two surrogates in a row would make one character. UTF-8 has none, so anything may stand in their place.
  for (let code = page * PAGE_SIZE; codePoints.length < PAGE_SIZE; code++)
    codePoints.push(code >> 11 === 0x1b ? 0 : code);
  return String.fromCodePoint(...codePoints);
});

/** At least the number of its nodes. It is known before any is made, since nested repeats multiply. */
function sizeOf(node: PatternNode): number {
  const inner = childrenOf(node).reduce((sum, part) => sum + sizeOf(part) + Number(node.kind !== 'sequence'), 1);
  return node.kind === 'repeat' ? inner * (Number.isFinite(node.max) ? Math.max(1, node.max) : node.min + 1) : inner;
}
