import { buildCore } from './build-core.js';

await buildCore();
