import { expect, test } from 'vitest';
import { defineView, Versions } from '../../src/vault/views.js';
import { serve } from '../support/server.js';
import { tempFolder, writeFiles } from '../support/temp-folder.js';
import { many, vaultOf } from '../support/tool-vault.js';

test('the graph outlasts an edit that changes no link, and no other edit', async () => {
  // In a smaller vault, one edit would be enough garbage to compact the index.
  const filler = many(200, (i) => [`filler/${i}.md`, 'words that only take up some room']);
  const root = tempFolder({ ...filler, 'a.md': '[[b]]', 'b.md': '', 'c.md': '' });
  const server = serve(root);
  const ask = () => server.json('node_search', { scope: '.', query: 'b.md', output_mode: 'full' });
  await ask();
  writeFiles(root, { 'a.md': '# Heron\n\nSee [[b#Top|the other]].' });
  expect((await ask()).stats).toMatchObject({ graph_reused: true });
  expect((await server.json('get_note', { note: 'a' })).outlinks).toEqual([
    { target: 'b', line: 3, resolved_path: 'b.md' },
  ]);
  expect(await server.paths('node_search', { scope: '.', query: 'hero', where: 'headings' })).toEqual(['a.md']);
  writeFiles(root, { 'a.md': '[[c]]' });
  expect((await ask()).stats).toMatchObject({ graph_reused: false });
  expect((await server.json('get_note', { note: 'c' })).backlinks).toEqual(['a.md']);
  expect(await server.paths('node_search', { scope: '.', query: 'hero', where: 'headings' })).toEqual([]);
});

test('a narrow scope has the graph of its root', async () => {
  const { json } = vaultOf({ 'a/A.md': '[[B]]', 'b/B.md': '[[A]]' });
  const { graph_health_summary: health } = await json('node_search', { scope: 'b', mode: 'graph_health' });
  expect(health).toMatchObject({ orphan_count: 0, unresolved_node_count: 0 });
});

test.for([
  ['Obsidian', { '.obsidian/app.json': '{}' }],
  ['Logseq', { 'logseq/config.edn': '{}' }],
  ['Dendron', { 'dendron.yml': '' }],
  ['Dendron, by its root note', { 'root.md': '---\nid: r\ndesc: ""\n---\n' }],
])('a vault of %s inside a root has a graph of its own', async ([, marks]) => {
  const files = { ...marks, 'x/A.md': '[[B]]', 'y/B.md': '' };
  const inVault = Object.fromEntries(Object.entries(files).map(([path, text]) => [`v/${path}`, text]));
  const { json } = vaultOf({ ...inVault, 'other/B.md': '' });
  const [result] = (await json('node_search', { scope: 'v/x', path_filter: 'A', output_mode: 'full' })).results;
  expect(result.outgoing_links).toMatchObject([{ resolved_path: 'v/y/B.md', ambiguous: false }]);
  expect((await json('get_note', { note: 'v/x/A' })).outlinks).toMatchObject([{ resolved_path: 'v/y/B.md' }]);
});

test('incoming links are in code point order', async () => {
  const sources = ['Zebra.md', 'apple.md', '！.md', '😀.md'];
  const { json } = vaultOf({ ...Object.fromEntries(sources.map((path) => [path, '[[Hub]]'])), 'Hub.md': '' });
  const { results } = await json('node_search', { scope: '.', path_filter: 'Hub', output_mode: 'full' });
  expect(results[0].incoming_links).toEqual(sources);
});

test('a view forgets the value that was used longest ago', () => {
  const computed = [];
  const view = defineView('text', (_, key) => computed.push(key));
  const subject = { versions: new Versions(), viewKey: '' };
  for (let key = 1; key <= 40; key++) for (const used of [0, key]) view(subject, used);
  computed.length = 0;
  for (const key of [0, 40, 1]) view(subject, key);
  expect(computed).toEqual([1]);
});
