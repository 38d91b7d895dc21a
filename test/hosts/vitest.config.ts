import { defineConfig } from 'vitest/config';

// Apart from the other tests, because these need Claude Code.
export default defineConfig({
  test: { include: ['test/hosts/*.check.ts'], testTimeout: 120_000, hookTimeout: 600_000 },
});
