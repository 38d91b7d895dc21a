import { readFileSync } from 'node:fs';
import type { FloorJob } from './children/floor.js';
import { listFiles } from './data/files.js';
import { Workload } from './data/workload.js';
import { ENGINES, type EngineName } from './engines/engine.js';
import { versionOf } from './engines/peer-libraries.js';
import { anyWordOf, timeRipgrep } from './engines/ripgrep.js';
import { runChild } from './process/children.js';
import type { Row } from './report/row.js';
import { median, repeat } from './timing.js';

/** Rows that are measured together, and can be asked for by name. */
export interface Group {
  readonly title: string;
  /** What is compared, and where node-search does more. */
  readonly note: string;
  measure(contest: Contest): Promise<Row[]>;
}

export interface EngineFigures {
  readonly coldMs: number;
  readonly peakMb: number;
  readonly shortQueryMs: number;
  readonly longQueryMs: number;
}

const FLOOR_PASSES = 5;

/** One vault of the benchmark's own, and the figures that several groups share. Each is measured once, on demand. */
export class Contest {
  readonly files: readonly string[];
  readonly workload: Workload;
  private readonly figures = new Map<string, Promise<unknown>>();

  constructor(
    readonly vault: string,
    readonly repeats: number,
    /** Without it, engines only index, and their query figures are NaN. */
    private readonly timesQueries: boolean,
  ) {
    this.files = listFiles(vault);
    this.workload = new Workload(vault, this.files);
  }

  /** A real vault may have no such tasks, and a call that finds nothing measures nothing. */
  get hasDatedTasks(): boolean {
    return this.files.some((file) => /^- \[ \] .*📅 \d/m.test(readFileSync(file, 'utf8')));
  }

  floor(action: FloorJob['action'], folder = this.vault): Promise<number> {
    return this.once(`${action} ${folder}`, async () =>
      median(await runChild('floor.cjs', { folder, action, passes: FLOOR_PASSES })),
    );
  }

  ours(): Promise<EngineFigures> {
    return this.engine('ours');
  }

  /** Undefined when the peer is not installed. */
  async peer(name: Exclude<EngineName, 'ours'>): Promise<EngineFigures | undefined> {
    return versionOf(ENGINES[name].library) ? this.engine(name) : undefined;
  }

  ripgrep(queries: 'shortQueries' | 'longQueries'): Promise<number | undefined> {
    return this.once(queries, () => timeRipgrep(this.vault, this.workload[queries].timed.map(anyWordOf)));
  }

  private engine(engine: EngineName): Promise<EngineFigures> {
    return this.once(engine, async () => {
      const { firstQuery, shortQueries, longQueries } = this.workload;
      // No row has MiniSearch's queries, which would take longer than all the others together.
      const trials = this.timesQueries && engine !== 'minisearch' ? [shortQueries, longQueries] : [];
      const job = { engine, folder: this.vault, firstQuery, trials };
      const runs = await repeat(this.repeats, () => runChild('engine.js', job));
      return {
        coldMs: median(runs.map((run) => run.coldMs)),
        peakMb: median(runs.map((run) => run.peakMb)),
        shortQueryMs: median(runs.flatMap((run) => run.queryMs[0] ?? [])),
        longQueryMs: median(runs.flatMap((run) => run.queryMs[1] ?? [])),
      };
    });
  }

  /** One key must always hold one type. */
  private once<Figure>(key: string, measure: () => Promise<Figure>): Promise<Figure> {
    if (!this.figures.has(key)) this.figures.set(key, measure());
    return this.figures.get(key) as Promise<Figure>;
  }
}
