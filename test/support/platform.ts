import { EventEmitter } from 'node:events';
import { onTestFinished, vi } from 'vitest';
import { intercept } from './server.js';

/** Until the test ends, the code believes that it runs on this system. The disk stays what it is. */
export function pretendPlatform(name) {
  const spy = vi.spyOn(process, 'platform', 'get').mockReturnValue(name);
  onTestFinished(() => spy.mockRestore());
}

/** The open watchers. They report nothing but what the test passes to `report`. */
export function silentWatchers() {
  const open = [];
  intercept('watch', (_real, _folder, options, report) => {
    const watcher = Object.assign(new EventEmitter(), { options, report });
    open.push(Object.assign(watcher, { close: () => open.splice(open.indexOf(watcher), 1) }));
    return watcher;
  });
  return open;
}

/** For `serve`: any stat of every file counts as too slow. */
export const LARGE_VAULT = { limits: { statBudgetMs: 0 } };
