import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { vaultOf } from '../support/tool-vault.js';

const { files, calls } = JSON.parse(readFileSync(new URL('../fixtures/parity.json', import.meta.url), 'utf8'));
const OWN_FIELDS = ['relevance'];

it("gives the Python plugin's recorded answers", async () => {
  const vault = vaultOf(files);
  expect(calls).toHaveLength(53);
  for (const { args, answer } of calls) {
    const { results: recorded, ...envelope } = answer;
    const actual = await vault.json('node_search', args);
    const label = JSON.stringify(args);
    expect(actual, label).toMatchObject(envelope);
    expect(
      actual.results.map(({ score }) => score),
      label,
    ).toEqual(recorded.map(({ score }) => score));

    // Relevance may reorder equal scores, and the reasons are in other words.
    const order = recorded.map(({ path }) => path);
    if (args.query) actual.results.sort((a, b) => order.indexOf(a.path) - order.indexOf(b.path));
    for (const result of actual.results) {
      for (const field of OWN_FIELDS) delete result[field];
      if (result.why_read) result.why_read = result.why_read.length > 0;
    }
    expect(actual.results, label).toEqual(recorded);
  }
});
