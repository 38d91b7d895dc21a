import path from 'node:path';
import { serverEntry, underMcpServers } from './clients.js';
import { changeTo, type Plan, readText } from './plan/changes.js';
import { withBlock, withoutBlock } from './plan/marked-block.js';
import type { Program } from './program.js';

const GUIDANCE = `## Searching these notes

The \`node-search\` MCP server keeps an index of this folder. Prefer it to listing and grepping files.

- \`search\` ranks passages by words, tags and frontmatter, and answers with \`path:line:snippet\`.
- \`find\` gives files by name, and \`node_search\` picks notes by their frontmatter and links.
- \`get_section\` reads one heading or range of lines, and \`read_table\` reads rows of a table.
- \`search_journal\` answers questions about dated entries, such as "this week", with citations.

Search first, then read only the sections that matter. Use grep for true regular expressions.`;

export const geminiFile = (vault: string): string => path.join(vault, 'GEMINI.md');

export function planGemini(vault: string, program: Program): Plan {
  const file = geminiFile(vault);
  const text = withBlock(file, readText(file), GUIDANCE);
  return {
    changes: [...program.changes, ...changeTo(file, text, 'a marked block that tells Gemini when to use the tools')],
    notes: [],
    nextSteps: [
      'Add this server to ~/.gemini/settings.json (Gemini CLI) or mcp_config.json (Antigravity), then restart it:',
      ...underMcpServers(serverEntry(program, [vault])).split('\n'),
    ],
  };
}

export function planGeminiRemoval(vault: string): Plan {
  const file = geminiFile(vault);
  return {
    changes: changeTo(file, withoutBlock(file, readText(file)), 'take out the marked block'),
    notes: [],
    nextSteps: ["If you added the node-search server to Gemini's settings, take it out there."],
  };
}
