// Every tool chooses its files here: it starts from the files of its scopes, and narrows them by a list of filters.

import type { PartialFiles } from '../../core/ranker.js';
import type { FileId } from '../../core/records.js';
import { sortedByPath } from '../../support/collections.js';
import type { FileRef } from '../../vault/file-lookup.js';
import { countOf, type FileMask, filesOf, type Scope } from '../../vault/scope.js';
import { defineView } from '../../vault/views.js';

/** One condition on files. */
export interface Filter {
  /** As the caller wrote it. */
  readonly label: string;
  /** This is called once for a scope, and its result once for each file that the earlier filters have kept. */
  testFor(scope: Scope): (file: FileId) => unknown;
  /** Where it keeps only some lines of a file: those files and lines. A call has at most one such filter. */
  partsFor?(files: ScopeFiles): PartialFiles;
  /** Says more about why it emptied a call, given the files that had come as far as this filter. */
  explain?(before: FileSet): string | undefined;
}

/** Some files of one scope. A file's number in the mask breaks ties in a ranking, so narrowing keeps it. */
export interface ScopeFiles {
  readonly scope: Scope;
  readonly mask: FileMask;
}

/** No file is in two of the parts. */
export type FileSet = readonly ScopeFiles[];

export interface Narrowed<F extends Filter> {
  readonly selection: FileSet;
  /** The first filter that left nothing, with the files that had come as far as that one. */
  readonly emptiedBy?: { readonly filter: F; readonly before: FileSet };
}

export function allFiles(scopes: readonly Scope[]): FileSet {
  return scopes.map((scope) => ({ scope, mask: scope.files }));
}

export function allNotes(scopes: readonly Scope[]): FileSet {
  return scopes.map((scope) => ({ scope, mask: scope.notes }));
}

export function masksOf(selection: FileSet): FileMask[] {
  return selection.map(({ mask }) => mask);
}

/** For each scope, the files of which the filters keep only some lines. */
export function partsOfFiles(selection: FileSet, filters: readonly Filter[]): PartialFiles[] {
  const partsFor = filters.find((filter) => filter.partsFor)?.partsFor;
  return partsFor ? selection.map(partsFor) : [];
}

export function sizeOf(selection: FileSet): number {
  return selection.reduce((sum, { mask }) => sum + countOf(mask), 0);
}

export function hasNoFile(selection: FileSet): boolean {
  for (const { mask } of selection) for (let file = 0; file < mask.length; file++) if (mask[file]) return false;
  return true;
}

/**
 * The files that pass every filter. Put the cheap filters first. `emptiedBy` is unset when the selection was already
 * empty. A search passes `isEmpty` to learn which filter removed its last match.
 */
export function narrow<F extends Filter>(
  start: FileSet,
  filters: readonly F[],
  isEmpty: (selection: FileSet, applied: readonly F[]) => boolean = hasNoFile,
): Narrowed<F> {
  let selection = start;
  if (filters.length === 0 || isEmpty(start, [])) return { selection };
  for (const [at, filter] of filters.entries()) {
    const before = selection;
    selection = before.map(({ scope, mask }) => ({ scope, mask: keptOf(mask, filter.testFor(scope)) }));
    if (isEmpty(selection, filters.slice(0, at + 1))) return { selection, emptiedBy: { filter, before } };
  }
  return { selection };
}

export function keptOf(mask: FileMask, passes: (file: FileId) => unknown): FileMask {
  const kept = new Uint32Array(mask.length);
  for (let file = 0; file < mask.length; file++) if (mask[file] && passes(file)) kept[file] = mask[file] ?? 0;
  return kept;
}

/** `narrow` for a tool that has one scope. */
export function narrowIn(scope: Scope, mask: FileMask, filters: readonly Filter[]): FileMask {
  return narrow([{ scope, mask }], filters).selection[0]?.mask ?? mask;
}

export function negated({ label, testFor }: Filter): Filter {
  return {
    label: `-${label}`,
    testFor(scope) {
      const passes = testFor(scope);
      return (file) => !passes(file);
    },
  };
}

const filesByPath = defineView('paths', ({ index, files }: Scope): readonly FileRef[] =>
  sortedByPath(filesOf(files), (file) => index.catalog.pathOf(file)).map((file) => ({ index, file })),
);

/** By root, and then by path without regard to case. */
export function inPathOrder(selection: FileSet): FileRef[] {
  const parts = selection.map(({ scope, mask }) => filesByPath(scope).filter(({ file }) => mask[file]));
  return ([] as FileRef[]).concat(...parts);
}
