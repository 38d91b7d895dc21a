import { Fact } from '../../core/core.js';
import { NodeSearchError } from '../../support/errors.js';
import { filterByGlob, isGlob } from '../../support/glob.js';
import { LIMITS } from '../../support/limits.js';
import type { FileRef } from '../../vault/file-lookup.js';
import type { Vault } from '../../vault/vault.js';
import type { Call } from '../call/call.js';
import { compactAnswer, listAnswer, pageOf } from '../call/fit.js';
import { quote } from '../call/render.js';
import type { Answer } from '../call/tool.js';
import { modifiedOf, pathOf } from '../files/refs.js';
import { placesLeftOut, selectFiles } from '../files/selection.js';
import { type NameMatch, type Names, namesOf, rankByName } from './name-ranking.js';
import type { FindArguments } from './tool.js';

/** By file id. Kept across changes, so that one edit splits one file's names again. */
const knownNames = new WeakMap<Vault, { readonly revision: number | undefined; readonly names: Names }[]>();

export async function run(args: FindArguments, call: Call): Promise<Answer> {
  const query = checkedQuery(args, call);
  const scopes = await call.workspace.openAll(args.folder, call, { needs: 'notes', mayLeaveRoots: true });
  const { files, hints } = selectFiles(scopes, args, call);
  const matches = matchesOf(query, files, hints);
  if (matches.length === 0 && files.length > 0) {
    hints.push(`No name or alias matches ${quote(query)}. ${call.toolName('search')} looks inside the files.`);
    hints.push(...placesLeftOut(scopes, true, call));
  }

  const page = pageOf(matches, args, hints);
  if (args.compact && !args.detail) {
    return compactAnswer(call, {
      ...page,
      results: page.results.map(({ file }) => file.vault.displayPathOf(file.file)),
    });
  }
  return listAnswer(call, { ...page, results: page.results.map((match) => resultOf(match, args.detail)) });
}

function checkedQuery({ query = '', folder, extensions = [], tag }: FindArguments, call: Call): string {
  if (query.length > LIMITS.queryChars) {
    throw new NodeSearchError('too_large', `A query may have ${LIMITS.queryChars} characters, not ${query.length}.`);
  }
  if (query.trim() === '' && folder === undefined && extensions.length === 0 && tag === undefined) {
    const repair = `Pass part of a name or a glob as ${call.argument('query')}, or use ${call.toolName('list_files')}.`;
    throw new NodeSearchError('too_broad', `There is nothing to look for. ${repair}`);
  }
  return query.trim().replace(/^\[\[([^[\]]+)\]\]$/, '$1');
}

function matchesOf(query: string, files: readonly FileRef[], hints: string[]): NameMatch<FileRef>[] {
  const unranked = (found: readonly FileRef[]) => found.map((file) => ({ file, alias: undefined }));
  if (query === '') return unranked(files);
  if (isGlob(query)) {
    const found = filterByGlob(query, files, pathOf);
    // Names hold brackets and question marks too, but hardly ever a star.
    if (found.length > 0 || query.includes('*')) return unranked(found);
  }
  const { matches, tolerance } = rankByName(query, files, namesOfFile);
  if (tolerance === 'typos') hints.push(`No name has the words of ${quote(query)}; these are spelt nearly so.`);
  if (tolerance === 'missing words') hints.push(`No name has all the words of ${quote(query)}; these have some.`);
  return matches;
}

function namesOfFile({ vault, file }: FileRef): Names {
  const { catalog } = vault;
  let known = knownNames.get(vault);
  if (!known) {
    known = new Array(catalog.paths.length);
    knownNames.set(vault, known);
  }
  const revision = catalog.revisions[file];
  const kept = known[file];
  if (kept && kept.revision === revision) return kept.names;
  const names = namesOf(catalog.pathOf(file), [...catalog.aliasesOf(file), ...catalog.textsOf(file, Fact.Title)]);
  known[file] = { revision, names };
  return names;
}

function resultOf({ file: ref, alias }: NameMatch<FileRef>, detail: boolean): object {
  const { vault, file } = ref;
  const { catalog } = vault;
  const lean = { path: vault.displayPathOf(file), alias };
  if (!detail) return lean;
  const { size } = catalog.stampOf(file);
  return { ...lean, title: catalog.titleOf(file), tags: catalog.tagsOf(file), size, modified: modifiedOf(ref) };
}
