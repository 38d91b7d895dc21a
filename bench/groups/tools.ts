import path from 'node:path';
import type { Group } from '../contest.js';
import type { MakeRequest, Sought, Workload } from '../data/workload.js';
import { ENGINES } from '../engines/engine.js';
import { COUNTING, RIPGREP, timeRipgrep } from '../engines/ripgrep.js';
import { CAN_READ_MEMORY, memoryOf } from '../process/memory.js';
import { rowsOf, type Target } from '../report/row.js';
import { mapTrial, median, repeat, type Trial } from '../timing.js';
import { timeCalls, withWarmServer } from './serving.js';

interface Calls {
  readonly work: string;
  readonly tool: string;
  readonly trial: Trial<object>;
  /** Against ripgrep. */
  readonly target?: Target;
}

const CALLS = 100;
const SEARCH = '`search`, one to three words';
const LONG_SEARCH = '`search`, six to ten words';
const REWORDED = '`search`, one to three words and two other wordings';
const JOURNAL = '`search_journal`, one to three words';
const PATTERN = '`node_search`, a regular expression';
const RARE_GREP = '`grep`, a literal that few files hold';
const FULL_GREP = '`grep`, a pattern with no literal';

/** Two beginnings of words as alternatives, with a class and a boundary: no literal search can stand in for it. */
const patternsOf = (workload: Workload) =>
  workload.trial('pattern', CALLS / 2, (_, words) => {
    const beginnings = words(2, 2).map((word) => [...word].slice(0, 5).join(''));
    return `\\b(${beginnings.join('|')})\\w*`;
  });

/** A file's rarest word without its first letter, so that it stands inside a word, and a class behind it. */
const rarePatternsOf = (workload: Workload) =>
  workload.trial('rare', CALLS / 2, (sought) => `${[...workload.rarestWordOf(sought)].slice(1).join('')}\\w*`);

/** The index rules out no file for these, so each call scans the whole vault. */
const CLASSES = ['\\d{4}\\W\\d\\d', '\\w+[@=]\\w+', '\\b[A-Z]{2,}\\b', '^\\W+\\d', '\\b\\w{15}\\b', '\\s+$'];
const FULL_SCANS: Trial<string> = { warmUp: CLASSES.slice(0, 1), timed: CLASSES };

function callsOf(workload: Workload): Calls[] {
  const asQueries = (trial: Trial<string>) => mapTrial(trial, (query) => ({ query }));
  const plain = (tool: string, make: MakeRequest<object>): Calls => ({
    work: `\`${tool}\``,
    tool,
    trial: workload.trial(tool, CALLS / 2, make),
  });
  const nodes = (what: string, make: MakeRequest<object>): Calls => ({
    work: `\`node_search\`, ${what}`,
    tool: 'node_search',
    trial: mapTrial(workload.trial(what, CALLS, make), (args) => ({ scope: '.', ...args })),
    target: { faster: 20 },
  });
  const tasks = (what: string, make: MakeRequest<object>): Calls => ({
    work: `\`list_tasks\`, ${what}`,
    tool: 'list_tasks',
    trial: workload.trial(`tasks ${what}`, CALLS / 2, make),
    target: { faster: 5 },
  });
  const dataview = (what: string, faster: number, make: MakeRequest<string>): Calls => ({
    work: `\`query\`, ${what}`,
    tool: 'query',
    trial: mapTrial(workload.trial(`query ${what}`, CALLS / 2, make), (query) => ({ query })),
    target: { faster },
  });
  const folderOf = (sought: Sought) => path.posix.dirname(sought.path);
  return [
    { work: SEARCH, tool: 'search', trial: asQueries(workload.shortQueries), target: { faster: 30 } },
    { work: LONG_SEARCH, tool: 'search', trial: asQueries(workload.longQueries) },
    {
      work: REWORDED,
      tool: 'search',
      trial: workload.trial('reworded', CALLS * 3, (_, words) => ({
        query: words(1, 3).join(' '),
        also: [words(3, 5).join(' '), words(3, 5).join(' ')],
      })),
    },
    {
      work: JOURNAL,
      tool: 'search_journal',
      trial: workload.trial('journal', CALLS * 3, (_, words) => ({ query: words(1, 3).join(' ') })),
    },
    nodes('words', (_, words) => ({ query: words(1, 3).join(' ') })),
    nodes('words, a tag and a link state', ({ tag }, words) => ({
      query: words(1, 3).join(' '),
      tags: tag && [tag],
      link_state: ['has_outgoing'],
    })),
    {
      work: PATTERN,
      tool: 'node_search',
      trial: mapTrial(patternsOf(workload), (query) => ({ scope: '.', query })),
      target: { faster: 5 },
    },
    tasks('all open ones', () => ({})),
    tasks('overdue', () => ({ due: 'overdue' })),
    tasks('by a word', (_, words) => ({ query: words(1, 1).join(' ') })),
    dataview('a filtered and sorted `TABLE`', 5, ({ name }) => {
      const conditions = `status = "active" AND rating >= ${1 + (name.length % 5)}`;
      return `TABLE status, rating, created WHERE ${conditions} SORT created DESC, file.name`;
    }),
    dataview('a `GROUP BY` over all notes', 1, ({ name }) => {
      const key = name.length % 2 === 0 ? 'type' : 'status';
      return `TABLE length(rows), average(nonnull(rows.rating)), max(rows.created) GROUP BY ${key}`;
    }),
    {
      work: RARE_GREP,
      tool: 'grep',
      trial: mapTrial(rarePatternsOf(workload), (pattern) => ({ pattern })),
      target: { faster: 20 },
    },
    { work: FULL_GREP, tool: 'grep', trial: mapTrial(FULL_SCANS, (pattern) => ({ pattern })), target: { within: 3 } },
    plain('find', ({ name }) => ({ query: name })),
    plain('get_note', (sought) => ({ note: sought.path })),
    plain('get_section', (sought) => ({ file: sought.path, line_start: 1, line_end: 20 })),
    plain('list_folders', () => ({ recursive: true })),
    plain('list_files', (sought) => ({ folder: folderOf(sought) })),
    plain('list_tags', (sought) => ({ folder: folderOf(sought) })),
    plain('recent_notes', () => ({})),
    plain('index_status', () => ({})),
  ];
}

export const tools: Group = {
  title: 'Warm calls over MCP',
  note:
    'From the request on stdin to the answer on stdout: the check for changes, ranking, snippets read from disk, ' +
    'redaction and the cap. ripgrep names the files that match such words, or the pattern, unranked; it reads all the ' +
    "text, where `node_search` looks at names, frontmatter, links and headings. The server's peak also holds the MCP " +
    "SDK, the snapshot being written and the garbage of all these calls; FTS5's process only indexes. Beside `grep`, " +
    'ripgrep counts the matching lines of each file. `grep` keeps what it has read for 30 s, so these scans read memory, ' +
    'where ripgrep reads the disk cache.',
  async measure(contest) {
    const { workload, hasDatedTasks } = contest;
    const hasTags = await withWarmServer(
      contest,
      async (server) => JSON.parse(await server.call('list_tags')).total > 0,
    );
    const leftOut = [...(hasDatedTasks ? [] : ['list_tasks', 'query']), ...(hasTags ? [] : ['list_tags'])];
    const calls = callsOf(workload).filter(({ tool }) => !leftOut.includes(tool));
    const runs = await repeat(contest.repeats, () =>
      withWarmServer(contest, async (server) => {
        const times = new Map<string, number>();
        for (const { work, tool, trial } of calls) times.set(work, await timeCalls(server, tool, trial));
        return { times, peakMb: CAN_READ_MEMORY ? memoryOf(server.pid).peak : Number.NaN };
      }),
    );
    const timeOf = (work: string) => median(runs.flatMap(({ times }) => times.get(work) ?? []));
    const wordsMs = await contest.ripgrep('shortQueries');
    const ripgrepMs = new Map([
      [LONG_SEARCH, await contest.ripgrep('longQueries')],
      [PATTERN, await timeRipgrep(contest.vault, patternsOf(contest.workload).timed)],
      [RARE_GREP, await timeRipgrep(contest.vault, rarePatternsOf(contest.workload).timed, COUNTING)],
      [FULL_GREP, await timeRipgrep(contest.vault, [...FULL_SCANS.warmUp, ...FULL_SCANS.timed], COUNTING)],
    ]);

    const rows = calls.flatMap(({ work, target }) =>
      work === JOURNAL || work === REWORDED
        ? rowsOf(work, timeOf(work), 'ms', ['`search`', timeOf(SEARCH), { within: work === JOURNAL ? 2 : 3 }])
        : rowsOf(work, timeOf(work), 'ms', [RIPGREP, ripgrepMs.get(work) ?? wordsMs, target]),
    );
    if (!CAN_READ_MEMORY) return rows;
    const peakMb = median(runs.map((run) => run.peakMb));
    const sqlite = await contest.peer('fts5');
    return [...rows, ...rowsOf('Peak memory of the server', peakMb, 'MB', [ENGINES.fts5.label, sqlite?.peakMb])];
  },
};
