// What a server does before its first call, so that the call finds the index open and its code loaded and compiled.

import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { ToolRunner } from '../call/runner.js';
import { textOrNothing } from '../vault/content.js';
import type { Context } from '../vault/context.js';
import { filesOf, type Scope } from '../vault/scope.js';
import { Pacer } from '../vault/sync/pacer.js';

/** A client's first requests, or a call that follows the handshake at once, come within this time. */
const START_DELAY_MS = 30;
/** V8 optimises the code that quotes passages only after some hundreds of searches. */
const SAMPLE_SEARCHES = 300;
/** `node_search` shares much of that code, so fewer calls do for it. */
const SEARCHES_PER_NODE_SEARCH = 5;
/** In a vault where searches are slow, fewer have to do. */
const SEARCH_BUDGET_MS = 1300;
const MAX_SAMPLED_BYTES = 64 * 1024;
/** Three words in a row. In a script without spaces, a word is a whole clause. */
const THREE_WORDS = /(?<![\p{L}\p{M}\d])[\p{L}\p{M}]{2,20}(?:[ ，、。][\p{L}\p{M}]{2,20}){2}(?![\p{L}\p{M}\d])/u;

/** Ends at its next pause once `signal` is aborted. Never rejects: a call meets the same failure, and reports it. */
export async function warmUp(runner: ToolRunner, signal: AbortSignal): Promise<void> {
  const options = { signal, isWarmUp: true };
  try {
    await sleep(START_DELAY_MS, undefined, { signal, ref: false });
    const isOffered = (tool: string) => runner.offered.some(({ name }) => name === tool);
    const count = isOffered('search') || isOffered('node_search') ? SAMPLE_SEARCHES : 0;
    const { value: queries } = await runner.report((call) => openRoots(call, count), options);
    for (const tool of runner.offered.filter(({ alwaysLoad }) => alwaysLoad)) {
      await nextTurn(undefined, { signal });
      await tool.load();
    }
    // Searches for the notes' own words load the stemmers and the segmenter that these notes need, and no others.
    const deadline = Date.now() + SEARCH_BUDGET_MS;
    for (const [tool, args] of queries.flatMap(callsFor)) {
      if (Date.now() >= deadline) break;
      if (!isOffered(tool)) continue;
      await nextTurn();
      await runner.run(tool, args, options);
    }
  } catch {
    // The first call does what is left.
  }
}

function callsFor(query: string, at: number): [tool: string, args: object][] {
  const search: [string, object] = ['search', { query }];
  return at % SEARCHES_PER_NODE_SEARCH === 0 ? [search, ['node_search', { query, scope: '.' }]] : [search];
}

/** Opens the index of every root and reads the rest of its snapshot. Returns about `count` queries to try on them. */
async function openRoots(call: Context, count: number): Promise<string[]> {
  const scopes = await call.workspace.openAll(undefined, call, { needs: 'notes' });
  const pacer = new Pacer(call);
  for (const { index } of scopes) {
    await pacer.pause();
    await pacer.run(index.core.image.readRest());
    await pacer.pause();
    // The first save would compact the index, and so discard the views that the searches build. It cannot stop halfway.
    await new Pacer().run(index.commit(true));
  }
  await pacer.pause();
  return count === 0 ? [] : scopes.flatMap((scope) => sampleQueries(scope, Math.ceil(count / scopes.length)));
}

/** Words from the middle of notes that are spread over the scope. */
function sampleQueries({ index, notes }: Scope, count: number): string[] {
  const files = filesOf(notes);
  const step = Math.ceil(files.length / count);
  return files
    .filter((file, at) => at % step === 0 && index.catalog.stampOf(file).size <= MAX_SAMPLED_BYTES)
    .map((file) => {
      const text = textOrNothing(index, file);
      const [words] = THREE_WORDS.exec(text.slice(text.indexOf('\n', text.length / 3) + 1)) ?? [];
      // A slice would keep its whole note in memory, so the words are copied.
      return [...(words ?? index.catalog.stemOf(file))].join('').toLowerCase();
    });
}
