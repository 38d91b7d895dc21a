// Each place that redacts, with a secret that the other places would let through.

import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { armor } from '../core/tokens.js';
import { docx, paragraph, zip } from '../support/documents.js';
import { intercept, serve } from '../support/server.js';
import { tempFolder } from '../support/temp-folder.js';

const TOKEN = ['ghp', 'Zq7x'.repeat(9)].join('_');
const LEAK = /q7x/i;

/** All that a server leaves in its cache after it has indexed these files. */
async function cacheOf(files) {
  const folder = tempFolder();
  const server = serve(tempFolder({ 'open.md': 'heron', ...files }), { cache: `${folder}/index.json` });
  expect(await server.found('heron')).toContain('open.md');
  await server.close();
  const content = readdirSync(folder).map((name) => readFileSync(`${folder}/${name}`, 'latin1'));
  expect(content.join('')).toContain('heron');
  return content.join('');
}

test.each(['note.md', 'note.txt', 'note.csv'])(
  'lines from the middle of a private key in %s are empty',
  async (file) => {
    const lines = ['before', armor('BEGIN'), ...Array(4).fill('Zq7x'.repeat(16)), armor('END'), 'after'];
    const server = serve(tempFolder({ [file]: lines.join('\n') }));
    const read = (first, last) => server.text('get_section', { file, line_start: first, line_end: last });
    expect(await read(4, 5)).not.toMatch(LEAK);
    expect(await read(4, 8)).not.toMatch(LEAK);
    expect(await read(8, 8)).toContain('after');
  },
);

test('a labelled value stays out of the cache, and the properties around it stay whole', async () => {
  const value = 'Zq7x'.repeat(6);
  const files = {
    'a.md': `---\napi_key: ${value}\nsite: {password: ${value}, user: ann}\n---\ntoken:: ${value}\n`,
    'b.csv': `site;password\nbank;${value}\n`,
    'c.docx': docx([paragraph(`Password: ${value}`)]),
  };
  expect(await cacheOf(files)).not.toMatch(LEAK);
  const server = serve(tempFolder(files));
  expect(await server.text('get_note', { note: 'a' })).toContain('{"password":"[REDACTED]","user":"ann"}');
  expect(await server.text('read_table', { file: 'b.csv' })).toMatch(/bank.*REDACTED/);
});

test('a pattern cannot tell what a token holds', async () => {
  const server = serve(tempFolder({ 'a.md': `heron ${TOKEN}` }));
  const matching = (query) => server.paths('node_search', { scope: '.', query, query_regex: true, where: ['body'] });
  expect([await matching('h.ron'), await matching('ghp_Z.7')]).toEqual([['a.md'], []]);
});

test.each([
  ['a note with frontmatter', { [`${TOKEN}.md`]: '---\na: 1\n---\n' }],
  ['a canvas', { [`${TOKEN}.canvas`]: JSON.stringify({ nodes: [{ id: '1', type: 'text', text: 'egret' }] }) }],
  ['a document', { [`${TOKEN}.docx`]: docx([paragraph('egret')]) }],
])('a token in the name of %s stays out of the cache', async (_, files) => {
  expect(await cacheOf(files)).not.toMatch(LEAK);
});

test('a token that YAML escapes spell inside a list stays out of the cache', async () => {
  const escaped = TOKEN.replace('_', '\\x5f').replaceAll('q', '\\x71');
  expect(await cacheOf({ 'a.md': `---\nkeys: [plain, "${escaped}"]\n---\n` })).not.toMatch(LEAK);
});

test('a token that the escapes of a link spell stays out of the cache', async () => {
  const escaped = TOKEN.replace('_', '%5F').replaceAll('q', '%71');
  expect(await cacheOf({ 'a.md': `[key](${escaped}.md)` })).not.toMatch(LEAK);
});

test('a file is listed as skipped, without the token that its error quotes', async () => {
  const relationships = `<Relationships><Relationship Type="a/officeDocument" Target="word/${TOKEN}"/></Relationships>`;
  const server = serve(tempFolder({ 'a.docx': zip({ '_rels/.rels': relationships }), 'b.md': '' }));
  intercept('openSync', (real, file, ...rest) => {
    if (String(file).endsWith('/b.md')) throw new Error(`refused for ${TOKEN}`);
    return real(file, ...rest);
  });
  await server.found('heron');
  const reason = expect.stringContaining('[REDACTED]');
  expect((await server.status()).skipped).toEqual([
    { path: 'a.docx', reason },
    { path: 'b.md', reason },
  ]);
});

test("a caller's token is not echoed, wherever a cut falls in it", async () => {
  const server = serve(tempFolder({ 'a.md': '---\nstatus: open\n---\n' }));
  for (let length = 0; length < 400; length += 5) {
    const text = `${'x'.repeat(length)} ${TOKEN}`;
    for (const args of [
      { path_filter: text },
      { tags: [text] },
      { prop: [`status!=${text}`], evidence_detail: 'expanded' },
    ]) {
      const answer = await server.text('node_search', { scope: '.', ...args });
      expect(answer).not.toMatch(/ghp_Z/i);
    }
  }
});

test("the shortest secrets are hidden in a caller's text too", async () => {
  const server = serve(tempFolder({ 'a.md': '' }));
  const answer = await server.json('node_search', { scope: '.', query: 'Bearer q7x9a1', output_mode: 'full' });
  expect(JSON.stringify(answer)).not.toMatch(LEAK);
  expect(answer.query).toBe('Bearer [REDACTED]');
});

test.skipIf(process.platform === 'win32').each([
  ['plain', TOKEN],
  ['behind a tab, which JSON escapes', 'Bearer\tq7x9a1'],
])("a token in the root's own path is hidden: %s", async (_, name) => {
  const parent = tempFolder({ [`${name}/a.md`]: '' });
  const args = { scope: '.', path_filter: '.md', output_mode: 'full' };
  const { root } = await serve(`${parent}/${name}`).json('node_search', args);
  expect(root).toMatch(/\[REDACTED\]$/);
});

test('an attachment whose name holds a token is left out, and the status says so', async () => {
  const server = serve(tempFolder({ [`${TOKEN}.png`]: 'x', 'a.png': 'x' }));
  expect(await server.listed()).toEqual(['a.png']);
  expect((await server.status()).skipped).toEqual([{ path: '[REDACTED].png', reason: 'its name holds a token' }]);
});

test('a password that is a plain word is in no answer, and stays out of the cache', async () => {
  const files = {
    'a.md': '---\nwifi_password: sunshine\nroom: attic\n---\npassword:: sunshine\n\nPassword: sunshine\n',
  };
  expect(await cacheOf(files)).not.toContain('sunshine');
  const server = serve(tempFolder(files));
  for (const [tool, args] of [
    ['get_note', { note: 'a' }],
    ['get_section', { file: 'a.md', line_start: 1 }],
    ['grep', { pattern: 'password' }],
    ['search', { query: 'wifi password' }],
    ['overview', { property: 'wifi_password' }],
    ['query', { query: 'TABLE wifi_password, password' }],
  ] as const) {
    const answer = await server.text(tool, args);
    expect(answer).toContain('REDACTED');
    expect(answer).not.toContain('sunshine');
  }
});
