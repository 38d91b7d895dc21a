import { writeFileSync } from 'node:fs';
import { HERMES_NAMING } from '../src/tools/call/call.js';
import { listTools } from '../src/tools/call/schema.js';
import { TOOLS } from '../src/tools/table.js';

/** The schemas that `__init__.py` registers without starting Node. In English: all profiles share one registration. */
export function buildHermesTools(): void {
  writeFileSync('dist/hermes-tools.json', JSON.stringify(listTools(TOOLS, 'en', HERMES_NAMING)));
}
