import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runs } from '../core/indexed.js';
import { vaultOf } from '../support/tool-vault.js';
import { PARSERS, QUERY } from './parsers.js';

/** Each text draws on a few of the pieces, so that rare runs of them come up. */
const textOf = (pieces) =>
  fc
    .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 12 })
    .chain((few) => fc.array(fc.constantFrom(...few), { maxLength: 40, size: 'max' }))
    .map((parts) => parts.join(''));

test.each(Object.entries(PARSERS))('%s takes any text', (_, { pieces, run, check }) => {
  fc.assert(
    fc.property(textOf(pieces), (text) => check(text, run(text))),
    runs(600),
  );
});

test('odd query syntax is never an error', async () => {
  const { json } = vaultOf({ 'a.md': '# the kettle\nKB-207 C++ somaTotal #a', 'b/图.md': QUERY.join(' ') });
  await fc.assert(
    fc.asyncProperty(textOf(QUERY), fc.boolean(), fc.boolean(), async (text, exact, synonyms) => {
      const { total, results } = await json('search', { query: `kettle ${text}`, exact, synonyms, compact: false });
      expect(results).toHaveLength(total);
    }),
    runs(200),
  );
});
