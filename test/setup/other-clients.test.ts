import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder } from '../support/temp-folder.js';
import { Home, snapshot } from './home.js';

test.each([[{}], [{ 'GEMINI.md': '# Mine\r\n\r\nNo line end' }]])(
  'setup gemini with %j can be repeated and undone',
  (files) => {
    const home = new Home(files);
    const before = snapshot(home.vault);
    const output = home.setUp('gemini');
    expect(JSON.parse(output.slice(output.indexOf('\n{'))).mcpServers['node-search'].args).toEqual([
      home.cli,
      'mcp',
      home.vault,
    ]);
    expect(home.text('GEMINI.md')).toContain('`mcp_node-search_get_section`');
    expect(home.setUp('gemini')).toContain('Nothing to change.');
    home.setUp('gemini', '--remove');
    expect(snapshot(home.vault)).toEqual(before);
  },
);

test('setup print spells the entry for each client, and writes nothing', () => {
  const home = new Home();
  const print = (...client: string[]) => home.run('setup', 'print', ...client).stdout;
  const entry = JSON.parse(print('cursor')).mcpServers['node-search'];
  expect([path.isAbsolute(entry.command), entry.args]).toEqual([true, [home.cli, 'mcp', home.vault]]);
  expect(JSON.parse(print('vscode'))).toEqual({ servers: { 'node-search': { type: 'stdio', ...entry } } });
  expect(print('codex')).toContain(`, "mcp", ${JSON.stringify(home.vault)}]`);
  expect(print().match(/^# [\w ]+/gm)).toEqual(['# Claude Desktop', '# Cursor', '# VS Code', '# Codex']);
  expect(snapshot(home.folder)).toEqual({});
});

test('from the cache of npx, setup print names a lasting copy only once that is made', () => {
  const home = new Home();
  home.runFrom(path.join(tempFolder(), '_npx', 'ab12'));
  const scriptIn = (stdout: string) => JSON.parse(stdout).mcpServers['node-search'].args[0];
  const { stdout, stderr } = home.run('setup', 'print', 'cursor');
  expect([scriptIn(stdout), stderr]).toEqual([home.cli, expect.stringContaining('works only until')]);
  const lasting = scriptIn(home.setUp('print', 'cursor'));
  expect([lasting.startsWith(home.folder), existsSync(lasting)]).toEqual([true, true]);
});
