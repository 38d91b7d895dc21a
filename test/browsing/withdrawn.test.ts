// `grep` and `get_section` keep lines as they are written, and say which of them are withdrawn.

import { describe, expect, test } from 'vitest';
import { vaultOf } from '../support/tool-vault.js';

describe.each([
  ['%%', '%%'],
  ['<!--', '-->'],
])('inside %s %s', (open, close) => {
  const lines = [
    '# Plan',
    `${open} Dose 5 mg ${close}`,
    '',
    open,
    'Dose 50 mg',
    '',
    'Dose 80 mg',
    `${close}`,
    '',
    'Dose as above',
  ];
  const files = { 'a.md': lines.join('\n') };

  test('grep names the comment whose mark no line shows', async () => {
    expect((await vaultOf(files).text('grep', { pattern: 'Dose' })).split('\n')).toEqual([
      `a.md:2:${lines[1]}`,
      'a.md:5:Dose 50 mg',
      'a.md:7:Dose 80 mg',
      'a.md:10:Dose as above',
      'hint: Struck or commented out: a.md:4-8.',
    ]);
  });

  test.each([
    [5, 7, true],
    [7, 10, true],
    [2, 5, false],
    [4, 8, false],
    [8, 10, false],
  ])('get_section of lines %i to %i warns: %s', async (line_start, line_end, warns) => {
    const { results, hints } = await vaultOf(files).json('get_section', { file: 'a.md', line_start, line_end });
    expect(results).toMatchObject([{ content: lines.slice(line_start - 1, line_end).join('\n') }]);
    const hint = `It starts in text that is struck or commented out, up to the next ${close}.`;
    expect(hints).toEqual(warns ? [hint] : undefined);
  });
});

test.each(['%% old\nheron %% live', '~~old\nheron~~ live', '<!-- old\nheron --> live <!-- b -->'])(
  'a mark behind the match does not pass for its opener: %j',
  async (note) => {
    const answer = await vaultOf({ 'a.md': note }).text('grep', { pattern: 'heron' });
    expect(answer.split('\n').at(-1)).toBe('hint: Struck or commented out: a.md:1-2.');
  },
);

test('a cut inside a long struck line is told', async () => {
  const { json, text } = vaultOf({ 'a.md': `Now ~~${'old '.repeat(200)}heron${' old'.repeat(200)}~~ new` });
  expect(await text('grep', { pattern: 'heron' })).toMatch(
    /^a.md:1:….*heron.*…\nhint: Struck or commented out: a.md:1.$/,
  );
  const { hints } = await json('get_section', { file: 'a.md', line_start: 1, char_start: 50 });
  expect(hints).toEqual(['It starts in text that is struck or commented out, up to the next ~~.']);
});

test('marks in code, and in the source of a page, withdraw nothing', async () => {
  const files = {
    'a.md': '```\n%%\nheron\n%%\n```',
    'b.py': '%%\nheron\n%%',
    'c.html': `<p>~~${'a '.repeat(200)}heron~~</p>`,
  };
  expect(await vaultOf(files).text('grep', { pattern: 'heron' })).toMatch(/^a.md:3:heron\nb.py:2:heron\nc.html:1:….*$/);
});
