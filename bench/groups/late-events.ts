import { writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Group } from '../contest.js';
import { RIPGREP } from '../engines/ripgrep.js';
import { scratchFolder, type Variables } from '../process/scratch.js';
import { rowsOf } from '../report/row.js';
import { mapTrial, median, repeat } from '../timing.js';
import { timeCalls, withWarmServer } from './serving.js';

/** On Linux, has a server take itself to be on macOS. Elsewhere that path is its own. */
function offLinux(): Variables {
  if (process.platform !== 'linux') return {};
  const preload = path.join(scratchFolder('preload'), 'darwin.cjs');
  writeFileSync(preload, "Object.defineProperty(process, 'platform', { value: 'darwin' });\n");
  return { NODE_OPTIONS: `--require ${JSON.stringify(preload)}` };
}

export const lateEvents: Group = {
  title: 'Warm calls as on macOS and Windows',
  note:
    'Events come late there, so each call checks every folder, the recent files and the files of its answer; or every ' +
    'file, while that takes under 25 ms or `strict_freshness` is on. On Linux the server is told that it runs on macOS, ' +
    "so the code is theirs but the cost of a `stat` is Linux's.",
  async measure(contest) {
    const searches = mapTrial(contest.workload.shortQueries, (query) => ({ query }));
    const timeWith = async (variables: Variables) => {
      const once = () => withWarmServer(contest, (server) => timeCalls(server, 'search', searches), variables);
      return median(await repeat(contest.repeats, once));
    };
    const usualMs = await timeWith(offLinux());
    const strictMs = await timeWith({ ...offLinux(), NODE_SEARCH_STRICT_FRESHNESS: '1' });
    const ripgrepMs = await contest.ripgrep('shortQueries');
    return [
      ...rowsOf('`search`, with late events', usualMs, 'ms', [RIPGREP, ripgrepMs, { faster: 10 }]),
      ...rowsOf('`search`, with `strict_freshness`', strictMs, 'ms', [RIPGREP, ripgrepMs]),
    ];
  },
};
