export const EXCERPT_CHARS = 700;
/** A paragraph or a line this long is still quoted whole, as cutting it would save next to nothing. */
export const UNCUT_CHARS = 800;
/** A rule parts paragraphs as a blank line does, and so does the empty bullet that outliners leave. */
const TEXT = /[^\s*-]/;
const HEADING = /^#{1,6} /;

/** Lines of a note, counted from 1, with both ends. */
export interface LineRange {
  readonly first: number;
  readonly last: number;
}

export interface Passage extends LineRange {
  /** Where to look in a line that is too long to quote whole. */
  readonly column?: number;
}

export interface Match {
  readonly line: number;
  readonly column: number;
  /** Which of the query's words or phrases it is. */
  readonly clause: number;
}

/** What an excerpt is built of: a paragraph, or one line of a paragraph that is too long. */
interface Block {
  readonly first: number;
  readonly last: number;
  /** Offsets from the start of the range. */
  readonly start: number;
  readonly end: number;
  readonly matches: Match[];
  score: number;
  isTaken: boolean;
}

/**
 * The passages of a range that match best, best first and without overlap. Each is a block with as many of its
 * neighbours as fit. With no matches there is one: the range's opening. A blank range has none.
 */
export function choosePassages(
  lines: readonly string[],
  range: LineRange,
  matches: readonly Match[],
  most: number,
): Passage[] {
  const blocks = blocksOf(lines, range);
  score(blocks, matches);
  const passages: Passage[] = [];
  while (passages.length < most) {
    const best = bestOf(blocks);
    const block = blocks[best];
    if (!block || (block.score === 0 && passages.length > 0)) break;
    const { first, last } = grow(blocks, best, block);
    // A heading alone says nothing, so it takes what follows even if that is long.
    const next = first === last && HEADING.test(lines[first - 1] ?? '') ? blocks[best + 1] : undefined;
    passages.push({ first, last: next && !next.isTaken ? next.last : last, column: densestColumn(block.matches) });
    if (next) next.isTaken = true;
  }
  return passages;
}

/** At most `chars` characters of a line, from a little before `column`, with `…` where some are left out. */
export function windowOf(line: string, column: number, chars: number): string {
  if (line.length <= chars) return line;
  const room = Math.max(0, chars - 2);
  const start = Math.max(0, Math.min(column - (room >> 2), line.length - room));
  const shown = line.slice(start, start + room).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, '');
  return `${start > 0 ? '…' : ''}${shown}${start + room < line.length ? '…' : ''}`;
}

function blocksOf(lines: readonly string[], range: LineRange): Block[] {
  const blocks: Block[] = [];
  const add = (first: number, last: number, start: number, end: number) =>
    blocks.push({ first, last, start, end, matches: [], score: 0, isTaken: false });
  const lengthOf = (line: number) => (lines[line - 1]?.length ?? 0) + 1;
  const hasText = (line: number) => line <= range.last && TEXT.test(lines[line - 1] ?? '');

  let offset = 0;
  for (let line = range.first; line <= Math.min(range.last, lines.length); ) {
    let [next, end] = [line, offset];
    while (hasText(next)) end += lengthOf(next++);
    if (next === line) end += lengthOf(next++);
    else if (end - offset <= UNCUT_CHARS) add(line, next - 1, offset, end);
    else for (; line < next; offset += lengthOf(line++)) add(line, line, offset, offset + lengthOf(line));
    [line, offset] = [next, end];
  }
  return blocks;
}

/** Each of the query's words counts once in a block, and a word that many blocks hold counts for less. */
function score(blocks: readonly Block[], matches: readonly Match[]): void {
  const holders = new Map<number, Set<Block>>();
  let at = 0;
  for (const match of matches) {
    while ((blocks[at]?.last ?? Infinity) < match.line) at++;
    const block = blocks[at];
    if (!block || block.first > match.line) continue;
    block.matches.push(match);
    holders.set(match.clause, (holders.get(match.clause) ?? new Set<Block>()).add(block));
  }
  for (const holding of holders.values()) for (const block of holding) block.score += 1 + 1 / holding.size;
}

function bestOf(blocks: readonly Block[]): number {
  let best = -1;
  let bestScore = -1;
  blocks.forEach((block, at) => {
    if (!block.isTaken && block.score > bestScore) [best, bestScore] = [at, block.score];
  });
  return best;
}

/** Takes the better neighbour while one fits; of two equals, the one that keeps the match nearer the middle. */
function grow(blocks: readonly Block[], at: number, seed: Block): LineRange {
  let [top, bottom, above, below] = [seed, seed, at - 1, at + 1];
  const free = (block: Block | undefined) =>
    block && !block.isTaken && Math.max(block.end, bottom.end) - Math.min(block.start, top.start) <= EXCERPT_CHARS
      ? block
      : undefined;
  for (let taken: Block | undefined = seed; taken; ) {
    taken.isTaken = true;
    const [up, down] = [free(blocks[above]), free(blocks[below])];
    const prefersUp = up && down && (up.score - down.score || bottom.end - seed.end - (seed.start - top.start)) > 0;
    taken = prefersUp ? up : (down ?? up);
    if (taken && taken === up) [top, above] = [taken, above - 1];
    else if (taken) [bottom, below] = [taken, below + 1];
  }
  return { first: top.first, last: bottom.last };
}

/** The match that has the most different words of the query soon after it. */
function densestColumn(matches: readonly Match[]): number {
  const lastSeen = new Map<number, number>();
  let [best, most] = [0, 0];
  for (const { column, clause } of matches.toReversed()) {
    lastSeen.set(clause, column);
    let near = 0;
    for (const other of lastSeen.values()) if (other - column < EXCERPT_CHARS / 2) near++;
    if (near >= most) [best, most] = [column, near];
  }
  return best;
}
