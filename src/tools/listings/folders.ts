import { isWithin, parentOf } from '../../guard/paths.js';
import { redact } from '../../guard/redact.js';
import { countEach, sortedByPath } from '../../support/order.js';
import { withinTimeLimit } from '../../support/time-limit.js';
import { filesOf, type Scope } from '../../vault/scope.js';
import type { FolderEntry, List } from '../answers.js';
import type { Call } from '../call/call.js';
import { listAnswer, pageOf } from '../call/fit.js';
import { foldersLeftOut } from '../selection/listing.js';
import type { ListFoldersArguments } from './tools.js';

export async function run(args: ListFoldersArguments, call: Call): Promise<List<FolderEntry>> {
  // The counts come from one level below the folders that are listed.
  const depth = args.recursive ? undefined : 2;
  const scopes = await call.workspace.openAll(args.folder, call, { needs: 'names', mayLeaveRoots: true, depth });
  const entries = scopes.flatMap((scope) => foldersOf(scope, args.recursive));
  const noFolders = `There are no folders here. ${call.toolName('list_files')} lists the files.`;
  const hints = entries.length === 0 ? [noFolders, ...foldersLeftOut(scopes, true, call)] : [];
  return listAnswer(call, pageOf(entries, args, hints));
}

function foldersOf(scope: Scope, recursive: boolean): FolderEntry[] {
  const { vault } = scope;
  const paths = filesOf(scope.files).map((file) => vault.catalog.pathOf(file));
  const fileCounts = countEach(paths.map(parentOf));
  const folders = visibleFolders(scope, fileCounts.keys());
  const folderCounts = countEach(folders.map(parentOf));
  const listed = folders.filter((folder) => recursive || parentOf(folder) === scope.folder);
  return sortedByPath(listed, (folder) => folder).map((folder) => ({
    path: redact(vault.display(folder)),
    files: fileCounts.get(folder) ?? 0,
    folders: folderCounts.get(folder) ?? 0,
  }));
}

function visibleFolders(scope: Scope, foldersWithFiles: Iterable<string>): string[] {
  const inUse = new Set<string>();
  for (let folder of foldersWithFiles) for (; !inUse.has(folder); folder = parentOf(folder)) inUse.add(folder);
  const below = [...scope.vault.tree.folders]
    // Build output is entered only for the sake of its notes.
    .filter(([folder, { isNotesOnly }]) => !isNotesOnly || inUse.has(folder))
    .map(([folder]) => folder)
    .filter((folder) => folder !== scope.folder && isWithin(scope.folder, folder));
  const isIgnored = scope.ignoreTest();
  if (!isIgnored) return below;
  return withinTimeLimit('userIgnoreFilters in .obsidian/app.json', () =>
    below.filter((folder) => !isIgnored(`${folder}/`)),
  );
}
