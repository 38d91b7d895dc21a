import { existsSync, readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ListRootsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Extractor } from '../../src/formats/extractor.js';
import { warmUp } from '../../src/hosts/warm-up.js';
import { Pacer } from '../../src/vault/sync/pacer.js';
import { CLI, cleanEnv } from '../support/built.js';
import { docx, paragraph } from '../support/documents.js';
import { failure, intercept, serve, settle } from '../support/server.js';
import { tempFolder, writeFiles } from '../support/temp-folder.js';
import { many } from '../support/tool-vault.js';

const NOTES = { 'a.md': 'The heron stood still.\n[[b]]', 'b.md': 'An egret flew past.' };

async function warmed(root, options = {}, host = {}) {
  await settle();
  const server = serve(root, options, { waitForDocuments: false, ...host });
  await warmUp(server.runner, new AbortController().signal);
  return server;
}

const statsOf = async (server) => (await server.json('node_search', { scope: '.', query: 'a' })).stats;

test.each(['all', 'node_search'])('with tools: %s, the first call counts what the warm-up parsed', async (tools) => {
  const server = await warmed(tempFolder(NOTES), { tools });
  const opened = intercept('openSync');
  expect(await statsOf(server)).toEqual({ total: 2, parsed: 2, reused: 0, graph_reused: false });
  expect(opened.mock.calls.filter(([file]) => String(file).endsWith('b.md'))).toEqual([]);
  expect(await statsOf(server)).toMatchObject({ parsed: 0, reused: 2 });
});

test('with no tool that ranks, a warm-up reads each note once, for the index', async () => {
  const root = tempFolder(NOTES);
  const opened = intercept('openSync');
  await warmed(root, { tools: 'list_tags' });
  expect(opened.mock.calls.filter(([file]) => String(file).endsWith('b.md'))).toHaveLength(1);
});

test('the first call sees what has changed since the warm-up', async () => {
  const root = tempFolder(NOTES);
  const server = await warmed(root);
  writeFiles(root, { 'a.md': 'A stork.', 'c.md': 'heron' });
  expect(await server.found('heron')).toEqual(['c.md']);
});

test('a warm-up starts the extraction of documents, and waits for none', async () => {
  const jobs = vi.spyOn(Extractor.prototype, 'extract').mockImplementation(() => new Promise(() => {}));
  onTestFinished(() => jobs.mockRestore());
  await warmed(
    tempFolder({ ...NOTES, 'c.docx': docx([paragraph('heron')]) }),
    {},
    { limits: { documentWaitMs: 600_000 } },
  );
  await vi.waitFor(() => expect(jobs).toHaveBeenCalled());
});

test.each([
  [{ maxFiles: 10 }, failure('too_large', /files/)],
  [{ maxMemoryBytes: 8 * 1024 * 1024 }, failure('too_large', /out of memory/)],
])('past %j, the first call reports the failure', async (limits, error) => {
  const words = (file) => Array.from({ length: 4000 }, (_, i) => `w${file}x${i}`).join(' ');
  const server = await warmed(tempFolder(many(60, (i) => [`${i}.md`, words(i)])), {}, { limits });
  await expect(server.found('heron')).rejects.toMatchObject(error);
});

/** A warm-up that is stopped as it reads its first note. */
async function cutShort() {
  const [root, cache] = [tempFolder(many(20, (i) => [`${i}.md`, 'heron'])), `${tempFolder()}/cache`];
  const server = serve(root, { cache: `${cache}/index.json` });
  const stop = new AbortController();
  const isDue = vi.spyOn(Pacer.prototype, 'isDue', 'get').mockReturnValue(true);
  onTestFinished(() => isDue.mockRestore());
  intercept('openSync', (real, file, ...rest) => {
    if (String(file).endsWith('.md')) stop.abort();
    return real(file, ...rest);
  });
  await warmUp(server.runner, stop.signal);
  expect(stop.signal.aborted).toBe(true);
  return { server, cache };
}

test('a call goes on from where it stopped the warm-up', async () => {
  const { server } = await cutShort();
  expect(await statsOf(server)).toMatchObject({ total: 20, parsed: 20 });
});

test('the exit does not wait to save an index that the warm-up had only begun', async () => {
  const { server, cache } = await cutShort();
  await server.close();
  expect(existsSync(cache)).toBe(false);
});

test('with no call, a server indexes the configured roots and no other folder', async () => {
  const start = async (args, env = {}, files = {}) => {
    const cache = tempFolder();
    const client = new Client({ name: 'test', version: '1' }, { capabilities: { roots: {} } });
    client.setRequestHandler(ListRootsRequestSchema, () => ({
      roots: [{ uri: pathToFileURL(tempFolder(files)).href }],
    }));
    const variables = cleanEnv({ NODE_SEARCH_CACHE: `${cache}/index.json`, ...env });
    await client.connect(new StdioClientTransport({ command: process.execPath, args: [CLI, ...args], env: variables }));
    onTestFinished(() => client.close());
    return () => readdirSync(cache).filter((file) => file.endsWith('.snapshot'));
  };
  const others = await Promise.all([
    start(['mcp'], {}, NOTES),
    start(['mcp'], { HERMES_HOME: tempFolder({ 'brain/a.md': 'heron' }) }),
  ]);
  const configured = await start(['mcp', tempFolder(NOTES)]);
  await vi.waitFor(() => expect(configured()).toHaveLength(1), { timeout: 20_000 });
  await sleep(200);
  expect(others.flatMap((snapshots) => snapshots())).toEqual([]);
});
