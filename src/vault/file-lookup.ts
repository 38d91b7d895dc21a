import { Fact } from '../core/core.js';
import { maskOf } from '../core/file-reader.js';
import type { FileId } from '../core/records.js';
import { joinPath, nameOf } from '../guard/paths.js';
import { addTo } from '../support/collections.js';
import { NodeSearchError } from '../support/errors.js';
import { nearNames } from '../support/near-names.js';
import { didYouMean, foldCase, someOf } from '../support/text.js';
import { FileFlag } from './catalog.js';
import type { FolderIndex } from './folder-index.js';
import { matchFacts } from './matching.js';
import { filesOf } from './scope.js';

export interface FileRef {
  readonly index: FolderIndex;
  readonly file: FileId;
}

const MAX_CANDIDATES = 10;

/** Inside its index. */
export function pathOf({ index, file }: FileRef): string {
  return index.catalog.pathOf(file);
}

export function realPathOfFile(ref: FileRef): string {
  return joinPath(ref.index.top, pathOf(ref));
}

export function modifiedOf({ index, file }: FileRef): string {
  return new Date(index.catalog.stampOf(file).mtimeMs).toISOString();
}

/** The one file that `name` means as a link would, or else as a title or an alias. Throws `ambiguous` or `not_found`. */
export function fileNamed(indexes: readonly FolderIndex[], name: string): FileRef {
  const target = name
    .trim()
    .replaceAll('\\', '/')
    .replace(/^(?:\.\/)+/, '');
  const among = (find: (index: FolderIndex) => FileId[]) =>
    indexes.flatMap((index) => find(index).map((file) => ({ index, file })));
  let found = among((index) => index.core.resolver.filesNamed(target));
  // A command run in a subfolder of a vault prefers that folder's own files.
  const isNear = ({ index, file }: FileRef) => !index.displayPathOf(file).startsWith('../');
  if (!found.some(isNear)) {
    const wanted = foldCase(found.length > 0 ? target.replace(/\.md$/i, '') : target);
    const kinds = maskOf(Fact.Title, Fact.Alias, Fact.Stem);
    const titled = among((index) => filesOf(matchFacts(index, kinds, (text) => foldCase(text) === wanted)));
    if (found.length === 0 || titled.some(isNear)) found = titled;
  }
  if (found.some(isNear)) found = found.filter(isNear);
  const [first, second] = found;
  if (first && !second) return first;
  if (!first) throw notFound(indexes, name, target);
  const paths = found.map(({ index, file }) => index.displayPathOf(file)).sort();
  const listed = someOf(paths, MAX_CANDIDATES);
  throw new NodeSearchError('ambiguous', `"${name}" matches several files: ${listed}. Pass one of these paths.`);
}

export function unknownFolder(indexes: readonly FolderIndex[], folder: string): NodeSearchError {
  const known = indexes.flatMap((index) =>
    [...index.tree.folders.keys()].filter(Boolean).map((inner) => index.display(inner)),
  );
  known.sort();
  const wanted = folder.replaceAll('\\', '/').replace(/\/+$/, '');
  const names = new Set(nearNames(nameOf(wanted), new Set(known.map(nameOf))));
  const near = new Set([...nearNames(wanted, known), ...known.filter((path) => names.has(nameOf(path)))]);
  const repair = didYouMean([...near].slice(0, 3), 'Use "." for the whole root.');
  return new NodeSearchError('not_found', `There is no folder "${folder}". ${repair}`);
}

function notFound(indexes: readonly FolderIndex[], name: string, target: string): NodeSearchError {
  const withoutExtension = (path: string) => nameOf(path).replace(/\.md$/i, '');
  const pathsByName = new Map<string, string[]>();
  for (const index of indexes) {
    index.catalog.paths.forEach((path, file) => {
      if (path === '' || index.catalog.has(file, FileFlag.Unlisted)) return;
      addTo(pathsByName, withoutExtension(path), index.display(path));
    });
  }
  const near = nearNames(withoutExtension(target), pathsByName.keys()).flatMap(
    (stem) => pathsByName.get(stem)?.sort().slice(0, 2) ?? [],
  );
  const repair = didYouMean(near, 'Search for it by name or by words first.');
  return new NodeSearchError('not_found', `No file or note is named "${name}". ${repair}`);
}
