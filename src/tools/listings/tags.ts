import { foldAccents } from '../../support/fold.js';
import { nearNames } from '../../support/near-names.js';
import { countEach } from '../../support/order.js';
import { didYouMean } from '../../support/wording.js';
import { tagKey } from '../../vault/matching.js';
import { filesOf, type Scope } from '../../vault/scope.js';
import { defineView } from '../../vault/views.js';
import type { List, TagCount } from '../answers.js';
import type { Call } from '../call/call.js';
import { listAnswer, pageOf } from '../call/fit.js';
import { quote } from '../call/render.js';
import type { ListTagsArguments } from './tools.js';

export async function run(args: ListTagsArguments, call: Call): Promise<List<TagCount>> {
  const scopes = await call.workspace.openAll(args.folder, call, { needs: 'notes' });
  const all = mergeSpellings(scopes.flatMap((scope) => spellingsIn(scope)));
  const prefix = foldAccents(args.prefix?.trim().replace(/^#/, '') ?? '');
  const tags = all.filter(({ tag }) => foldAccents(tag).startsWith(prefix));
  const hints: string[] = [];
  if (all.length === 0) hints.push('No note here has a tag.');
  else if (tags.length === 0) {
    const near = nearNames(prefix, new Set(all.map(({ tag }) => tag)));
    const repair = didYouMean(near, `Leave it out to see all ${all.length}.`);
    hints.push(`No tag starts with ${quote(args.prefix)}. ${repair}`);
  }
  return listAnswer(call, pageOf(tags, args, hints));
}

/** Each note counts once for a tag, under the spelling that it uses first. */
const spellingsIn = defineView('text', ({ vault, notes }: Scope): readonly TagCount[] => {
  const counts = countEach(filesOf(notes).flatMap((file) => vault.catalog.tagsOf(file)));
  return Array.from(counts, ([tag, count]) => ({ tag, count }));
});

/** `Work` and `work` are one tag, shown as it is most often written; in a tie, in lower case. */
function mergeSpellings(spellings: TagCount[]): TagCount[] {
  const merged = new Map<string, TagCount>();
  for (const { tag, count } of spellings.sort((a, b) => b.count - a.count || (a.tag > b.tag ? -1 : 1))) {
    const known = merged.get(tagKey(tag));
    if (known) known.count += count;
    else merged.set(tagKey(tag), { tag, count });
  }
  return [...merged].sort(([a, ofA], [b, ofB]) => ofB.count - ofA.count || (a < b ? -1 : 1)).map(([, tag]) => tag);
}
