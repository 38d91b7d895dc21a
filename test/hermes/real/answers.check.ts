import { describe, expect, test } from 'vitest';
import { newOwner } from './hermes.js';
import { containing, DEFERRED, HIT } from './scenes.js';

describe('what the model gets', () => {
  test('tool_search gives vault_search, and the skill says how to call it', async () => {
    const owner = await newOwner(DEFERRED);
    await owner.setUp();
    const queries = ['search my notes', 'search notes', 'obsidian', 'pdf document'];
    const { results, prompt } = await owner.chat([
      ...queries.map((query) => ['tool_search', { query }] as const),
      ['skill_view', { name: 'node-search' }],
      ['tool_call', { name: 'vault_search', arguments: { query: 'heron' } }],
    ]);
    const firsts = results.slice(0, queries.length).map((result) => JSON.parse(result).matches[0]?.name);
    expect.soft(firsts).toEqual(queries.map(() => 'vault_search'));
    expect.soft(results.slice(queries.length)).toEqual([containing('tool_call'), containing(HIT)]);
    expect(prompt).toMatch(/node-search: Search and read the user's notes or Obsidian\. Use first/);
  });

  test('a good answer is no failure, a bad one is, and a long one is not made a file', async () => {
    const files = { 'notes/Errors.md': 'An egret.\n', 'notes/Log.md': 'The stork said "FAILED".\n' };
    const long = { 'notes/Long.md': 'A line of some words.\n'.repeat(4400) };
    const owner = await newOwner({}, { ...files, ...long });
    owner.configure(({ model }) => Object.assign(model, { context_length: 64_000 }));
    await owner.setUp();
    const { printed, results } = await owner.chat([
      ['vault_search', { query: 'egret' }],
      ['vault_search', { query: 'stork' }],
      ['vault_grep', { pattern: 'egret' }],
      ['vault_search', { query: 'egret stork' }],
      ['vault_get_note', { note: 'No such note' }],
      ['vault_get_section', { file: 'Long.md', line_start: 1, line_end: 4400, max_chars: 100_000 }],
    ]);
    expect.soft(printed.match(/vault_.*\ds \[.*/g)).toEqual([containing('No such note')]);
    expect.soft(results.join()).not.toMatch(/loop warning/i);
    expect.soft(results[1].trim()).toBe('Log.md:1:The stork said "FAILED".');
    expect(JSON.parse(results[5]).results[0].content.length).toBeGreaterThan(30_000);
  });
});
