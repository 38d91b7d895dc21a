// Opens a folder outside the roots twice, as two searches do, and counts the files that each parses.
import { loadSettings } from '../../src/config/load.js';
import { Workspace } from '../../src/vault/workspace.js';
import { answer } from './job.js';

export interface ParseCountJob {
  readonly root: string;
  readonly folder: string;
}

await answer<ParseCountJob, [number, number]>(async ({ root, folder }) => {
  const { settings } = loadSettings({ options: { roots: [root], cache: 'off', allow_any_path: true } });
  const workspace = new Workspace(settings, { waitForDocuments: true });
  const countParsed = () =>
    workspace.during(async () => {
      const { index } = await workspace.open(folder, {}, { needs: 'text', mayLeaveRoots: true });
      return index.catalog.revisions.filter((revision) => revision > index.clockAtCallStart).length;
    });
  return [await countParsed(), await countParsed()];
});
