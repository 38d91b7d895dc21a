import type { Tool } from './call/tool.js';
import { getSection } from './get-section/tool.js';
import { readTable } from './read-table/tool.js';

/** Every tool, in the order in which hosts list them. MCP, Hermes, the CLI, help and the reference all read this. */
export const TOOLS: readonly Tool[] = [
  // One a line.
  getSection,
  readTable,
];
