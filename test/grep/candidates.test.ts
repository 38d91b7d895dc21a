import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Core } from '../../src/core/core.js';
import { escapeRegExp } from '../../src/support/text.js';
import { intercept, settle } from '../support/server.js';
import { writeFiles } from '../support/temp-folder.js';
import { many, vaultOf } from '../support/tool-vault.js';

/** Text that the tokenizer cuts, folds, shortens or passes by. `§` becomes a word that no other piece has. */
const PIECES = [
  'plain§word',
  'camel§CaseHTTPServer',
  'C++§ C#§ x§++y',
  'KB-§/v1.2_b',
  `${'long'.repeat(20)}§end`,
  `${'ж'.repeat(40)}§`,
  'https://www.§.example.com/a%20§?q=§#§',
  '<a href="http://§.org/§" class="x§">§</a> &amp§;',
  '[shown](folder/§.md "§") ![[§.png|§]] [^§] <me@§.org>',
  '![](data:image/png;base64,AAAA§+/9=)',
  '<!-- § --> %% § %% `§` $§$ #tag/§ ^§',
  '\n```§\n§\n```\n',
  '\n987§. # Head§ ##\n',
  '\n[^note§]: # Head\n',
  '\n- [x] task [due§:: §]\nkey§:: §\n',
  '\n# Drawing\n```json\n{"§": 1}\n```\n',
  '\u212a§ſ STRAẞE§ İ§ı ﬁ§',
  'e\u0301§ \u0301§ é§ so\u00ad§ft',
  'ΟΔΟΣ§ α\u0345§ \u0345§ \u1c80\u1c84§ ι§',
  '図書館§の本 ｶﾞ§ น้ำ§ हिन्दी§',
  '한글§ \u1112\u1161\u11ab§',
  '👩🏽‍💻§ ⏫\ufe0f§ 🇧🇷 𐐀§ ⓜ',
  `ghp_${'FAKEfake0123456789'.repeat(2)} §`,
];
const PROPERTIES = [
  'key§: value§',
  '# comment §',
  'n: 007§',
  'n§: 1.500e33',
  'o§: null',
  'e§: "\\u00e9\\t§"',
  'a§: &§ !!str x',
].concat([
  'twice: first§\ntwice: second',
  'bad: [§',
  'l§:\n  - {§: 0x1F}',
  'excalidraw-plugin: parsed',
  'url§: https://§.org/§',
]);

const note = fc.record({
  name: fc.constantFrom('.md', '.md', '.md', '.txt', '.excalidraw.md'),
  properties: fc.array(fc.constantFrom(...PROPERTIES), { maxLength: 2 }),
  pieces: fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 2 }),
});

it('never loses a line that a plain scan finds', async () => {
  let count = 0;
  const unique = () => `q${(++count * 7919).toString(36)}`;
  const notes = fc.sample(fc.noBias(note), { seed: 1, numRuns: 120 }).map(({ name, properties, pieces }, i) => {
    const text = (properties.length > 0 ? `---\n${properties.join('\n')}\n---\n` : '') + pieces.join(' ');
    return [`n${i}${name}`, text.replaceAll('§', unique)];
  });
  // Some notes come later, so that their postings are not frozen.
  const vault = vaultOf(Object.fromEntries(notes.slice(8)));
  await vault.text('index_status');
  writeFiles(vault.root, Object.fromEntries(notes.slice(0, 8)));
  const lines = notes.flatMap(([path, text]) =>
    text.split('\n').map((line, i) => ({ place: `${path}:${i + 1}`, text: line.replace(/ghp_\w+/g, '[REDACTED]') })),
  );

  // Every unique word is sought, with some of what stands around it, and so is a random piece of every other line.
  const random = fc.sample(fc.noBias(fc.nat()), { seed: 2, numRuns: 997 });
  const pick = (below) => random[count++ % random.length] % below;
  const sought = lines.flatMap(({ text }) => {
    const characters = [...text];
    const places = characters.flatMap((character, at) => (character === 'q' && pick(2) === 0 ? at : []));
    return [...places, pick(characters.length + 1)].map((at) =>
      characters.slice(Math.max(0, at - pick(5)), at + 2 + pick(6)).join(''),
    );
  });
  for (const typed of new Set([
    ...sought.filter((text) => text.length > 1),
    'redacted',
    'null',
    '500e33',
    '987',
    'ВТq',
    'Ιq',
    'Ⓜ',
  ])) {
    const literal = [typed, typed.toUpperCase(), typed.toLowerCase()][pick(3)];
    const plain = new RegExp(escapeRegExp(literal), 'iu');
    const args = {
      pattern: literal,
      literal: true,
      ignore_case: true,
      compact: false,
      limit: 1000,
      max_chars: 100_000,
    };
    const { results } = await vault.json('grep', args);
    const expected = lines.filter(({ text }) => plain.test(text)).map(({ place }) => place);
    expect(results.map(({ path, line }) => `${path}:${line}`).sort(), literal).toEqual(expected.sort());
  }
}, 90_000);

it('folds alike all characters that a pattern takes for the same, but for those that are never looked up', () => {
  const { vocabulary } = new Core();
  const folded = (character) => vocabulary.split(`x${character}`).reduce((all, word) => all + word.folded, '');
  const cased = Array.from({ length: 0x1e944 }, (_, code) => String.fromCodePoint(code))
    .filter((character) => /\p{Changes_When_Casemapped}/u.test(character))
    .join('');
  const differing = [...cased].filter((character) => {
    return cased.match(new RegExp(character, 'giu')).some((twin) => folded(twin) !== folded(character));
  });
  expect(differing).toEqual(['\u0345', '\u0399', '\u03b9', '\u1fbe', '\u24c2', '\u24dc']);
});

it('reads only the files that may hold the literals, and no file twice in a row', async () => {
  const note = (i) => `---\ntitle: Note ${i}\ntags: [a, b]\ndone: true\n---\n# Birds\nCommon words.`;
  const vault = vaultOf({ ...many(30, (i) => [`${i}.md`, note(i)]), 'a.md': 'A heron, common', 'b.md': '图书馆 ⏫' });
  await settle();
  await vault.text('index_status');
  const opened = intercept('openSync');
  const readFor = async (pattern) => {
    opened.mockClear();
    await vault.text('grep', { pattern });
    return opened.mock.calls
      .map(([path]) => path.slice(vault.root.length + 1))
      .filter((path) => /^\w+\.md$/.test(path));
  };
  expect(await readFor('ero.*(common|rare)')).toEqual(['a.md']);
  expect(await readFor('书馆|⏫|heron')).toEqual(['b.md']);
  expect(await readFor('(heron)?common')).toHaveLength(30);
  writeFiles(vault.root, { 'a.md': 'An egret, common' });
  expect(await vault.text('grep', { pattern: '^A' })).toBe('a.md:1:An egret, common');
});
