import { describe, expect, test } from 'vitest';
import { many, vaultOf } from '../support/tool-vault.js';

const fenced = (language, text) => `\`\`\`${language}\n${text}\n\`\`\``;

const NOTES = {
  'Shed.md':
    '---\nsize: 4\n---\n## Roof\n\nFelt, `= this.size` m.\n\n### Nails\n\nZinc.\n\n## Floor\n\n- slabs\n  - laid ^laid\n    - level\n\nSand. ^sand\n',
  'Two.md': 'one | 1\ntwo\n',
  'Books/Dune.md': '---\nyear: 1965\nshelf: "[[Home]]"\n---\n',
  'Books/Emma.md': '---\nyear: 1815\n---\n',
  'Books.base': 'views:\n  - name: All\n  - name: Here\n    filters: shelf == this\n    order: [file.name, year]\n',
  'Private/Pin.md': '---\ncode: 4711\n---\nzebra',
  '.env': 'zebra',
  'Open.md': '~~~js\nx\n',
  'cover.png': '',
};

function open(home, files = {}, settings = {}) {
  const { json } = vaultOf({ ...NOTES, 'Home.md': home, ...files }, () => ({
    excluded_folders: ['Private'],
    ...settings,
  }));
  return (args = {}) => json('get_note', { note: 'Home', render: true, ...args });
}

describe('a rendered note', () => {
  test.each([
    ['a note', '![[Two]]', 'one | 1\ntwo'],
    ['a Markdown embed', '![](Two.md)', 'one | 1\ntwo'],
    ['a section, with its own this', '![[Shed#roof]]', '## Roof\n\nFelt, 4 m.\n\n### Nails\n\nZinc.'],
    ['a path of headings', '![[Shed#Roof#Nails]]', '### Nails\n\nZinc.'],
    ['a block', 'Use ![[Shed#^sand]] Then', 'Use Sand. Then'],
    ['a list item', '![[Shed#^laid]]', '- laid\n  - level'],
    ['code that was never closed', '![[Open]]\nend', '~~~js\nx\n~~~\nend'],
    ['its own section', '![[#B]]\n# B\nb', '# B\nb\n# B\nb'],
    ['an embed in a callout', '> - ![[Two]]', '> - one | 1\n>   two'],
    ['an embed in a sentence', 'See ![[Two]] now', 'See \none | 1\ntwo\n now'],
    ['an embed in a table', '|a|\n|-|\n|![[Two]]|', '|a|\n|-|\n|one \\| 1<br>two|'],
    ['an embed beside its code', '`![[Two]]` ![[Shed#^sand]]', '`![[Two]]` Sand.'],
    ['expressions', '---\nn: 2\n---\n`=this.n * 3`, `= [[Dune]].year`, `= this.none`', '6, 1965, -'],
    ['a view of a base', '![[Books.base#Here]]', '|file.name|year|\n|-|-|\n|Books/Dune.md|1965|'],
    [
      'a block in a quote',
      '> ```dataview\n> LIST FROM "Books"\n> ```\nend',
      '> - Books/Dune.md\n> - Books/Emma.md\nend',
    ],
    ['a block with no rows', fenced('dataview', 'LIST FROM "Books" WHERE false'), '(no results)'],
  ])('shows %s', async (_, home, body) => {
    const note = await open(home)();
    expect([note.body, note.hints]).toEqual([body, undefined]);
  });

  test('leaves code, pictures and formulas of other programs alone', async () => {
    const home = `${fenced('md', '![[Two]] `= this.a`')}\n\n    \`= this.a\`\n\n\`\` \`= this.a\` \`\` \`=name\` \`=SUM(A1)\` \`$= dv.current()\` ![[cover.png]]`;
    const note = open(home);
    expect(await note()).toMatchObject({ body: home });
    expect((await note({ render: false })).hints).toBeUndefined();
  });

  test.each([
    'ééé 😀 %% ![[Two]] `= 1 + 1` %%',
    '%%\n![[Two]]\n%%',
    `%%\n\n![[Books.base]]\n\n${fenced('dataview', 'LIST')}\n\n- ![[Gone]]\n%%`,
    'a <!-- ![[Two]] -->',
  ])('fills nothing in the comment %j', async (comment) => {
    const { body, hints } = await open(`${comment}![[Shed#^sand]]`)();
    expect([body, hints]).toEqual([`${comment}Sand.`, undefined]);
    expect((await open(comment)({ render: false })).hints).toBeUndefined();
  });

  test.each(['`%%` @ `%%`', '%% @', 'up 5%% @\n\ndown 5%%', '%% a %%\n\n@\n\n%% b %%'])(
    'sees no comment around the @ of %j',
    async (text) => {
      expect((await open(text.replace('@', '![[Shed#^sand]]'))()).body).toBe(text.replace('@', 'Sand.'));
    },
  );

  test.each([
    ['![[Home]]', 'holds itself'],
    ['![[Shed#Ro]]', 'Shed.md has no "#Ro"'],
    ['`= this.a +`', 'expected'],
    ['`= this.a + 1`', 'null'],
    [fenced('dataview', 'LSIT'), 'LIST'],
    [fenced('dataviewjs', 'dv.list([1])'), 'JavaScript'],
    [fenced('tasks', 'filter by function true'), 'never run.$'],
  ])('keeps %j as written, says why, and goes on', async (written, reason) => {
    const { body, hints } = await open(`${written}\n\n\`= 1 + 1\``)();
    expect(body).toBe(`${written}\n\n2`);
    expect(hints).toEqual([expect.stringMatching(new RegExp(`^Left as written at line 1: .*${reason}`))]);
  });

  test('is not offered for embeds that are broken', async () => {
    expect((await open('![[Gone]] ![[Shed#Gone]]')({ render: false })).hints).toBeUndefined();
  });

  test('has nothing of an excluded or secret file, and no secret of an embedded one', async () => {
    const key = `ghp_${'a1B2'.repeat(9)}`;
    const home = `![[Private/Pin]] ![[.env]] \`= [[Pin]].code\` ![[Key]]\n${fenced('query', 'zebr')}`;
    const present = await open(home, { 'Key.md': key })();
    expect(present.body).toBe('![[Private/Pin]] ![[.env]] - [REDACTED]\n(no results)');
    const { json } = vaultOf({ 'Home.md': home, 'Key.md': key, 'Books/Dune.md': NOTES['Books/Dune.md'] }, () => ({
      excluded_folders: ['Private'],
    }));
    expect(present).toEqual(await json('get_note', { note: 'Home', render: true }));
  });

  test('runs no query where the setting tools leaves them out', async () => {
    const queries = `\`= 1 + 1\` ![[Books.base]]\n${fenced('dataview', 'LIST')}`;
    const note = open(`![[Shed#^sand]] ${queries}`, {}, { tools: ['get_note'] });
    expect((await note()).body).toBe(`Sand. ${queries}`);
    expect((await note({ render: false })).hints).toEqual(['render=true fills in its embeds.']);
  });
});

describe('limits', () => {
  const chain = (count, text) => many(count, (at) => [`n${at}.md`, text(`![[n${at + 1}]]`, at)]);

  test('a cycle and a long chain stop', async () => {
    expect((await open('a ![[B]]', { 'B.md': 'b ![[Home]]' })()).body).toBe('a b ![[Home]]');
    const deep = await open(
      '![[n0]]',
      chain(9, (next, at) => `${at} ${next}`),
    )();
    expect(deep).toMatchObject({ body: '0 1 2 3 4 ![[n5]]', hints: [expect.stringContaining('5 deep')] });
  });

  test('embeds that multiply stop, even if they are empty', async () => {
    const { hints } = await open('![[n0]]', { ...chain(4, (next) => next.repeat(50)), 'n4.md': '' })();
    expect(hints.join()).toContain('after 1000 embeds');
  });

  test('a cut body names the argument that cut it, and nothing past the cut is run', async () => {
    const note = open(`![[Long]]\n${fenced('dataview', 'LSIT')}`, { 'Long.md': 'word '.repeat(4000) });
    expect(await note({ body: 9 })).toMatchObject({ body: 'word word', hints: ['The body goes on. Raise body.'] });
    const capped = await note();
    expect(capped.body.length).toBeGreaterThan(11_000);
    expect(capped.hints).toEqual(['Cut to fit, giving part of the body. Raise max_chars.']);
    expect((await note({ max_chars: 30_000 })).truncated).toBeUndefined();
  });

  test('a long result counts the rows that it leaves out', async () => {
    const { body, hints } = await open(
      fenced('dataview', 'LIST FROM "n"'),
      many(53, (at) => [`n/${at}.md`, '']),
    )();
    expect(body).toMatch(/\n\(3 more rows\)$/);
    expect(hints).toEqual(['Long results are cut; query with file="Home.md" pages them.']);
  });
});

describe('in Dendron', () => {
  const VAULT = {
    'dendron.yml': '',
    'a.md':
      '---\ndesc: Short\n---\n{{fm.desc}}\n## Head 1\none\n### Inner\nin ^mark\n## Head 2\ntwo\n## Head 2\nagain\n',
    'log.1.md': 'first',
    'log.2.md': 'second',
    'log.2.x.md': 'deeper',
  };

  test.each([
    ['a#head-1', '## Head 1\none\n### Inner\nin ^mark'],
    ['a#head-1,1:#*', 'one'],
    ['a#inner:#head-2', '### Inner\nin ^mark'],
    ['a#head-1,2:#^mark', '### Inner\nin ^mark'],
    ['a#head-2-1:#^end', '## Head 2\nagain'],
    ['a#^begin', 'Short'],
    ['log.*', 'first\n\nsecond'],
  ])('![[%s]]', async (reference, body) => {
    expect((await open(`![[${reference}]]`, VAULT)()).body).toBe(body);
  });
});

describe('in Logseq', () => {
  const id = '60ab6d72-e70c-4eb4-a60a-3802f12874c4';
  const GRAPH = {
    'logseq/config.edn': '{}',
    'pages/a___b.md': `- top\n\t- ## worms\n\t  id:: ${id}\n\t\t- red\n\t- next`,
    'pages/c.md': '- sea',
  };

  test.each([
    [`- see ((${id})) too`, '- see worms too'],
    [`- a\n  {{embed ((${id})) }}`, '- a\n  - ## worms\n  \t- red'],
    ['{{embed [[c]]}}', '- sea'],
    [`- [label](((${id}))) [[a/b]] \`((${id}))\``, `- [label](((${id}))) [[a/b]] \`((${id}))\``],
  ])('%j', async (home, body) => {
    expect((await open(home, GRAPH)()).body).toBe(body);
  });
});

describe('the offer to render', () => {
  test.each([
    ['a filter in JavaScript', fenced('tasks', 'not done\nfilter by function true')],
    ['JavaScript between delimiters', fenced('tasks', '(done) OR (filter by function true)')],
    ['a search while that tool is off', fenced('query', 'zinc')],
    ['a base that is gone', '![[Gone.base]]'],
    ['an embed of the note itself', '![[Home]]'],
  ])('is not made for %s', async (_, home) => {
    expect((await open(home, {}, { tools: ['get_note', 'query'] })({ render: false })).hints).toBeUndefined();
  });

  test('is made if the JavaScript is a comment', async () => {
    const { hints } = await open(fenced('tasks', '# (filter by function true)'))({ render: false });
    expect(hints).toEqual(['render=true fills in its query blocks.']);
  });
});
