import { buildCore } from './build-core.js';
import { buildFormats } from './build-formats.js';

await buildCore();
await buildFormats();
