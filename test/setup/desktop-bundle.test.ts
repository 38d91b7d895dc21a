import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { getMcpConfigForManifest, unpackExtension, validateManifest } from '@anthropic-ai/mcpb';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test } from 'vitest';
import { packageFile } from '../../src/support/package-files.js';
import { cleanEnv } from '../support/built.js';
import { docx, paragraph } from '../support/documents.js';
import { tempFolder } from '../support/temp-folder.js';

test("Claude Desktop's bundle is valid, and searches the folders that its settings name", async () => {
  const [mcpbPath, extensionPath] = [path.join(tempFolder(), 'a.mcpb'), tempFolder()];
  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/desktop-bundle.ts', mcpbPath], { cwd: packageFile() });
  expect(await unpackExtension({ mcpbPath, outputDir: extensionPath, silent: true })).toBe(true);
  expect(validateManifest(extensionPath)).toBe(true);
  const manifest = JSON.parse(readFileSync(path.join(extensionPath, 'manifest.json'), 'utf8'));

  const folders = [
    tempFolder({ 'a.md': 'heron', 'Private/b.md': 'heron' }),
    tempFolder({ 'c.docx': docx([paragraph('heron')]) }),
  ];
  const configFor = (userConfig) =>
    getMcpConfigForManifest({ manifest, extensionPath, systemDirs: {}, userConfig, pathSeparator: path.sep });
  expect((await configFor({ folders })).env).toEqual({ NODE_SEARCH_EXCLUDE: '' });
  const { command, args, env } = await configFor({ folders, excluded_folders: 'Diary, Private' });
  const client = new Client({ name: 'claude-ai', version: '1' });
  await client.connect(new StdioClientTransport({ command, args, env: cleanEnv(env), cwd: tempFolder() }));
  onTestFinished(() => client.close());
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(manifest.tools.map(({ name }) => name));
  const { content } = await client.callTool({ name: 'search', arguments: { query: 'heron' } });
  expect(content[0].text.match(/\b\w\.(?:md|docx)/g).sort()).toEqual(['a.md', 'c.docx']);
});
