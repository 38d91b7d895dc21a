import { writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Group } from '../contest.js';
import { RIPGREP } from '../engines/ripgrep.js';
import { scratchFolder, type Variables } from '../process/scratch.js';
import { rowsOf } from '../report/row.js';
import { asQueries, median, repeat } from '../timing.js';
import { timeCalls, withWarmServer } from './serving.js';

/** On Linux these make a server act as on macOS. Other platforms report their events late anyway. */
function withLateEvents(): Variables {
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
    const searches = asQueries(contest.workload.shortQueries);
    const timeWith = async (variables: Variables) => {
      const once = () => withWarmServer(contest, (server) => timeCalls(server, 'search', searches), variables);
      return median(await repeat(contest.repeats, once));
    };
    const usualMs = await timeWith(withLateEvents());
    const strictMs = await timeWith({ ...withLateEvents(), NODE_SEARCH_STRICT_FRESHNESS: '1' });
    const ripgrepMs = await contest.ripgrep('shortQueries');
    return [
      ...rowsOf('`search`, with late events', usualMs, 'ms', [RIPGREP, ripgrepMs, { faster: 10 }]),
      ...rowsOf('`search`, with `strict_freshness`', strictMs, 'ms', [RIPGREP, ripgrepMs]),
    ];
  },
};
