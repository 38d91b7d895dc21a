import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Syntax } from '../../assembly/layout.js';
import { Core } from '../../src/core/core.js';
import { put, runs } from './indexed.js';

const fold = (word) => word.normalize('NFD').replace(/\p{M}/gu, '');

/** With a swap of neighbours as one edit. */
function distance(a, b) {
  const rows = [];
  for (let i = 0; i <= a.length; i++) {
    rows.push([i]);
    for (let j = 1; j <= b.length; j++) {
      if (i === 0) rows[i][j] = j;
      else rows[i][j] = Math.min(rows[i - 1][j] + 1, rows[i][j - 1] + 1, rows[i - 1][j - 1] + (a[i - 1] !== b[j - 1]));
      const isSwap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      if (isSwap) rows[i][j] = Math.min(rows[i][j], rows[i - 2][j - 2] + 1);
    }
  }
  return rows[a.length][b.length];
}

/** Four texts, and the words to look up, in one script. */
const scene = fc.constantFrom('abcé', 'жеёя').chain((letters) => {
  const word = fc.string({ unit: fc.constantFrom(...letters), minLength: 1, maxLength: 6 });
  const text = fc.array(word, { maxLength: 8 });
  return fc.tuple(fc.array(word, { maxLength: 150, size: 'max' }), text, text, text, fc.array(word.map(fold)));
});

test('look-ups give the live words that a plain search gives, in order', () => {
  fc.assert(
    fc.property(scene, fc.boolean(), ([first, replaced, removed, added, queries], purges) => {
      const core = new Core();
      const write = (file, words) => put(core, file, `abc/${file}`, words.join(' '), { syntax: Syntax.Plain });
      for (const [file, words] of [first, replaced, removed].entries()) write(file, words);
      core.commit();
      write(1, added);
      core.writer.remove(2);
      core.commit(purges);

      const sortKey = (word) => (fold(word) === word ? word : `${fold(word)} ${word.normalize('NFD')}`);
      const live = [...new Set([...first, ...added, '0', '1'])].sort((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1));
      const where = (holds) => live.filter((word) => holds(fold(word)));
      const spelled = (terms) => terms.map((term) => term.spelling.normalize());
      const { vocabulary } = core;
      for (const query of queries) {
        expect(spelled(vocabulary.spellingsOf(query))).toEqual(where((word) => word === query));
        expect(spelled(vocabulary.startingWith(query))).toEqual(where((word) => word.startsWith(query)));
        expect(spelled(vocabulary.containing(query))).toEqual(where((word) => word.includes(query)));
        const distances = new Map(live.map(fold).map((word) => [word, distance(query, word)]));
        for (const limit of [1, 2]) {
          const least = Math.min(limit, ...distances.values());
          expect(spelled(vocabulary.nearestTo(query, limit))).toEqual(where((word) => distances.get(word) === least));
        }
      }
    }),
    runs(60),
  );
});
