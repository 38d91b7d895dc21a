import { Fact } from '../core/core.js';
import { maskOf } from '../core/file-reader.js';
import type { FileId } from '../core/records.js';
import { caseless, joinPath, nameOf } from '../guard/paths.js';
import { NodeSearchError } from '../support/errors.js';
import { addTo } from '../support/groups.js';
import { nearNames } from '../support/near-names.js';
import { didYouMean, someOf } from '../support/wording.js';
import { FileFlag } from './catalog.js';
import { matchFacts } from './matching.js';
import { filesOf } from './scope.js';
import type { Vault } from './vault.js';

export interface FileRef {
  readonly vault: Vault;
  readonly file: FileId;
}

const MAX_CANDIDATES = 10;

/** Inside its index. */
export function pathOf({ vault, file }: FileRef): string {
  return vault.catalog.pathOf(file);
}

export function realPathOfFile(ref: FileRef): string {
  return joinPath(ref.vault.top, pathOf(ref));
}

export function modifiedOf({ vault, file }: FileRef): string {
  return new Date(vault.catalog.stampOf(file).mtimeMs).toISOString();
}

/** The one file that `name` means as a link would, or else as a title or an alias. Throws `ambiguous` or `not_found`. */
export function fileNamed(vaults: readonly Vault[], name: string): FileRef {
  const target = name
    .trim()
    .replaceAll('\\', '/')
    .replace(/^(?:\.\/)+/, '');
  const among = (find: (vault: Vault) => FileId[]) =>
    vaults.flatMap((vault) => find(vault).map((file) => ({ vault, file })));
  let found = among((vault) => vault.core.resolver.filesNamed(target));
  // A command run in a subfolder of a vault prefers that folder's own files.
  const isNear = ({ vault, file }: FileRef) => !vault.displayPathOf(file).startsWith('../');
  if (!found.some(isNear)) {
    const wanted = caseless(found.length > 0 ? target.replace(/\.md$/i, '') : target);
    const kinds = maskOf(Fact.Title, Fact.Alias, Fact.Stem);
    const titled = among((vault) => filesOf(matchFacts(vault, kinds, (text) => caseless(text) === wanted)));
    if (found.length === 0 || titled.some(isNear)) found = titled;
  }
  if (found.some(isNear)) found = found.filter(isNear);
  const [first, second] = found;
  if (first && !second) return first;
  if (!first) throw notFound(vaults, name, target);
  const paths = found.map(({ vault, file }) => vault.displayPathOf(file)).sort();
  const listed = someOf(paths, MAX_CANDIDATES);
  throw new NodeSearchError('ambiguous', `"${name}" matches several files: ${listed}. Pass one of these paths.`);
}

export function unknownFolder(vaults: readonly Vault[], folder: string): NodeSearchError {
  const known = vaults.flatMap((vault) =>
    [...vault.tree.folders.keys()].filter(Boolean).map((inner) => vault.display(inner)),
  );
  known.sort();
  const wanted = folder.replaceAll('\\', '/').replace(/\/+$/, '');
  const names = new Set(nearNames(nameOf(wanted), new Set(known.map(nameOf))));
  const near = new Set([...nearNames(wanted, known), ...known.filter((path) => names.has(nameOf(path)))]);
  const repair = didYouMean([...near].slice(0, 3), 'Use "." for the whole root.');
  return new NodeSearchError('not_found', `There is no folder "${folder}". ${repair}`);
}

function notFound(vaults: readonly Vault[], name: string, target: string): NodeSearchError {
  const withoutExtension = (path: string) => nameOf(path).replace(/\.md$/i, '');
  const pathsByName = new Map<string, string[]>();
  for (const vault of vaults) {
    vault.catalog.paths.forEach((path, file) => {
      if (path === '' || vault.catalog.has(file, FileFlag.Unlisted)) return;
      addTo(pathsByName, withoutExtension(path), vault.display(path));
    });
  }
  const near = nearNames(withoutExtension(target), pathsByName.keys()).flatMap(
    (stem) => pathsByName.get(stem)?.sort().slice(0, 2) ?? [],
  );
  const repair = didYouMean(near, 'Search for it by name or by words first.');
  return new NodeSearchError('not_found', `No file or note is named "${name}". ${repair}`);
}
