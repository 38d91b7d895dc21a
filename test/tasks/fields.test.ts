import { describe, expect, test } from 'vitest';
import { many, vaultOf } from '../support/tool-vault.js';

const FILES = {
  'a.md': [
    '# A',
    'status:: waiting',
    '**Due Date**:: 2026-03-04',
    'Walked [steps:: 7100] with (met:: [[Ivo]], [[Lee, Ann]]).',
    'sizes:: 1, 20',
    'cost:: 1,200',
    'words:: red, green',
    'code:: 007',
    'archived:: false',
    'blank::',
    '- mood:: calm',
    '- mood:: "tired"',
    '- [ ] call [owner:: Bo]',
  ].join('\n'),
  'b.md': '---\nstatus: done\narchived: true\n---\n`status:: waiting`\n\nstatus:: late\n',
  'c.md': '---\narchived: false\n---\n',
  'page.md': 'tags:: birds, [[wet lands]]\nalias:: Marsh, Fen\n\n- text\n',
};

describe('prop', () => {
  const found = (prop) => vaultOf(FILES).paths('search', { prop, compact: false });

  test.each([
    ['status=waiting', ['a.md']],
    ['status=done', ['b.md']],
    ['status=late', ['b.md']],
    ['status!=late', ['a.md', 'c.md', 'page.md']],
    ['due-date<2026-04', ['a.md']],
    ['due date=2026-03-04', ['a.md']],
    ['steps>7000', ['a.md']],
    ['met=Lee, Ann', ['a.md']],
    ['met=[[Ivo]]', ['a.md']],
    ['sizes=20', ['a.md']],
    ['cost>1000', ['a.md']],
    ['words=red', []],
    ['code=7', []],
    ['mood=tired', ['a.md']],
    ['blank', []],
    ['owner', []],
    ['tags=birds', ['page.md']],
    ['!archived', ['a.md', 'c.md', 'page.md']],
    ['archived', ['a.md', 'b.md', 'c.md']],
  ])('%s', async (prop, expected) => expect(await found(prop)).toEqual(expected));

  test('a result shows the field that chose it', async () => {
    expect(await vaultOf(FILES).text('search', { prop: 'mood=tired' })).toBe('a.md:12:mood: calm, tired');
  });

  test('hints know the values and keys of fields', async () => {
    expect(await vaultOf(FILES).text('search', { prop: 'status=gone' })).toContain('"done", "late", "waiting"');
    expect(await vaultOf(FILES).text('search', { prop: 'stepps' })).toContain('Did you mean: steps?');
    expect(await vaultOf(FILES).text('search', { prop: 'owner=Bo' })).toContain('Only tasks have the key');
  });

  test("Logseq's tags and aliases", async () => {
    expect(await vaultOf(FILES).paths('search', { tag: 'wet lands', compact: false })).toEqual(['page.md']);
    expect(await vaultOf(FILES).paths('find', { query: 'Fen', compact: false })).toEqual(['page.md']);
  });
});

describe('node_search', () => {
  test('says where the value stood, and keeps frontmatter apart', async () => {
    const { json, text } = vaultOf(FILES);
    const why = async (prop) =>
      (await json('node_search', { scope: '.', prop })).results.map((result) => result.why_read);
    expect(await why('status=done')).toEqual([['frontmatter has status=done']]);
    expect(await why('status=late')).toEqual([['an inline field has status=late']]);
    const answer = await text('node_search', { scope: '.', frontmatter: { status: 'waiting' } });
    expect(JSON.parse(answer).count).toBe(0);
    expect(answer).toContain('only prop reads those');
  });

  test('shows no value of a field when it is the only tool', async () => {
    const { text } = vaultOf(FILES, () => ({ tools: ['node_search'] }));
    for (const args of [
      { prop: 'status=gone' },
      { prop: 'steps=1' },
      { prop: 'status' },
      { frontmatter: { steps: 1 } },
    ]) {
      const answer = await text('node_search', {
        scope: '.',
        ...args,
        output_mode: 'full',
        evidence_detail: 'expanded',
      });
      expect(answer).not.toMatch(/waiting|\blate\b|7100\b/);
    }
    expect(await text('node_search', { scope: '.', prop: 'steps=1' })).toContain('their values are not shown');
  });
});

describe('get_note', () => {
  test('gives the fields, typed as frontmatter would be', async () => {
    const { json } = vaultOf(FILES);
    expect((await json('get_note', { note: 'a' })).fields).toEqual({
      status: 'waiting',
      'Due Date': '2026-03-04',
      steps: 7100,
      met: ['[[Ivo]]', '[[Lee, Ann]]'],
      sizes: [1, 20],
      cost: '1,200',
      words: 'red, green',
      code: '007',
      archived: false,
      blank: null,
      mood: ['calm', 'tired'],
    });
    const chosen = await json('get_note', { note: 'a', frontmatter: 'due-date' });
    expect([chosen.fields, chosen.hints]).toEqual([{ 'Due Date': '2026-03-04' }, undefined]);
    expect(await json('get_note', { note: 'c' })).not.toHaveProperty('fields');
  });

  test('cuts many fields to fit, and says so', async () => {
    const lines = Object.entries(many(300, (i) => [`key${i}`, i])).map((entry) => entry.join(':: '));
    const note = await vaultOf({ 'a.md': lines.join('\n') }).json('get_note', { note: 'a', body: 0, max_chars: 600 });
    expect(note.hints[0]).toMatch(/\d+ of 300 fields/);
  });

  test('hides a secret in a field', async () => {
    const { json } = vaultOf({ 'a.md': `key:: ghp_${'a1B2'.repeat(9)}` });
    expect((await json('get_note', { note: 'a' })).fields).toEqual({ key: '[REDACTED]' });
  });
});
