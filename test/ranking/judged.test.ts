import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { readCollection } from '../../bench/ranking/collection.js';
import { CUTOFF, qualityOf } from '../../bench/ranking/quality.js';
import { vaultOf } from '../support/tool-vault.js';

const HOUSEHOLD = fileURLToPath(new URL('../fixtures/household', import.meta.url));
/** A little below what `search` reaches. Raise these when it improves. */
const FLOOR = { ndcg: 0.92, recall: 0.95, reciprocalRank: 0.92 };

test('search keeps its quality on the model-labelled household notes', async () => {
  const collection = await readCollection(HOUSEHOLD);
  const names = collection.documents.map(({ title }) => `${title}.md`);
  const { paths } = vaultOf(Object.fromEntries(collection.documents.map(({ text }, place) => [names[place], text])));
  const rank = async (words) => {
    const found = await paths('search', { query: words.join(' '), compact: false, per_file: 1, limit: CUTOFF });
    return found.map((path) => names.indexOf(path));
  };
  const quality = await qualityOf(rank, collection);
  for (const [measure, floor] of Object.entries(FLOOR)) expect.soft(quality[measure], measure).toBeGreaterThan(floor);
});
