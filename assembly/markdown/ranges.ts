// The lines that each block of a text covers. The block scanner reports to this file only while `isRecording` is set,
// so indexing does not pay for it.

import { BlockKind } from '../layout';
import { Table, Vec } from '../memory/vec';

@unmanaged
export class RangeRecord {
  kind: BlockKind;
  /** How many quotes, list items and footnotes hold it. */
  depth: u32;
  firstLine: u32;
  /** Blank lines at its end do not count. */
  lastLine: u32;
  /** The address of its first byte, which follows the markers of its containers. */
  from: usize;
  /** 1 for fenced code, math or raw HTML whose closing mark has not come. */
  isUnclosed: u32;
}

/** In the order of the text, so a container comes before what it holds. */
export const ranges = new Table<RangeRecord>();
export let isRecording = false;
/** By depth: the row of the open container. */
const openContainers = new Vec<u32>();

export function startRecording(): void {
  ranges.length = 0;
  isRecording = true;
}

export function stopRecording(): void {
  isRecording = false;
}

export function lastRange(): RangeRecord {
  return ranges.at(ranges.length - 1);
}

export function addRange(kind: BlockKind, depth: u32, line: u32, from: usize): void {
  if (kind >= BlockKind.Quote) {
    openContainers.length = depth;
    openContainers.push(ranges.length);
  }
  const range = ranges.add();
  range.kind = kind;
  range.depth = depth;
  range.firstLine = range.lastLine = line;
  range.from = from;
  range.isUnclosed = 0;
}

/** Gives the line to the `depth` open containers. A line with only markers belongs to those up to its last marker. */
export function extendContainers(depth: u32, line: u32, hasContent: bool): void {
  for (let belongs = hasContent; depth > 0; depth--) {
    const container = ranges.at(openContainers.get(depth - 1));
    belongs = belongs || container.kind === BlockKind.Quote || container.firstLine === line;
    if (belongs) container.lastLine = line;
  }
}

export function addIndentedCodeLine(depth: u32, line: u32, from: usize): void {
  const continues = ranges.length > 0 && lastRange().kind === BlockKind.IndentedCode && lastRange().depth === depth;
  if (continues) lastRange().lastLine = line;
  else addRange(BlockKind.IndentedCode, depth, line, from);
}

/** The line is a table's rule, and the line before it, which starts at `header`, leaves its paragraph for the table. */
export function startTable(line: u32, header: usize): void {
  const above = lastRange();
  if (above.firstLine === line - 1) above.kind = BlockKind.Table;
  else {
    above.lastLine = line - 2;
    addRange(BlockKind.Table, above.depth, line - 1, header);
  }
  lastRange().lastLine = line;
}
