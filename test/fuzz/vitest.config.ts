import { defineConfig } from 'vitest/config';

/** The long run: the same properties as in `npm test`, many more times, and the growth of time. */
export default defineConfig({
  test: {
    include: ['test/core/*.test.ts', 'test/fuzz/*.{test,timed}.ts'],
    env: { FUZZ_FACTOR: process.env.FUZZ_FACTOR ?? '30', FUZZ_SEED: process.env.FUZZ_SEED ?? '2' },
    fileParallelism: false,
    testTimeout: 30 * 60_000,
  },
});
