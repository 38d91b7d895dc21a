import { expect, test } from 'vitest';
import { excerptsOf, vaultOf } from '../support/tool-vault.js';

const FILES = {
  '2024-03-01.md': 'mood:: good\n\nbicycle repair\nrust on the chain\n',
  '2024-03-02.md': 'mood:: low\n\nbicycle ride\n\n- [ ] oil it\n',
  '2024-04-03.md': 'kayak, and then the bicycle\n\n- [x] oil the hatch\n',
};

test.each([
  ['bicycle NOT rust', ['03-02', '04-03']],
  ['bicycle NOT rust in March 2024', ['03-02']],
  ['bicycle AND kayak', ['04-03']],
  ['rust OR kayak', ['03-01', '04-03']],
  ['bicycle [mood:low]', ['03-02']],
  ['[mood:good] OR kayak', ['03-01', '04-03']],
  ['line:(bicycle rust)', []],
  ['line:(bicycle repair)', ['03-01']],
  ['task-todo:oil', ['03-02']],
  ['task-todo:"" in March 2024', ['03-02']],
  ['/ha.ch$/', ['04-03']],
  ['(bicycle rust) OR (bicycle kayak)', ['03-01', '04-03']],
  ['kayak (the green one)', ['04-03']],
  ['file:2024-04 bicycle', ['04-03']],
])('the journal reads %s as search does', async (query, days) => {
  const excerpts = excerptsOf(await vaultOf(FILES).text('search_journal', { query }));
  expect([...new Set(excerpts.map(({ path }) => path))].sort()).toEqual(days.map((day) => `2024-${day}.md`));
});
