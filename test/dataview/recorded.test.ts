// The fixture holds our own notes and queries, with the rows that Dataview 0.5.68 gave for them.

import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { vaultOf } from '../support/tool-vault.js';

const recorded = JSON.parse(readFileSync(new URL('../fixtures/dataview-expected.json', import.meta.url), 'utf8'));

/** Without `SORT`, Dataview's rows come in the order of its own index. */
function comparable(query, rows) {
  const texts = rows.map((row) => JSON.stringify(row, (key, value) => (key === 'display' ? undefined : value)));
  return /\bSORT /.test(query) ? texts : texts.sort();
}

test('every recorded query gives the rows that Dataview gave', async () => {
  const { json } = vaultOf(recorded.files);
  for (const { query, rows } of recorded.queries) {
    const [result] = (await json('query', { query, this: recorded.this, format: 'json' })).results;
    expect(comparable(query, result.rows), query).toEqual(comparable(query, rows));
  }
});
