import { expect, test } from 'vitest';
import { vaultOf } from '../support/tool-vault.js';

test('a miss says that a log matches on other days', async () => {
  const vault = vaultOf({ 'Log.md': '# 2024-03-01\nrun 5k\n# 2024-03-20\nrun 8k\n' });
  const answer = await vault.text('search', { query: 'line:(run 5k)', from: '2024-03-20' });
  expect(answer).toMatch(/^0 results\nhint: 1 file matches, but only outside the entries that .*2024-03-20/);
});
