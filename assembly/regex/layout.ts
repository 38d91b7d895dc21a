// The numbers of a pattern's automaton that the core and the host agree on. This file is both AssemblyScript and TypeScript.

/** What a node of the NFA does. A node is four words: this, a character set, the next node and an argument. */
export enum NfaOp {
  /** Node 0 is the only such node. */
  Match,
  /** Takes one character of the set. */
  Character,
  /** Goes on to the next node, and to the one in the argument. */
  Split,
  /** Takes nothing. The argument is a truth table: bit `2a + b`, for whether the characters before and after are in the set. */
  Assert,
}

/** A character has a mask of the sets that hold it. */
export const MAX_CHARACTER_SETS = 64;
/** This set holds the line break alone, and no other set holds that. */
export const LINE_BREAK_SET = 0;
/** The host says what the sets hold for one page of code points at a time, when a text first has one of them. */
export const CODE_PAGE_BITS = 10;

/** How a scan ended, unless it is the number of a page whose masks it needs. */
export enum ScanEnd {
  Done = -1,
  /** The DFA passed its bounds, and is of no further use. */
  TooComplex = -2,
}
