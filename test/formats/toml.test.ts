import { expect, test } from 'vitest';
import { parseTomlFrontmatter } from '../../src/formats/toml.js';
import { vaultOf } from '../support/tool-vault.js';

test('TOML gives the values that YAML would, with dates as they were typed', () => {
  const toml = 'date = 2026-03-04T10:00:00-08:00 # noon\nnever = 2026-02-30\nid = 9007199254740993\n[extra]\nn = inf';
  expect(parseTomlFrontmatter(toml)).toEqual({
    values: {
      date: '2026-03-04T10:00:00-08:00',
      never: '2026-02-30',
      id: '9007199254740993',
      extra: { n: 'Infinity' },
    },
  });
  expect(parseTomlFrontmatter('a = """\nb = 2026-03-04\n"""').values).toEqual({ a: 'b = 2026-03-04\n' });
});

test.each([
  ['a = 1\nb = heron', 3, /not valid TOML/],
  [`${'a.'.repeat(20_000)}a = 1`, 1, /nest past/],
  [`a = "${'x'.repeat(2 ** 21)}"`, 1, /larger than/],
])('bad TOML is reported by its line, and is not quoted, case %#', (toml, line, message) => {
  const { values, error } = parseTomlFrontmatter(toml);
  expect([values, error.line]).toEqual([{}, line]);
  expect(error.message).toMatch(message);
  expect(error.message).not.toContain('heron');
});

test('a note between +++ lines has properties, and one that never closes them has none', async () => {
  const vault = vaultOf({
    'a.md': '+++\ntitle = "Rye"\ntags = ["bread"]\n# no heading\n+++\nText\n\n---\n',
    'b.md': '+++\ntags = ["bread"]\n---\n',
  });
  const note = await vault.json('get_note', { note: 'a.md' });
  expect(note).toMatchObject({ title: 'Rye', tags: ['bread'] });
  expect(note.headings ?? []).toEqual([]);
  expect((await vault.json('list_tags')).results).toEqual([{ tag: 'bread', count: 1 }]);
});
