// The first pass over a note: finds its headings and the runs of prose that may hold links and tags.
// Code, math and raw HTML yield no block. It follows CommonMark's two-stack algorithm, a line at a time.

import {
  byteAt,
  Char,
  findByte,
  findLiteral,
  skipSpace,
  startsWith,
  startsWithAnyCase,
  trimEnd,
} from '../memory/bytes';
import { Table } from '../memory/vec';
import { CODE_INDENT, Containers } from './containers';
import {
  atxLevel,
  atxTitleEnd,
  closesFence,
  isTableRule,
  isThematicBreak,
  openingFenceBytes,
  rawHtmlCloser,
  setextLevel,
} from './line-kinds';
import { clearDefinitions, takeDefinition } from './references';

@unmanaged
export class Block {
  /** The start of its first line. */
  lineStart: usize;
  /** Its text. Later lines keep their quote markers and indents. */
  from: usize;
  to: usize;
  line: u32;
  /** 0 for prose. */
  level: u32;
  /** Where the nearest run of lines above it begins, which a lone `^id` names. Blank lines in code part no run. */
  previousRunLine: u32;
}

enum Leaf {
  None,
  Paragraph,
  /** Prose that an underline cannot make a heading: a table, or HTML. */
  Rows,
  Fence,
  /** Runs to `closer`. */
  Raw,
}

export const blocks = new Table<Block>();

const containers = new Containers();
let leaf = Leaf.None;
let fenceMark: u32 = 0;
let fenceBytes: u32 = 0;
let closer = '';
let textEnd: usize = 0;
let hasMathCloser = true;
let line: u32 = 0;
let lineStart: usize = 0;
let previousRunLine: u32 = 0;
let runLine: u32 = 0;
/** How far the open paragraph's `$$` marks are counted, and whether one is left open there. */
let mathCountedTo: usize = 0;
let isMathOpen = false;

/** Fills `blocks`, and returns the number of the last line. */
export function scanBlocks(from: usize, to: usize, firstLine: u32): u32 {
  blocks.length = 0;
  containers.reset();
  clearDefinitions();
  leaf = Leaf.None;
  textEnd = to;
  hasMathCloser = true;
  line = firstLine - 1;
  previousRunLine = firstLine;
  runLine = 0;
  mathCountedTo = 0;
  for (lineStart = from; lineStart < to; ) {
    const lineEnd = findByte(lineStart, to, Char.LineFeed);
    line++;
    if (skipSpace(lineStart, lineEnd) < lineEnd) runLine = runLine === 0 ? line : runLine;
    else if (runLine !== 0 && leaf < Leaf.Fence) {
      previousRunLine = runLine;
      runLine = 0;
    }
    containers.startLine(lineStart, lineEnd);
    if (leaf < Leaf.Fence || !continueVerbatim(lineEnd)) scanLine(lineEnd);
    lineStart = lineEnd + 1;
  }
  return line;
}

/** Returns false when the line's container has ended the code, so that the line is still to be scanned. */
function continueVerbatim(lineEnd: usize): bool {
  if (!containers.allContinue) {
    leaf = Leaf.None;
    return false;
  }
  if (leaf === Leaf.Raw) seekCloser(containers.at, lineEnd);
  else if (containers.indent < CODE_INDENT && closesFence(containers.at, lineEnd, fenceMark, fenceBytes))
    leaf = Leaf.None;
  return true;
}

function seekCloser(from: usize, lineEnd: usize): void {
  const first = closer.charCodeAt(0);
  let found = findByte(from, lineEnd, first);
  while (found < lineEnd && !startsWithAnyCase(found, lineEnd, closer)) found = findByte(found + 1, lineEnd, first);
  if (found === lineEnd) return;
  leaf = Leaf.None;
  const rest = found + closer.length;
  if (rest < lineEnd) addBlock(rest, lineEnd, 0);
}

function scanLine(lineEnd: usize): void {
  while (!containers.isBlank && containers.indent < CODE_INDENT) {
    const continuesParagraph = leaf === Leaf.Paragraph && containers.allContinue;
    if ((continuesParagraph && underline(lineEnd)) || openLeaf(containers.at, lineEnd)) {
      containers.closeUncontinued();
      return;
    }
    if (!containers.open(continuesParagraph)) break;
    leaf = Leaf.None;
  }
  const at = containers.at;
  if (leaf !== Leaf.None && !containers.isBlank) {
    // Even when its containers do not continue: that is a lazy continuation line.
    blocks.at(blocks.length - 1).to = lineEnd;
    if (isTableRule(at, lineEnd)) leaf = Leaf.Rows;
    return;
  }
  containers.closeUncontinued();
  leaf = Leaf.None;
  if (containers.isBlank || containers.indent >= CODE_INDENT || takeDefinition(at, lineEnd)) return;
  addBlock(at, lineEnd, 0);
  const isHtml = byteAt(at) === Char.Less && byteAt(trimEnd(at, lineEnd) - 1) === Char.Greater;
  leaf = isHtml ? Leaf.Rows : Leaf.Paragraph;
}

function underline(lineEnd: usize): bool {
  const level = setextLevel(containers.at, lineEnd);
  const isEmptyBullet = level === 2 && containers.isNested && trimEnd(containers.at, lineEnd) === containers.at + 1;
  if (level === 0 || isEmptyBullet) return false;
  const block = blocks.at(blocks.length - 1);
  block.level = level;
  block.to = trimEnd(block.from, block.to);
  leaf = Leaf.None;
  return true;
}

/** Takes a line that is a heading or a rule, or that opens code, math or raw HTML. */
function openLeaf(at: usize, lineEnd: usize): bool {
  const first = byteAt(at);
  if (first === Char.Hash) {
    const level = atxLevel(at, lineEnd);
    if (level === 0) return false;
    const title = skipSpace(at + level, lineEnd);
    addBlock(title, atxTitleEnd(title, lineEnd), level);
    leaf = Leaf.None;
    return true;
  }
  if (first === Char.Less) return openRaw(rawHtmlCloser(at, lineEnd), at + 2, lineEnd);
  if (first === Char.Dollar) return opensMath(at, lineEnd) && openRaw('$$', at + 2, lineEnd);
  if (isThematicBreak(at, lineEnd)) {
    leaf = Leaf.None;
    return true;
  }
  fenceMark = first;
  fenceBytes = openingFenceBytes(at, lineEnd);
  if (fenceBytes > 0) leaf = Leaf.Fence;
  return fenceBytes > 0;
}

/** A `$$` that nothing closes is text, and does not swallow the rest of the note. */
function opensMath(at: usize, lineEnd: usize): bool {
  if (!hasMathCloser || !startsWith(at, lineEnd, '$$') || byteAt(at + 2) === Char.Dollar) return false;
  if (leaf !== Leaf.None && endsInOpenMath(blocks.at(blocks.length - 1))) return false;
  hasMathCloser = findLiteral(at + 2, textEnd, '$$') < textEnd;
  return hasMathCloser;
}

/** After `so that $$` and a formula, a line that starts with `$$` closes the math. */
function endsInOpenMath(paragraph: Block): bool {
  if (mathCountedTo <= paragraph.from) isMathOpen = false;
  const to = paragraph.to;
  for (
    let at = findLiteral(max(mathCountedTo, paragraph.from), to, '$$');
    at < to;
    at = findLiteral(at + 2, to, '$$')
  ) {
    if (byteAt(at + 2) !== Char.Backtick) isMathOpen = !isMathOpen;
  }
  mathCountedTo = to;
  return isMathOpen;
}

function openRaw(closingText: string, from: usize, lineEnd: usize): bool {
  if (closingText.length === 0) return false;
  closer = closingText;
  leaf = Leaf.Raw;
  seekCloser(from, lineEnd);
  return true;
}

function addBlock(from: usize, to: usize, level: u32): void {
  const block = blocks.add();
  block.lineStart = lineStart;
  block.from = from;
  block.to = to;
  block.line = line;
  block.level = level;
  block.previousRunLine = runLine < line ? runLine : previousRunLine;
}
