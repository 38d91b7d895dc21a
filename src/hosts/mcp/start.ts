import { keepHeapSmall } from '../../support/v8-flags.js';
import type { serveMcp } from './server.js';

/**
 * Loads and runs the server. V8's flags are set after the SDK's stored bytecode, which they would void, and before the
 * rest, whose loading would double the young heap for good.
 */
export async function startMcp(load: Parameters<typeof serveMcp>[0]): Promise<void> {
  await import('./sdk.js');
  keepHeapSmall();
  await (await import('./server.js')).serveMcp(load);
}
