import { expect, test } from 'vitest';
import { vaultOf } from '../support/tool-vault.js';

const PATH = 'Café/Résumé.md'.normalize('NFD');
const FILES = { [PATH]: 'état:: 1\n'.normalize('NFD'), 'other.md': 'text\n' };

test.each([
  'contains(file.folder, "Café")',
  'startswith(file.path, "Café/")',
  'regextest("^R.sum.$", file.name)',
  'état = 1',
])('%s holds where the disk has the accents apart', async (condition) => {
  const answer = await vaultOf(FILES).text('query', { query: `LIST WHERE ${condition}`, format: 'json' });
  expect(JSON.parse(answer).results[0].rows).toEqual([[{ link: PATH }]]);
});
