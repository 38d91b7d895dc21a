import { expect, test } from 'vitest';
import { vaultOf } from '../support/tool-vault.js';

const FILES = {
  'a.md': [
    '- [ ] call Ann 📅 2026-03-01 ⏫ #home',
    '- [ ] email Ann [due:: 2026-03-02] #work',
    '- [ ] call or email Bo, AND soon 📅 2026-05-01',
    '- TODO order nothing',
    '  DEADLINE: <2026-05-02 Sat>',
  ].join('\n'),
};

test.each([
  [{ query: 'call OR email' }, [1, 2, 3]],
  [{ query: 'call Ann OR order' }, [1, 4]],
  [{ query: '(call OR email) Ann' }, [1, 2]],
  [{ query: 'call AND Ann' }, [1]],
  [{ query: 'call NOT Bo' }, [1]],
  [{ query: '-(call Ann)' }, [2, 3, 4]],
  [{ query: 'tag:home OR tag:#work' }, [1, 2]],
  [{ query: 'path:b.md OR order' }, [4]],
  [{ query: '"AND soon"' }, [3]],
  [{ prop: 'due<2026-04' }, [1, 2]],
  [{ prop: 'due>2026-04' }, [3, 4]],
  [{ prop: '!due' }, []],
  [{ prop: 'priority=high' }, [1]],
])('%j', async (args, lines) => {
  const { results } = JSON.parse(await vaultOf(FILES).text('list_tasks', { ...args, compact: false }));
  expect(results.map(({ line }) => line)).toEqual(lines);
});
