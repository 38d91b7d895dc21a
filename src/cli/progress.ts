const QUIET_MS = 300;
const FRAME_MS = 80;
const BAR_CELLS = 24;
const CLEAR_LINE = '\r\u001b[K';

type Report = (done: number, total: number) => void;

/** Runs `work` with a bar on stderr, if that is a terminal and the work takes long enough to need one. */
export async function withProgress<Result>(work: (onProgress?: Report) => Promise<Result>): Promise<Result> {
  if (!process.stderr.isTTY || process.env.TERM === 'dumb') return work();
  let nextFrame = performance.now() + QUIET_MS;
  let drawn = false;
  try {
    return await work((done, total) => {
      if (performance.now() < nextFrame || total <= 0) return;
      nextFrame = performance.now() + FRAME_MS;
      const bar = '#'.repeat(Math.round(BAR_CELLS * Math.min(1, done / total))).padEnd(BAR_CELLS, '-');
      // A line that wraps could not be cleared.
      const line = `Indexing [${bar}] ${done}/${total}`.slice(0, (process.stderr.columns || 80) - 1);
      process.stderr.write(CLEAR_LINE + line);
      drawn = true;
    });
  } finally {
    if (drawn) process.stderr.write(CLEAR_LINE);
  }
}
