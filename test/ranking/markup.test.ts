import { expect, test } from 'vitest';
import { replaceMarkup } from '../../src/core/markdown.js';
import { many, vaultOf } from '../support/tool-vault.js';

test.each([
  ['see https://a.org/x?y=1 now', 'see § now'],
  ['看https://a.org/x这里', '看§这里'],
  ['[text](a.md "title") and ![plan](plan.png)', '[text]§ and ![plan]§'],
  ['[![stars](https://a.org/b.svg)](https://a.org)', '[§]§'],
  ['<p class="x">one<br/>two</p>', '§one§two§'],
  ['`<b>` and `[a](b)`, but `http://a.org`', '`<b>` and `[a](b)`, but `§`'],
  ['```\n<p>\n```\n<p>', '```\n<p>\n```\n§'],
  ['a stray `\n<p> and `', 'a stray `\n§ and `'],
  ['a <b and x = 1\n\nc > d, [e] (f), <ann@a.org>', 'a <b and x = 1\n\nc > d, [e] (f), <ann@a.org>'],
])('the markup of %j is %j', (text, expected) => {
  expect(replaceMarkup(text, () => '§')).toBe(expected);
});

const badges = (name) => `![stars](https://img.example.org/git/${name})\n`.repeat(30);
const WIKI = {
  ...many(20, (i) => [`tool${i}.md`, `${badges(`tool${i}`)}\nAdds a button.`]),
  ...many(3, (i) => [`copy${i}.md`, 'Makes a backup.']),
  'keeper.md': `${badges('keeper')}\nUses Git.`,
  'wordy.md': 'Uses Git, and has some more words.',
  'linked.md': 'Read [the manual](https://example.org/manual) first.',
};
const found = (query) => vaultOf(WIKI).paths('search', { query, compact: false, limit: 30 });

test('addresses make no word common and no note long, and are found last', async () => {
  const paths = await found('git backup');
  expect(paths[0]).toBe('keeper.md');
  expect(paths.slice(5).filter((path) => !path.startsWith('tool'))).toEqual([]);
  expect(paths).toHaveLength(25);
});

test('an address is found whole, and a phrase runs past one', async () => {
  expect(await found('img.example.org/git/tool7')).toEqual(['tool7.md']);
  expect(await found('"the manual first"')).toEqual(['linked.md']);
});

test('get_note shortens an inline picture', async () => {
  const { json } = vaultOf({ 'a.md': `![](data:image/png;base64,${'iVBORw0KGgo'.repeat(900)})\n\nPaid.` });
  expect((await json('get_note', { note: 'a' })).body).toBe('![](data:image/png;base64,…)\n\nPaid.');
});

test.each([
  ['kettle', `${badges('kettle')}\n# About\nBoils.`, '# About'],
  ['boils', '![stars](https://a.org/boils.svg) It boils.', 'It boils.'],
  ['router', 'Router: http://192.168.1.1/admin', 'Router: http://192.168.1.1/admin'],
  ['manual', `The [manual](https://a.org/${'x/'.repeat(80)}) says <b>no</b>.`, 'The [manual](…) says no .'],
  ['shields', 'Text.\nhttps://shields.example/x', 'https://shields.example/x'],
  ['a.org/tea', 'Tea and tea.\nhttps://a.org/tea', 'https://a.org/tea'],
  ['paid', `Paid data:image/png;base64,${'iVBORw0KGgo'.repeat(90)} in cash.`, 'Paid data:image/png;base64,… in cash.'],
])('the snippet for %s', async (query, text, snippet) => {
  const { results } = await vaultOf({ 'kettle.md': text }).json('search', { query, compact: false });
  expect(results[0].snippet).toBe(snippet);
});
