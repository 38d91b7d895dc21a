import { modifiedOf } from '../../vault/file-lookup.js';
import type { List, RecentNote } from '../answers.js';
import type { Call } from '../call/call.js';
import { listAnswer, pageOf } from '../call/fit.js';
import { listingOf } from '../selection/listing.js';
import type { RecentNotesArguments } from './tools.js';

export async function run(args: RecentNotesArguments, call: Call): Promise<List<RecentNote>> {
  const scopes = await call.workspace.openAll(args.folder, call, { needs: 'notes' });
  const { files, hints } = await listingOf(scopes, 'notes', args, call);
  // The sort is stable, so notes of the same moment stay in the order of their paths.
  const newestFirst = files
    .map((ref) => ({ ref, time: ref.vault.catalog.stampOf(ref.file).mtimeMs }))
    .sort((a, b) => b.time - a.time);
  const page = pageOf(newestFirst, args, hints);
  const results = page.results.map(({ ref }) => ({
    path: ref.vault.displayPathOf(ref.file),
    modified: modifiedOf(ref),
  }));
  return listAnswer(call, { ...page, results });
}
