// The filters that several tools share, and the hints that say which of them left nothing.

import { Fact } from '../../core/core.js';
import { maskOf } from '../../core/file-reader.js';
import { extensionOf } from '../../formats/format.js';
import { isWithin, parentOf } from '../../guard/paths.js';
import { nearNames } from '../../support/near-names.js';
import { didYouMean } from '../../support/wording.js';
import type { FileRef } from '../../vault/file-lookup.js';
import { distinctTexts, matchTag, tagKey } from '../../vault/matching.js';
import type { Scope } from '../../vault/scope.js';
import type { Call } from '../call/call.js';
import { quote } from '../call/render.js';
import { pathOf, sortedByPath } from './refs.js';

const NAMES_IN_A_HINT = 5;

export interface FileFilters {
  readonly recursive?: boolean;
  readonly notesOnly?: boolean;
  readonly extensions?: readonly string[];
  readonly tag?: string;
}

export interface Selection {
  /** By root, then by path. Shared: do not change it. */
  readonly files: readonly FileRef[];
  /** Why there are none. */
  readonly hints: string[];
}

export function selectFiles(scopes: readonly Scope[], filters: FileFilters, call: Call): Selection {
  const { recursive = true, notesOnly = false, extensions = [], tag } = filters;
  const none = (...hints: string[]): Selection => ({ files: [], hints });

  let files = ([] as FileRef[]).concat(...scopes.map((scope) => filesByPath(scope, recursive, notesOnly)));
  if (files.length === 0) {
    const empty = `There are no ${notesOnly ? 'notes' : 'files'} ${recursive ? 'here' : 'directly in this folder'}.`;
    return none(empty, ...placesLeftOut(scopes, recursive, call));
  }

  if (extensions.length > 0) {
    const endings = endingsOf(extensions);
    const paths = files.map((ref) => pathOf(ref).toLowerCase());
    files = files.filter((_, at) => endings.some((ending) => paths[at]?.endsWith(ending)));
    if (files.length === 0) {
      const present = mostCommon(paths.map(extensionOf).filter(Boolean)).join(', ') || 'none';
      const miss = `No file here ends in ${quote(endings.join(' or '))}. The commonest extensions: ${present}.`;
      return none(miss, ...placesLeftOut(scopes, recursive, call));
    }
  }

  if (tag !== undefined) {
    const masks = new Map(scopes.map(({ vault }) => [vault, matchTag(vault, tag)]));
    files = files.filter(({ vault, file }) => masks.get(vault)?.[file]);
    if (files.length === 0) return none(missingTag(scopes, tag, call));
  }
  return { files, hints: [] };
}

/** `md`, `.MD` and `*.md` are all `.md`. */
export function endingsOf(extensions: readonly string[]): string[] {
  return extensions.map((extension) =>
    extension
      .trim()
      .toLowerCase()
      .replace(/^\*?\.?/, '.'),
  );
}

/** For an empty answer: the folders below that the call did not look into. */
export function placesLeftOut(scopes: readonly Scope[], recursive: boolean, call: Call): string[] {
  const below = (foldersOf: (scope: Scope) => Iterable<string>) =>
    scopes.flatMap((scope) =>
      [...foldersOf(scope)]
        .filter((folder) => folder !== scope.folder && isWithin(scope.folder, folder))
        .map((folder) => scope.vault.display(folder)),
    );
  if (!recursive) {
    const hasFolders = below(({ vault }) => vault.tree.folders.keys()).length > 0;
    return hasFolders ? [`Pass ${call.argument('recursive', true)} to look in the folders below.`] : [];
  }
  const skipped = below(({ vault }) => vault.tree.skippedFolders).sort();
  if (skipped.length === 0) return [];
  const more = skipped.length > NAMES_IN_A_HINT ? ` and ${skipped.length - NAMES_IN_A_HINT} more` : '';
  const names = skipped.slice(0, NAMES_IN_A_HINT).join(', ');
  return [`Skipped, wholly or in part: ${names}${more}. Pass one as ${call.argument('folder')} to look there.`];
}

function filesByPath(scope: Scope, recursive: boolean, notesOnly: boolean): readonly FileRef[] {
  const { vault } = scope;
  const all = vault.memo(`files by path ${scope.folder}`, () => {
    const refs: FileRef[] = [];
    scope.files.forEach((isHere, file) => {
      if (isHere) refs.push({ vault, file });
    });
    return sortedByPath(refs, pathOf);
  });
  if (recursive && !notesOnly) return all;
  return all.filter(
    (ref) => (recursive || parentOf(pathOf(ref)) === scope.folder) && (!notesOnly || vault.catalog.isNote(ref.file)),
  );
}

export function missingTag(scopes: readonly Scope[], tag: string, call: Call): string {
  if (scopes.some(({ vault }) => matchTag(vault, tag).some(Boolean))) {
    return `Some notes have the tag ${quote(tag)}, but none that the other filters leave.`;
  }
  const known = scopes.flatMap(({ vault }) => distinctTexts(vault, maskOf(Fact.Tag)).texts.map(tagKey));
  const withParents = known.flatMap((name) => name.split('/').map((_, i, steps) => steps.slice(0, i + 1).join('/')));
  const near = nearNames(tagKey(tag), withParents);
  const repair = didYouMean(near, `${call.toolName('list_tags')} lists the tags.`);
  return `No note has the tag ${quote(tag)}. ${repair}`;
}

function mostCommon(texts: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const text of texts) counts.set(text, (counts.get(text) ?? 0) + 1);
  return [...counts]
    .sort(([a, countOfA], [b, countOfB]) => countOfB - countOfA || (a < b ? -1 : 1))
    .slice(0, NAMES_IN_A_HINT)
    .map(([text]) => text);
}
