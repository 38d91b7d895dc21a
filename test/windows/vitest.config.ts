import { defineConfig } from 'vitest/config';

// Apart from the other tests, because these need Wine.
export default defineConfig({
  test: { include: ['test/windows/*.check.ts'], testTimeout: 180_000, hookTimeout: 600_000 },
});
