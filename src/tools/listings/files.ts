import { nameOf } from '../../guard/paths.js';
import { foldAccents } from '../../support/fold.js';
import { filterByGlob, isGlob } from '../../support/glob.js';
import { nearNames } from '../../support/near-names.js';
import { didYouMean } from '../../support/wording.js';
import type { FileRef } from '../../vault/file-lookup.js';
import { modifiedOf, pathOf } from '../../vault/file-lookup.js';
import type { FileEntry, List } from '../answers.js';
import type { Call } from '../call/call.js';
import { listAnswer, pageOf } from '../call/fit.js';
import { quote } from '../call/render.js';
import { foldersLeftOut, listingOf } from '../selection/listing.js';
import type { ListFilesArguments } from './tools.js';

export async function run(args: ListFilesArguments, call: Call): Promise<List<FileEntry>> {
  const { folder, recursive, filter } = args;
  const depth = recursive ? undefined : 1;
  const scopes = await call.workspace.openAll(folder, call, { needs: 'names', mayLeaveRoots: true, depth });
  const { files: all, hints } = await listingOf(scopes, 'files', args, call);
  const files = filter === undefined ? all : filesMatching(filter, all);
  if (filter !== undefined && files.length === 0 && all.length > 0) {
    const near = nearNames(filter, new Set(all.map(({ vault, file }) => vault.catalog.stemOf(file))));
    hints.push(`None of the ${all.length} files here matches ${quote(filter)}. ${didYouMean(near, '')}`.trimEnd());
    hints.push(...foldersLeftOut(scopes, recursive, call));
  }
  const page = pageOf(files, args, hints);
  const results = page.results.map((ref) => ({
    path: ref.vault.displayPathOf(ref.file),
    size: ref.vault.catalog.stampOf(ref.file).size,
    modified: modifiedOf(ref),
  }));
  return listAnswer(call, { ...page, results });
}

/** A name such as `[draft] Plan` looks like a glob, so the text as it stands is tried first. */
function filesMatching(filter: string, files: readonly FileRef[]): FileRef[] {
  const part = foldAccents(filter.replaceAll('\\', '/'));
  const textOf = part.includes('/') ? pathOf : (ref: FileRef) => nameOf(pathOf(ref));
  const holding = files.filter((ref) => foldAccents(textOf(ref)).includes(part));
  return holding.length === 0 && isGlob(filter) ? filterByGlob(filter, files, pathOf) : holding;
}
