import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Fact } from '../../src/core/core.js';
import { runs, scan } from './indexed.js';

function fields(text) {
  const { facts } = scan(text);
  const values = facts(Fact.FieldValue);
  return facts(Fact.FieldKey).map((key, i) => `${key.text}=${values[i].text}`);
}

const taskLines = (text) =>
  scan(text)
    .facts(Fact.Task)
    .map((task) => task.line);

describe('inline fields', () => {
  test.each([
    ['status:: waiting', ['status=waiting']],
    ['a::1\nb::\n  c d::  x:: y ', ['a=1', 'b=', 'c d=x:: y']],
    ['**Due Date**:: soon\n__bold__:: 1\n_own:: 2', ['Due Date=soon', 'bold=1', '_own=2']],
    ['- a:: 1\n  b:: 2\n\n> c:: 3\n> d:: 4\n\n1. e:: 5\n# f:: 6', ['a=1', 'b=2', 'c=3', 'd=4', 'e=5', 'f=6']],
    ['Walked [steps:: 7100] with (met:: [[Ivo]]), [ b ::c]', ['steps=7100', 'met=[[Ivo]]', 'b=c']],
    ['[a:: [[B]], [c](d)] (e:: f (g)) [h:: \\] i]', ['a=[[B]], [c](d)', 'e=f (g)', 'h=\\] i']],
    ['[a:: (b:: c)]', ['a=(b:: c)']],
    ['[a:: open (b:: c)', ['b=c']],
    ['whole:: line [part:: wins]', ['part=wins']],
    ['[🎅:: a game]\n🎅:: 2\n📅 Due:: 3\n状态:: 等待\nकीमत:: 5', ['🎅=a game', '🎅=2', 'Due=3', '状态=等待', 'कीमत=5']],
    ['logseq.color:: red\npublic?:: true', ['logseq.color=red', 'public?=true']],
    ['a:: `code` %% why %%\nb:: c <!-- d -->', ['a=`code`', 'b=c']],
    ['- [ ] a:: 1\n  b:: 2\n- [ ] [c:: 3]', ['b=2', 'c=3']],
    ['100%% sure\n\na:: 1\n\n5%% less', ['a=1']],
    ['%%\n\na:: 1', ['a=1']],
    ['`%%`\na:: 1\n`%%`', ['a=1']],
  ])('%j has %j', (text, expected) => expect(fields(text)).toEqual(expected));

  test.each([
    '`a:: 1`',
    '`x` a:: 1',
    '``[a:: 1]\n(b:: 2)``',
    '`[`a:: 1]',
    '```\na:: 1\n```',
    '    a:: 1',
    '<!--\na:: 1\n-->',
    'x <!-- [a:: 1] -->',
    'x %% [a:: 1] %%',
    '%%\n\na:: 1\n\n%%',
    '---\na:: 1\n---',
    'Well, a:: 1',
    'See file.cpp::main',
    '[[std::vector]]',
    'http://[::1]/',
    ':: 1',
    '[a:: 1\n]',
  ])('%j has none', (text) => expect(fields(text)).toEqual([]));

  test('a value knows the list item that holds it', () => {
    const { facts } = scan('a:: 1\n- b:: 1\n  - x\n    c:: 1\n\n  > d:: 1\n\ne:: 1');
    expect(facts(Fact.FieldKey).map((key) => key.line)).toEqual([1, 2, 4, 6, 8]);
    expect(facts(Fact.FieldValue).map((value) => value.line)).toEqual([0, 2, 3, 2, 0]);
  });

  test("Logseq's tags and aliases are the note's, but a later block's alias is not", () => {
    const { tags, facts } = scan(
      'tags:: a, b c, [[d, e]] #f #[[g h]]\nalias:: One, [[Two]]\n\n- x\n  alias:: no\n  tags:: i',
    );
    expect(tags.sort()).toEqual(['a', 'b c', 'd, e', 'f', 'g h', 'i']);
    expect(facts(Fact.Alias).map((alias) => alias.text)).toEqual(['One', 'Two']);
    expect(scan('tags:: {{one}}, two').tags).toEqual([]);
  });

  test('fields that are written among other lines are all found, and no others', () => {
    const word = fc.stringMatching(/^[a-zé日]{1,6}$/u);
    const shapes = [
      (key, value) => [`${key}:: ${value}`, true],
      (key, value) => [`> - **${key}**:: ${value}`, true],
      (key, value) => [`- [ ] x \`y\` [${key}:: ${value}] z`, true],
      (key, value) => [`x %% y %% (${key}::${value})`, true],
      (key, value) => [`x \`[${key}:: ${value}]\``, false],
      (key, value) => [`%%\n\n${key}:: ${value}\n%%`, false],
      (key, value) => [`~~~\n${key}:: ${value}\n~~~`, false],
    ];
    const part = fc.tuple(
      fc.constantFrom(...shapes),
      word,
      word.chain((w) => fc.constantFrom(w, `[[${w}]]`, `(${w})`)),
    );
    fc.assert(
      fc.property(fc.array(part, { maxLength: 8 }), (parts) => {
        const text = parts.map(([shape, key, value]) => shape(key, value)[0]).join('\n\n');
        const written = parts.filter(([shape, key, value]) => shape(key, value)[1]);
        expect(fields(text)).toEqual(written.map(([, key, value]) => `${key}=${value}`));
      }),
      runs(300),
    );
  });

  test('whatever the text, a field or a task stands on the line that it names', () => {
    const pieces = [
      '::',
      ':: ',
      'a',
      'é',
      '🎅',
      '[',
      ']',
      '(',
      ')',
      '`',
      '%%',
      '<!--',
      '-->',
      '\\',
      '*',
      '_',
      '\n',
      '\n\n',
      '- ',
      '\t',
      '> ',
      '# ',
      '[ ] ',
      'TODO ',
      'tags',
      ',',
    ];
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 24, size: 'max' }), (parts) => {
        const lines = parts.join('').split('\n');
        const { facts } = scan(parts.join(''));
        const values = facts(Fact.FieldValue);
        facts(Fact.FieldKey).forEach(({ text, line }, i) => {
          expect(text).not.toBe('');
          expect(lines[line - 1]).toContain(text);
          expect(lines[line - 1].slice(lines[line - 1].indexOf('::'))).toContain(values[i].text);
        });
        for (const { text, line } of facts(Fact.Task)) expect(lines[line - 1]).toContain(text.split('\n')[0]);
      }),
      runs(2000),
    );
  });
});

describe('tasks', () => {
  test.each([
    ['- [ ] a\n* [x] b\n+ [-] c\n1. [/] d\n2) [✓] e\n- [ ]', [1, 2, 3, 4, 5, 6]],
    ['> [!todo]\n> - [ ] a\n> > - [ ] b', [2, 3]],
    ['- a\n\t- [ ] b\n\t\t- [ ] c', [2, 3]],
    ['- TODO a\n- DONE\n- ## LATER b\n- CANCELED c', [1, 2, 3, 4]],
    ['[ ] a\n\nTODO b\n- a TODO\n- TODOS\n- TODO: c\n- [x](y)\n- [ab] c\n- []\n- [1]\n- > [ ] d\n- e\n  [ ] f', []],
    ['```\n- [ ] a\n```\n<!--\n- [ ] b\n-->\n\n    - [ ] c', []],
    ['- [ ] a\n%%\n- [ ] b\n\n- [ ] c\n%%\n- [ ] d %% e %%\n- [ ] f', [1, 7, 8]],
  ])('%j has them on lines %j', (text, expected) => expect(taskLines(text)).toEqual(expected));

  test.each([
    ['## H\n\t- TODO a\n\t\t- TODO b\n\t  ```\n\t  - TODO c\n\t  ```\n\n\t- TODO d\n- TODO e', [2, 3, 8, 9]],
    ['## H\ncollapsed:: true\n\t- TODO a\n\t- TODO b', [3, 4]],
    ['## H\n\t- TODO a\n\ntext\n\n\t- TODO code', [2]],
    ['## H\nid:: 1\ntext\n\t- TODO a', [4]],
    ['## H\ntext\n\t- TODO prose', []],
    ['## H\n\n\t- TODO code', []],
    ['## H\n\tcode\n\t- TODO code', []],
  ])("Logseq's outline under a heading: %j", (text, expected) => expect(taskLines(text)).toEqual(expected));
});

test.each(['```mermaid\n%% a remark\n```', '    x %%', '<!-- %% -->'])(
  'the opening of a comment hides nothing if its only partner lies in %j',
  (verbatim) => {
    const text = `%% open\n\n${verbatim}\n\n- [ ] a\n\nb:: 1`;
    expect([taskLines(text).length, fields(text)]).toEqual([1, ['b=1']]);
  },
);

test.each(['[a, b c]', '"a", "b c"', '["a", "b c"] ', '[[a]], [[b c]]'])('tags:: %s names two tags', (value) => {
  expect(scan(`tags:: ${value}`).tags).toEqual(['a', 'b c']);
});
