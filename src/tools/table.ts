import type { Tool } from './call/tool.js';

/** Every tool, in the order in which hosts list them. MCP, Hermes, the CLI, help and the reference all read this. */
export const TOOLS: readonly Tool[] = [
  // One a line.
];
