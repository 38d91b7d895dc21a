// A note's text and a file's name stay text: for a terminal, for a spreadsheet, and for a reader of lines.

import { describe, expect, test } from 'vitest';
import { runCli } from '../support/built.js';
import { serve } from '../support/server.js';
import { tempFolder } from '../support/temp-folder.js';

const ESC = '\u001b';

test('CSV output disarms a cell that starts with a tab', async () => {
  const server = serve(tempFolder({ 'a.csv': 'name,note\nAna,"\tcmd"\n' }));
  expect(await server.text('read_table', { file: 'a.csv', format: 'csv' })).not.toMatch(/,(\\")?\\tcmd/);
});

describe.skipIf(process.platform === 'win32')("a file's name", () => {
  test('with a carriage return stays on one line of a compact answer', async () => {
    const server = serve(tempFolder({ 'heron\rforged.md': '' }));
    expect(await server.text('find', { query: 'heron' })).toBe(String.raw`heron\rforged.md`);
  });

  test.each(['search', 'journal'])('with a line feed stays on one line of the command %s', (command) => {
    const { stdout } = runCli(tempFolder({ 'a\nforged.md': 'heron' }), [command, 'heron']);
    expect(stdout).toMatch(/a\\(n|u000a)forged\.md:1/);
  });
});

test('no note reverses the direction of the text on a terminal', () => {
  const { stdout } = runCli(tempFolder({ 'a.md': 'heron \u202egnp.exe \u2066x' }), ['get', 'a.md:1']);
  expect(stdout).toContain(String.raw`heron \u202egnp.exe \u2066x`);
});

test('an error on the terminal holds no escape', () => {
  const { stderr } = runCli(tempFolder(), ['get', `${ESC}[2J.pem`]);
  expect(stderr).toContain(String.raw`\u001b[2J.pem`);
  expect(stderr).not.toContain(ESC);
});

test.skipIf(process.platform === 'win32').each([
  ['search', { query: 'heron' }],
  ['find', { query: 'heron' }],
  ['grep', { pattern: 'heron' }],
])('a compact answer of %s holds no control character', async (tool, args) => {
  const answer = await serve(tempFolder({ [`heron${ESC}[2J\u009b.md`]: `heron ${ESC}[1m\u0007` })).text(tool, args);
  expect(answer).toContain(String.raw`heron\u001b[2J\u009b.md`);
  expect(answer).not.toMatch(/\p{Cc}/u);
});
