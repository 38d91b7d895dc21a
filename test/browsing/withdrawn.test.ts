// Lines from inside a comment or struck text never pass for standing text.

import { describe, expect, test } from 'vitest';
import { vaultOf } from '../support/tool-vault.js';

describe.each([
  ['%%', '%%'],
  ['<!--', '-->'],
])('inside %s %s', (open, close) => {
  const lines = ['# Plan', 'Dose 5 mg', '', open, 'Dose 50 mg', '', 'Dose 80 mg', close, '', 'Dose as above'];
  const files = { 'a.md': lines.join('\n') };

  test('each line of grep has both marks', async () => {
    const { text } = vaultOf(files);
    expect((await text('grep', { pattern: 'Dose' })).split('\n')).toEqual([
      'a.md:2:Dose 5 mg',
      `a.md:5:${open}Dose 50 mg${close}`,
      `a.md:7:${open}Dose 80 mg${close}`,
      'a.md:10:Dose as above',
    ]);
    expect((await text('grep', { pattern: '80', context: 3 })).split('\n').slice(0, 5)).toEqual([
      `a.md-4-${open}`,
      `a.md-5-${open}Dose 50 mg${close}`,
      'a.md-6-',
      `a.md:7:${open}Dose 80 mg${close}`,
      `a.md-8-${close}`,
    ]);
  });

  test.each([
    [5, 7, open, close],
    [2, 5, '', close],
    [7, 10, open, ''],
    [4, 8, '', ''],
    [1, 10, '', ''],
  ])('get_section gives lines %i to %i the marks that they lack', async (line_start, line_end, before, after) => {
    const { results } = await vaultOf(files).json('get_section', { file: 'a.md', line_start, line_end });
    const content = before + lines.slice(line_start - 1, line_end).join('\n') + after;
    expect(results).toMatchObject([{ line_start, line_end, content }]);
  });
});

test('a cut inside a long struck line keeps the marks', async () => {
  const { json, text } = vaultOf({ 'a.md': `Now ~~${'old '.repeat(200)}heron${' old'.repeat(200)}~~ new` });
  expect(await text('grep', { pattern: 'heron' })).toMatch(/^a.md:1:~~….*heron.*…~~$/);
  const { results } = await json('get_section', { file: 'a.md', line_start: 1, char_start: 50, max_chars: 400 });
  expect(results[0].content).toMatch(/^~~[old ]+…~~$/);
});

test('code, and the source of a page, stay as they are written', async () => {
  const files = {
    'a.md': '```\n%%\nheron\n%%\n```',
    'b.py': '%%\nheron\n%%',
    'c.html': `<p>~~${'a '.repeat(200)}heron~~</p>`,
  };
  const { text } = vaultOf(files);
  expect(await text('grep', { pattern: 'heron' })).toMatch(/^a.md:3:heron\nb.py:2:heron\nc.html:1:…/);
});
