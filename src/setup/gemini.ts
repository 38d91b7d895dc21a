import path from 'node:path';
import type { Environment } from '../config/folders.js';
import type { Settings } from '../config/settings.js';
import { notesOnExclusions } from './access.js';
import { printedEntry, underMcpServers } from './clients.js';
import { changeTo, type Plan, readText } from './plan/changes.js';
import { hasBlock, withBlock, withoutBlock } from './plan/marked-block.js';
import type { Program } from './program.js';
import { usageText } from './usage.js';

export const geminiFile = (vault: string): string => path.join(vault, 'GEMINI.md');

export const hasGeminiBlock = (vault: string): boolean => hasBlock(geminiFile(vault), readText(geminiFile(vault)));

/** The vault's `GEMINI.md` with this release's block. Gemini puts `mcp_` and the server's name before a tool's. */
export function geminiText(vault: string, { tools }: Settings): string {
  const usage = usageText({ tools, toolName: (name) => `mcp_node-search_${name}` });
  return withBlock(geminiFile(vault), readText(geminiFile(vault)), `## Searching these notes\n\n${usage}`);
}

export function planGemini(vault: string, program: Program, env: Environment): Plan {
  const { entry, settings } = printedEntry(program, [vault], env);
  const purpose = 'a marked block that tells Gemini when to use the tools';
  return {
    changes: [...program.changes, ...changeTo(geminiFile(vault), geminiText(vault, settings), purpose)],
    notes: notesOnExclusions(settings),
    nextSteps: [
      'Gemini CLI starts no server in a folder that you have not trusted, so trust the vault when it asks.',
      '"trust" lets the tools, which only read, run without a prompt. Without it, gemini -p leaves them out.',
      'For Antigravity, add the entry without "trust" to ~/.gemini/config/mcp_config.json.',
      'For Gemini CLI, add it to ~/.gemini/settings.json, then restart it:',
      ...underMcpServers({ ...entry, trust: true }).split('\n'),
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
