import { defineConfig } from 'vitest/config';

export default defineConfig({
  // Vitest would leave one core idle, which on a machine with two doubles the time.
  test: { include: ['test/**/*.test.ts'], maxWorkers: '100%', testTimeout: 60_000, hookTimeout: 60_000 },
});
