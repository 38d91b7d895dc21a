import { setTimeout as sleep } from 'node:timers/promises';
import type { Scope } from './scope.js';
import type { Caller } from './sync/pacer.js';

const PROGRESS_INTERVAL_MS = 200;

/** Extracts the documents of these scopes for at most `waitMs`, and makes those that are ready searchable. */
export async function awaitDocuments(scopes: readonly Scope[], caller: Caller, waitMs: number): Promise<void> {
  const waiting = scopes.filter((scope) => scope.pending.length > 0);
  if (waiting.length === 0) return;
  const sum = (count: (scope: Scope) => number) => waiting.reduce((total, scope) => total + count(scope), 0);
  const total = sum((scope) => scope.pending.length);
  const deadline = Date.now() + waitMs;
  const drained = Promise.all(waiting.map((scope) => scope.vault.documents.drain(scope.pending))).then(() => true);
  for (let left = waitMs; left > 0; left = deadline - Date.now()) {
    if (await Promise.race([drained, sleep(Math.min(PROGRESS_INTERVAL_MS, left), false, { ref: false })])) break;
    caller.signal?.throwIfAborted();
    const done = sum((scope) => scope.vault.documents.finishedCount);
    caller.onProgress?.(Math.min(done, total), total);
  }
  for (const { vault } of waiting) vault.commit();
}
