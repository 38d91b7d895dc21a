// What `overview` counts is what `prop` and a direct query then find, with the name and the value as it writes them.

import { expect, test } from 'vitest';
import { queriesOver } from '../dataview/ask.js';

const TEMPLATES = `- Feature
  template:: Feature
  kind:: [[Feature]]
\t- type:: [[Feature]]
\t\t- deeper
\t\t  type:: [[Feature]]
- After it
  steps:: 4
`;
const FILES = {
  'logseq/config.edn': '{}',
  'pages/a.md': 'type:: [[Feature]]\nalias:: Block, Blocks\nfor:: [[Tool]] [[Feature]]\n',
  'pages/b.md': '---\ntype: "[[Feature]]"\nms.date: 2026-01-18\nms.topic.kind: guide\n---\nfor:: [[Tool]]\n',
  'pages/Templates.md': TEMPLATES,
  'journals/2026_01_05.md': '- Walked\n  steps:: 4\n  logseq.order-list-type:: number\n',
};

test.each([
  ['type', '[[Feature]]', '[[Feature]]', 2],
  ['template', 'Feature', '"Feature"', 1],
  ['steps', '4', '4', 2],
  ['for', '[[Tool]]', '[[Tool]]', 2],
  ['alias', 'Blocks', '"Blocks"', 1],
  ['ms.date', '2026-01-18', 'date(2026-01-18)', 1],
  ['ms.topic.kind', 'guide', '"guide"', 1],
  ['logseq.order-list-type', 'number', '"number"', 1],
])('%s is %s in as many notes for every tool', async (property, name, literal, count) => {
  const { json, answer } = queriesOver(FILES);
  expect((await json('overview', { property, compact: false })).property.values).toContainEqual({ name, count });
  expect((await json('search', { prop: `${property}=${name}`, compact: false })).total).toBe(count);
  const { results, hints } = await answer(`LIST WHERE ${property} = ${literal}`);
  expect([results[0].total, hints ?? []]).toEqual([count, []]);
});

test("a template's properties are not its page's, in Logseq alone", async () => {
  const overview = await queriesOver(FILES).text('overview');
  expect(overview).toContain('type ([[Feature]] 2)');
  expect(overview).not.toContain(' kind ');
  expect(await queriesOver({ 'a.md': TEMPLATES }).firsts('LIST WHERE kind')).toEqual(['a.md']);
});

test('the first step of a key with a dot is an object, except for Dataview', async () => {
  const { firsts, rows } = queriesOver(FILES);
  expect(await firsts('LIST WHERE ms')).toEqual(['pages/b.md']);
  expect(await rows('TABLE WITHOUT ID rows.ms.topic.kind WHERE ms GROUP BY true')).toEqual([[['guide']]]);
  expect(await firsts('LIST WHERE ms.date', { this: 'pages/a.md' })).toEqual([]);
});

test("a query reads a day that is copied from the values in the vault's order", async () => {
  const { text, firsts } = queriesOver({ 'a.md': 'seen:: 12/09/2022', 'b.md': 'seen:: 01/18/2022' });
  expect(await text('overview', { property: 'seen' })).toContain('12/09/2022: 1');
  for (const day of ['"12/09/2022"', 'date("12/09/2022")', 'date(2022-12-09)']) {
    expect(await firsts(`LIST WHERE seen = ${day}`)).toEqual(['a.md']);
  }
});

test.each([
  [
    ['done', 'Done', 'Done', 'Done', 'döne', 'next', 'next'],
    ['Done: 3', 'done: 1', 'döne: 1', 'next: 2'],
  ],
  [
    ['[[Ann]]', '[[ann]]', '[[Ann|her]]', 'Ann', 'ANN'],
    ['[[Ann]]: 4', 'ANN: 1'],
  ],
  [
    ['[[Zed]]', '[[Zed]]', '[[zed]]', '[[Zéd]]'],
    ['[[Zed]]: 3', '[[Zéd]]: 1'],
  ],
  [['true', 'true', 'True'], ['true: 3']],
])('each count of %j is what a query finds with that spelling', async (values, lines) => {
  const notes = values.map((value, at) => [`n${at}.md`, `state:: ${value}`]);
  const { text, firsts } = queriesOver({ ...Object.fromEntries(notes), 'Ann.md': '' });
  expect((await text('overview', { property: 'state' })).split('\n').slice(1)).toEqual(lines);
  for (const [value = '', count] of lines.map((line) => line.split(': '))) {
    const literal = /^(\[\[|true)/.test(value) ? value : `"${value}"`;
    expect(await firsts(`LIST WHERE state = ${literal}`)).toHaveLength(Number(count));
  }
});
