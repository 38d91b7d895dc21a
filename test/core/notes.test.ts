// What takes the host and the core together: frontmatter, drawings and canvases on their way into the index.

import { expect, test } from 'vitest';
import { vaultOf } from '../support/tool-vault.js';
import { CORE, TOKENS } from './tokens.js';

const searcher = (files) => {
  const { paths } = vaultOf(files);
  return async (args) => (await paths('search', { ...args, compact: false })).sort();
};

test('frontmatter values link, quoted or not, and an alias resolves nothing', async () => {
  const find = searcher({
    'Top.md': '---\naliases: [Peak]\n---\n',
    'quoted.md': '\ufeff---\nup: "[[top#Gone]]"\n---\n',
    'listed.md': '---\nsee:\n  - "[[Top|shown]]"\n...\n',
    'unquoted.md': '---\nup: [[Top]]\n---\n',
    'broken.md': '---\ntitle: a: b\nup: "[[Top]]"\n---\n',
    'alias.md': '[[Peak]]',
  });
  expect(await find({ backlinks: 'Top' })).toEqual(['broken.md', 'listed.md', 'quoted.md', 'unquoted.md']);
});

test('a tag matches in any case, and matches the tags under it', async () => {
  const find = searcher({
    'inline.md': '#AÇÃO/b',
    'list.md': '---\ntags: [ação, 2024]\n---\n',
    'string.md': '---\ntag: x, y ação\n---\n',
    'upper-key.md': '---\nTags: [ação]\n---\n',
    'others.md': '#b/ação #açãozinha #2024',
  });
  expect(await find({ tag: 'ação' })).toEqual(['inline.md', 'list.md', 'string.md', 'upper-key.md']);
  expect(await find({ tag: '2024' })).toEqual(['list.md']);
});

test('drawings and canvases give their labels and links, and not their data', async () => {
  const drawing = 'kettle [[Note]]\n%%\n# Drawing\n```json\n{"strokeColor": 1}\n```\n%%';
  const nodes = [
    { id: 'a', type: 'text', text: 'kettle [[Note]]', strokeColor: 1 },
    { id: 'b', type: 'file', file: 'Filed.md' },
  ];
  const find = searcher({
    'a.excalidraw.md': drawing,
    'b.md': `---\nexcalidraw-plugin: parsed\n---\n${drawing}`,
    'c.canvas': JSON.stringify({ nodes, edges: [] }),
    'Note.md': '',
    'Filed.md': '',
  });
  expect(await find({ query: 'kettle', backlinks: 'Note' })).toEqual(['a.excalidraw.md', 'b.md', 'c.canvas']);
  expect(await find({ backlinks: 'Filed' })).toEqual(['c.canvas']);
  expect(await find({ query: 'strokeColor' })).toEqual([]);
});

test('no search finds a secret by a piece of it, even one that YAML spells with escapes', async () => {
  const escaped = TOKENS['GitHub p'].replace('_', '\\x5f');
  const { text } = vaultOf({ 'a.md': `kettle ${TOKENS.anthropic}`, 'b.md': `---\nkey: "kettle ${escaped}"\n---\n` });
  expect(await text('search', { query: CORE.slice(0, 8) })).toMatch(/^0 results/);
  const answer = await text('search', { query: 'kettle', read: 2 });
  expect(JSON.parse(answer).results).toHaveLength(2);
  expect(JSON.parse(answer).results.find(({ path }) => path === 'a.md').snippet).toBe('kettle [REDACTED]');
});
