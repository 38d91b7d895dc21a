import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Core } from '../../src/core/core.js';
import { serve } from '../support/server.js';
import { tempFolder } from '../support/temp-folder.js';
import { answersOf, apply, change, populate } from './changes.js';

/** For a long run: `FRESHNESS_RUNS=100 npx vitest run test/vault/as-fresh`. */
const RUNS = Number(process.env.FRESHNESS_RUNS ?? 1);

const round = fc.record({
  changes: fc.array(change, { minLength: 1, maxLength: 4 }),
  restarts: fc.constantFrom('never', 'never', 'never', 'before', 'after'),
});
const history = fc.array(round, { minLength: 16, maxLength: 16 });

/** Counts the commits that kept old versions in the tables, and those that compacted them away unasked. */
function countCommits() {
  const counts = { kept: 0, compacted: 0 };
  const { commitInSteps } = Core.prototype;
  const spy = vi.spyOn(Core.prototype, 'commitInSteps').mockImplementation(function* (purges) {
    const hadGarbage = this.hasGarbage;
    const haveLinksChanged = yield* commitInSteps.call(this, purges);
    if (hadGarbage && !purges) counts[this.hasGarbage ? 'kept' : 'compacted']++;
    spy.mockClear();
    return haveLinksChanged;
  });
  onTestFinished(() => spy.mockRestore());
  return counts;
}

test.for([
  ['by events', 1, {}],
  ['by stat', 2, { maxWatchers: 0 }],
])(
  'after any changes, found %s, every tool answers as a fresh index does',
  { timeout: RUNS * 90_000 },
  async ([, seed, limits]) => {
    const commits = countCommits();
    const property = fc.asyncProperty(fc.nat(), history, async (vaultSeed, rounds) => {
      const root = tempFolder();
      populate(root, vaultSeed);
      const settings = { excluded_folders: ['Private'] };
      const live = serve(root, { ...settings, cache: `${tempFolder()}/index.json` }, { limits });
      await answersOf(live);
      for (const { changes, restarts } of rounds) {
        // Closing writes the snapshot, and the next call starts from it.
        if (restarts === 'before') await live.close();
        for (const step of changes) apply(root, step);
        if (restarts === 'after') await live.close();
        const answers = await answersOf(live);
        const fresh = serve(root, settings, { limits: { maxWatchers: 0 } });
        expect(answers).toEqual(await answersOf(fresh));
        expect(answers.filter((answer) => /^\w+ (internal|invalid_argument):/.test(answer))).toEqual([]);
        await fresh.close();
      }
      await live.close();
    });
    await fc.assert(property, { seed, numRuns: RUNS, endOnFailure: true });
    expect(commits.kept).toBeGreaterThan(0);
    expect(commits.compacted).toBeGreaterThan(0);
  },
);
