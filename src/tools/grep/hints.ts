// What an answer of `grep` says about itself: what was not searched, which lines are withdrawn, and why nothing matched.

import type { Call } from '../../call/call.js';
import { isWithin } from '../../guard/paths.js';
import type { LinePattern, Range } from '../../pattern/line-pattern.js';
import type { Matches } from '../../search/pipeline.js';
import { placeOf } from '../../search/quote/citation.js';
import { withdrawnAround } from '../../search/quote/withdrawn.js';
import { type FileLines, hasText, scanLines, worthReading } from '../../search/scan/scan.js';
import { inCloudHints, unreadHints } from '../../search/select/gaps.js';
import { foldersLeftOut } from '../../search/select/listing.js';
import { allFiles, type FileSet, type Filter, inPathOrder, narrow, sizeOf } from '../../search/select/select.js';
import { unreadKinds } from '../../search/select/unread-kinds.js';
import { NodeSearchError } from '../../support/errors.js';
import { LineTable } from '../../support/lines.js';
import { counted, someOf } from '../../support/text.js';
import { FileFlag } from '../../vault/catalog.js';
import type { FileRef } from '../../vault/file-lookup.js';
import { filesOf } from '../../vault/scope.js';
import type { GrepResult } from './answer.js';
import { otherReadings } from './pattern.js';
import type { GrepArguments } from './tool.js';

const NAMED_FILES = 3;

/** `path:line` or `path:first-last` of the struck or commented-out texts that hold a match, and open out of its result's sight. */
export function unmarkedWithdrawn(
  found: FileLines,
  matches: readonly Range[],
  results: readonly GrepResult[],
): string[] {
  if (found.origin.isSource) return [];
  const lines = new LineTable(found.text);
  const places = results.flatMap((result, at) => {
    const match = lines.placeAt(matches[at]?.start ?? 0);
    const around = withdrawnAround(found, () => lines, match);
    if (!around || (around.start.line === match.line && !result.text?.startsWith('…'))) return [];
    const { start, end } = found.origin.citedRange({ start: around.start.line, end: around.end.line });
    return `${result.path}:${start < end ? `${start}-${end}` : placeOf(result)}`;
  });
  return [...new Set(places)];
}

/** Names what could not be read, be it a file or a symlink. The runner names the folders that were not reached. */
export function notScanned(selection: FileSet, unread: readonly FileRef[], call: Call): string[] {
  const folders = selection.flatMap(({ scope: { index, folder } }) =>
    [...index.tree.problems.keys()]
      .filter((path) => isWithin(folder, path) && !index.tree.unreached.has(path))
      .map((path) => index.display(path)),
  );
  return [...inCloudHints(selection), ...unreadKinds(selection), ...unreadHints(unread, call, folders)];
}

/** ripgrep knows nothing of Obsidian's settings, so an answer says when they hide a file that may match. */
export function hiddenByObsidian(selection: FileSet, filters: readonly Filter[], pattern: LinePattern): string[] {
  const hidden = selection.flatMap(({ scope }) => {
    if (!scope.ignoreTest()) return [];
    const { files, folder, index } = scope;
    const mask = files.map((isShown, file) => Number(!isShown && isWithin(folder, index.catalog.pathOf(file))));
    for (const file of index.filesWith(FileFlag.Unlisted)) mask[file] = 0;
    return { scope, mask };
  });
  const paths = narrow(worthReading(hidden, pattern), filters).selection.flatMap(({ scope, mask }) =>
    filesOf(mask).map((file) => scope.index.displayPathOf(file)),
  );
  if (paths.length === 0) return [];
  return [
    `Excluded in Obsidian, so not searched: ${someOf(paths.sort(), NAMED_FILES)}. Name their folder to search it.`,
  ];
}

export async function whyNoLine({ selection, filters }: Matches, args: GrepArguments, call: Call): Promise<string[]> {
  const scopes = selection.map(({ scope }) => scope);
  const { emptiedBy } = narrow(allFiles(scopes), filters);
  if (emptiedBy) {
    const { filter, before } = emptiedBy;
    return [`No file passes the filter ${filter.label}. ${filter.explain?.(before) ?? ''}`.trimEnd()];
  }
  for (const { pattern, advice } of otherReadings(args, call)) {
    const count = await countLines(selection, pattern, call);
    if (count > 0) return [`${counted(count, 'line matches', 'lines match')} ${advice}.`];
  }
  const leftOut = foldersLeftOut(scopes, true, call);
  if (sizeOf(selection) === 0) return ['There are no files here.', ...leftOut];
  return inPathOrder(selection).some(hasText) ? leftOut : ['No file here has text that can be searched.', ...leftOut];
}

/** A reading that runs away was only a guess, and must not fail the call. */
async function countLines(selection: FileSet, pattern: LinePattern, call: Call): Promise<number> {
  let count = 0;
  try {
    await scanLines(selection, pattern, call, ({ matchEnds }) => {
      count += matchEnds.length;
    });
  } catch (error) {
    if (!(error instanceof NodeSearchError && error.code === 'too_large')) throw error;
  }
  return count;
}

/** `[[Note]]` and `- [ ]` are valid patterns, but match other lines than they seem to. */
export function markdownAsPattern({ pattern, literal }: GrepArguments, call: Call): string[] {
  const [marks] = (!literal && /(?<!\\)\[\[(?!:)[^[\]]+\]\]|(?<=[-*] )\[[ xX]\]/.exec(pattern)) || [];
  if (!marks) return [];
  return [
    `${marks} was read as any one of its characters. For the text itself, pass ${call.argument('literal', true)}.`,
  ];
}
