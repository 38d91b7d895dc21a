import { defineConfig } from 'vitest/config';

// Apart from the other tests, because packing builds again and would empty dist/ under them.
export default defineConfig({
  test: { include: ['test/package/*.check.ts'], testTimeout: 240_000, hookTimeout: 60_000 },
});
