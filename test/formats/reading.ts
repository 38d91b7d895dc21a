import { expect, onTestFinished } from 'vitest';
import { loadSettings } from '../../src/config/load.js';
import { ToolRunner } from '../../src/tools/call/runner.js';
import { TOOLS } from '../../src/tools/table.js';
import { tempFolder } from '../support/temp-folder.js';

/** One tool over a vault of these files, with its answers parsed. */
export function toolOn(name, files) {
  const root = tempFolder(files);
  const { settings } = loadSettings({ env: { HOME: tempFolder() }, options: { roots: [root], cache: 'off' } });
  const runner = new ToolRunner(TOOLS, settings, { waitForDocuments: true });
  onTestFinished(() => runner.close());
  return async (args) => JSON.parse(await runner.run(name, args));
}

export const refusal = (code, words) => ({ code, message: expect.stringMatching(words) });
