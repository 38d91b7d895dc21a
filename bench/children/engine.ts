// Indexes a folder with one engine, then times its queries.
import { hasUnspaced } from '../data/unspaced.js';
import { ENGINES, type EngineModule, type EngineName } from '../engines/engine.js';
import { ownPeakMemory } from '../process/memory.js';
import type { Trial } from '../timing.js';
import { answer } from './job.js';

export interface EngineJob {
  readonly engine: EngineName;
  readonly folder: string;
  /** Its answer ends the cold index, so that work put off until the first query counts. */
  readonly firstQuery: string;
  readonly trials: readonly Trial<string>[];
}

export interface EngineResult {
  readonly coldMs: number;
  readonly peakMb: number;
  /** For each trial. */
  readonly queryMs: readonly number[];
}

await answer<EngineJob, EngineResult>(async ({ engine, folder, firstQuery, trials }) => {
  const { build }: EngineModule = await ENGINES[engine].load();
  const start = performance.now();
  const index = await build(folder);
  const found = await index.search(firstQuery);
  const coldMs = performance.now() - start;
  const peakMb = ownPeakMemory();
  // A peer takes a run of letters as one word, so it rightly finds nothing for a word inside a run.
  const mustFind = (query: string) => engine === 'ours' || !hasUnspaced(query);
  if (found === 0 && mustFind(firstQuery)) throw new Error(`${engine} found nothing for "${firstQuery}".`);

  const { MAX_EMPTY_SHARE, meanTime } = await import('../timing.js');
  if (trials.length > 0) index.optimize?.();
  const queryMs: number[] = [];
  for (const trial of trials) {
    queryMs.push(await meanTime(trial, index.search, { isAsync: engine === 'ours' }));
    const sample = trial.timed.slice(0, 20);
    const empty: string[] = [];
    for (const query of sample) if (mustFind(query) && (await index.search(query)) === 0) empty.push(query);
    if (empty.length > sample.length * MAX_EMPTY_SHARE) throw new Error(`${engine} found nothing for ${empty}.`);
  }
  return { coldMs, peakMb, queryMs };
});
