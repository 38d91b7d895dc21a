import { describe, expect, test } from 'vitest';
import { Syntax } from '../../assembly/layout.js';
import { Fact } from '../../src/core/core.js';
import { scan } from './indexed.js';

const targets = (text) => scan(text).links.map((link) => link.target);

describe('links', () => {
  test.each([
    ['[[Note]]', { target: 'Note', shown: '', subpath: '', isEmbed: false, isMarkdown: false }],
    ['[[ Note | shown ]]', { target: 'Note', shown: 'shown' }],
    ['[[Note\\|shown]]', { target: 'Note', shown: 'shown' }],
    ['[[Note#Parent#Child|a|b]]', { target: 'Note', subpath: 'Parent#Child', shown: 'a|b' }],
    ['[[Note#^block]]', { target: 'Note', subpath: '^block' }],
    ['[[#Heading]]', { target: '', subpath: 'Heading' }],
    ['[[50%25 off]]', { target: '50%25 off' }],
    ['![[photo.png|200]]', { target: 'photo.png', isEmbed: true }],
    ['[text](Note.md)', { target: 'Note.md', shown: 'text', isMarkdown: true }],
    ['[text](My%20Op%C3%A7%C3%A3o.md#A%20b)', { target: 'My Opção.md', subpath: 'A b' }],
    ['[text](C%23.md#Use)', { target: 'C#.md', subpath: 'Use' }],
    ['[text](100%.md)', { target: '100%.md' }],
    ['[text](<My Note.md> "title")', { target: 'My Note.md' }],
    ['[a [b] c](Plan(2).md)', { target: 'Plan(2).md', shown: 'a [b] c' }],
    ['[text](a\\_b.md)', { target: 'a_b.md' }],
    ['![alt](img/a.png)', { target: 'img/a.png', isEmbed: true, isMarkdown: true }],
  ])('%s', (raw, link) => {
    expect(scan(`See ${raw}.`).links).toMatchObject([{ raw, line: 1, ...link }]);
  });

  test.each([
    ['[a][ref], [REF][] and [Ref]\n\n[ref]: Note.md "title"\n[ref]: Other.md', ['Note.md', 'Note.md', 'Note.md']],
    ['[two\nwords]\n\n[Two  words]: <My Note.md>', ['My Note.md']],
    ['[![badge](a.png)](Note.md)', ['a.png', 'Note.md']],
    ['[[[Note]]] [[a]][[b]] [[open [[c]]', ['Note', 'a', 'b', 'c']],
    ['[source]: [[Note]]', ['Note']],
    ['[^1]: [[a]]\n\n    [[b]]\n\n        [[code]]', ['a', 'b']],
    ['- one\n\n\t- two\n\n\t\t[[deep]]', ['deep']],
    ['> [!note] [[a]]\n> [[b]]', ['a', 'b']],
  ])('%j links to %j', (text, expected) => expect(targets(text)).toEqual(expected));

  test.each([
    '[a](https://example.com/a.md) [b](mailto:a@example.com) [c](obsidian://open) [d](//example.com/a)',
    '[[1]](https://example.com) [[https://example.com]] <https://example.com>',
    '[a][web]\n\n[web]: https://example.com',
    '[unused]: Note.md',
    '[a][nowhere] [b](My Note.md) [c]() [[]] [[|x]] [[#]] [^1] - [ ] x',
    '\\[[a]] \\[b](c) [[one\ntwo]]',
  ])('%j has none', (text) => expect(targets(text)).toEqual([]));

  test.each(['\n', '\r\n', '\r'])('stand on their own lines with %j', (end) => {
    const text = ['---', 'a: 1', '---', '[[a]]', '[two', '#tag](b)', '', '[[c]]'].join(end);
    expect(scan(text).links.map((link) => link.line)).toEqual([4, 5, 8]);
  });

  test('a long reference that is used again and again cannot multiply the size of its note', () => {
    const text = `${'[a] '.repeat(10_000)}[[Last]]\n\n[a]: ${'word/'.repeat(800)}`;
    const found = targets(text);
    expect(found.join('').length).toBeLessThan(12 * text.length);
    expect(found.at(-1)).toBe('Last');
  });
});

describe('tags', () => {
  test.each([
    ['#a\n#b\t#c\u00a0#d\u3000#e', ['a', 'b', 'c', 'd', 'e']],
    ['*#a* **#b** _#c_ ==#d== ~~#e~~', ['a', 'b', 'c', 'd', 'e']],
    ['|#a|#b|\n\\.#c', ['a', 'b', 'c']],
    ['>#a\n>#b\n\n- #c\n\n## Title #d', ['a', 'b', 'c', 'd']],
    ['#a/b-c_d, #y2k. #2024-01 #1a!', ['a/b-c_d', 'y2k', '2024-01', '1a']],
    ['#ação #мир #日本語。 #हिन्दी #🚀 #❤️go', ['ação', 'мир', '日本語', 'हिन्दी', '🚀', '❤️go']],
    ['#123 # a ## (#a) a#b \\#c &#x20; #️⃣', []],
    ['https://example.com/#a https://example.com/a_#b [[Note #c]] [d](#e) <a href="x" title=" #f">', []],
  ])('%j has %j', (text, tags) => expect(scan(text).tags).toEqual(tags));
});

describe('what hides links and tags', () => {
  const found = (template) => {
    const { links, tags } = scan(template.replaceAll('NO', '[[no]] #no').replaceAll('YES', '[[yes]] #yes'));
    return [...links.map((link) => link.target), ...tags];
  };

  test.each([
    '```js\nNO\n```\nYES',
    '~~~\n```\nNO\n~~~\nYES',
    '````\n```\nNO\n```\n````\nYES',
    'YES\n```\nNO',
    '> ```\n> NO\n\nYES',
    '- a\n  ```\n\n  NO\n  ```\n  YES',
    '    NO\n\tNO\n\nYES',
    'text\n    YES',
    '`NO` ``a ` NO`` YES',
    '`a\nNO` YES',
    'a ` YES',
    'a `b\n\nYES `',
    '\\` YES `',
    '$NO$ $$NO$$ YES',
    '$\\$ NO$ YES',
    '$$\nNO\n\nNO\n$$\nYES',
    'so that $$\nNO\n$$\nYES\n\n$$\nNO\n$$',
    '`$$` opens math:\n$$\nNO\n\n$$\nYES',
    '$$\nYES',
    '$5 for YES or $6',
    'US$5 for YES, US$6',
    '$HOME YES $PATH',
    '<!-- NO --> YES',
    'a <!-- NO\nNO --> YES',
    '<!--\n\nNO\n\n-->\nYES',
    'a <!-- YES',
    '<PRE>\nNO\n</PRE>\nYES',
    '%% YES %%',
    '%%\nYES\n%%',
    'a <b and YES > c',
    '---\nnote: NO\n---\nYES',
  ])('%j', (template) => expect(found(template)).toEqual(['yes', 'yes']));

  test('the words of code are still text', () => {
    expect(['fenced', 'inline'].map(scan('```\nfenced\n```\n`inline`').holds)).toEqual([true, true]);
  });
});

describe('structure', () => {
  const headings = (text) => scan(text).headings.map(({ level, text, line }) => [level, text, line]);

  test('headings are ATX and setext', () => {
    expect(headings('# One #\nTwo\n---\n###### C#\n####### no\n#no\n\n```\n# no\n```\nSix\n=')).toEqual([
      [1, 'One', 1],
      [2, 'Two', 2],
      [6, 'C#', 4],
      [1, 'Six', 11],
    ]);
  });

  test.each([
    ['--- \n# comment\n---  \n# Title', [[1, 'Title', 4]]],
    ['---\n# comment\n...\n# Title', [[1, 'Title', 4]]],
    ['---\n---\n# Title', [[1, 'Title', 3]]],
    ['---\n# Title', [[1, 'Title', 2]]],
    ['\n---\na: 1\n---', [[2, 'a: 1', 3]]],
  ])('frontmatter is closed, and at the very start: %j', (text, expected) => expect(headings(text)).toEqual(expected));

  test.each([
    ['a\nb ^id', 2],
    ['a\n\n- b\n- c ^id  \n- d', 4],
    ['![[a.png]]^id', 1],
    ['a\n\n```\nb\n```\n^id', 6],
  ])('the block id of %j is on line %i', (text, line) => {
    expect(scan(text).facts(Fact.Block)).toMatchObject([{ text: 'id', line }]);
  });

  test.each(['x^2', 'a ^b c', '`a ^b`', 'a[^1]'])('%j names no block', (text) => {
    expect(scan(text).facts(Fact.Block)).toEqual([]);
  });

  test('a zero byte in one heading does not shift the others', () => {
    const { atoms, texts } = scan('# a\0b\n# c').core.reader.distinct(1 << Fact.Heading);
    expect([atoms.length, texts]).toEqual([2, ['a b', 'c']]);
  });
});

describe('data is not text', () => {
  test.each(['json', 'compressed-json'])('an Excalidraw note ends at its %s drawing', (language) => {
    const text = `## Text Elements\nlabel [[Note]] ^a1\n\n%%\n## Drawing\n\`\`\`${language}\nstrokes\n\`\`\`\n%%`;
    const { holds, links } = scan(text, Syntax.Excalidraw);
    expect([holds('label'), holds('strokes'), links.length]).toEqual([true, false, 1]);
    expect(scan(text).holds('strokes')).toBe(true);
  });

  test('inline base64 is skipped', () => {
    const { holds, links } = scan('before ![alt](data:image/png;base64,payload/more+data==) after');
    expect(['before', 'alt', 'payload', 'more', 'after'].filter(holds)).toEqual(['before', 'alt', 'after']);
    expect(links).toEqual([]);
  });
});
