import { Parser } from 'commonmark';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runs, scan } from './indexed.js';

/** Each heading's level and first line, and each link's target, by the reference implementation. */
function reference(text) {
  const found = { headings: [], targets: [] };
  const walker = new Parser().parse(text).walker();
  for (let step = walker.next(); step; step = walker.next()) {
    const { node, entering } = step;
    if (entering && node.type === 'heading') found.headings.push([node.level, node.sourcepos[0][0]]);
    if (!entering && ['link', 'image'].includes(node.type)) found.targets.push(decodeURI(node.destination));
  }
  return found;
}

function ours(text) {
  const { headings, links } = scan(text);
  return { headings: headings.map(({ level, line }) => [level, line]), targets: links.map((link) => link.target) };
}

const MARKERS = [' ', '  ', '   ', '    ', '\t', '>', '> ', '- ', '-\t', '* ', '+   ', '1. ', '2) ', '10.  '];
// A link stands for prose: it is found exactly where the line is not code.
const LEAVES = ['', '', 'LINK', 'LINK', '# LINK', '### a ##', '#', '#a', '===', '---', '--', '* * *', '___', '*', '1.'];
const FENCES = ['```', '````', '```js', '~~~', '~~~ a`', '<pre>', '<!--'];

const line = fc
  .tuple(fc.array(fc.constantFrom(...MARKERS), { maxLength: 3 }), fc.constantFrom(...LEAVES, ...LEAVES, ...FENCES))
  .map(([markers, leaf]) => markers.join('') + leaf);

test('headings and code are where CommonMark has them', () => {
  fc.assert(
    fc.property(fc.array(line, { maxLength: 9 }), (lines) => {
      // The empty first line keeps `---` from opening frontmatter.
      const text = ['', ...lines].map((text, i) => text.replace('LINK', `[a](n${i})`)).join('\n');
      // An empty bullet under text is the first of the deviations below.
      fc.pre(!/\S\n[ \t>]*-[ \t]*$/m.test(text));
      // So is a tabbed bullet under a heading.
      fc.pre(!/#.*\n\t\s*-/.test(text));
      expect(ours(text)).toEqual(reference(text));
    }),
    runs(3000),
  );
});

test('inline links are those of CommonMark', () => {
  const pieces = [
    '[a](b)',
    '![a](<c d>)',
    '[ ',
    '] ',
    '](e)',
    '](f "t")',
    '[r] ',
    '][r] ',
    '`',
    '``',
    '\\',
    ' ',
    '\nx',
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 10 }), (parts) => {
      const text = `x ${parts.join('')}\n\n[r]: g`;
      fc.pre(!text.includes('[['));
      expect(ours(text)).toEqual(reference(text));
    }),
    runs(2000),
  );
});

test.each([
  ['an empty bullet under an item is a child, as outliners save it', '- a\n  -', [], []],
  ['bullets that a tab indents under a heading are a list', '# a\n\t- b\n\t- [a](b)', [[1, 1]], ['b']],
  ['a table is not underlined', '| a |\n|---|\n---', [], []],
  ['math holds no heading', '$$\n# a\n$$', [], []],
  ['Markdown counts between HTML tags', '<div>\n# [a](b)\n</div>', [[1, 2]], ['b']],
  ['a line in HTML tags is not underlined', '<b>a</b>\n===', [], []],
  ['a footnote goes on in indented paragraphs', '[^1]: a b\n\n    [a](b)', [], ['b']],
  ['a definition takes one line', '[a]\n\n[a]:\nb', [], []],
])('on purpose, %s', (_, text, headings, targets) => {
  expect(ours(text)).toEqual({ headings, targets });
  expect(reference(text)).not.toEqual({ headings, targets });
});
