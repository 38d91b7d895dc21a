// Snapshots that are whole, and must not be used all the same; and where and how they are written.

import { existsSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { serve, settle } from '../support/server.js';
import { tempFolder } from '../support/temp-folder.js';

const unixTest = test.skipIf(process.platform === 'win32');

async function saved() {
  const [root, folder] = [tempFolder({ 'a.md': 'heron' }), `${tempFolder()}/cache`];
  await settle();
  /** How many notes a new process has to parse. */
  const parsed = async () => {
    const server = serve(root, { cache: `${folder}/index.json` });
    const { stats } = await server.json('node_search', { scope: '.', path_filter: '.md' });
    await server.close();
    return stats.parsed;
  };
  await parsed();
  const snapshot = () => `${folder}/${readdirSync(folder).find((name) => name.endsWith('.snapshot'))}`;
  return { folder, parsed, snapshot };
}

/** Rewrites the JSON header, which follows the first line and its own length. No checksum covers these parts of it. */
function changeHeader(file, change) {
  const bytes = readFileSync(file);
  const start = bytes.indexOf('\n') + 5;
  const end = start + bytes.readUInt32LE(start - 4);
  const header = JSON.parse(bytes.toString('utf8', start, end));
  const changed = Buffer.from(JSON.stringify({ ...header, ...change(header) }));
  bytes.writeUInt32LE(changed.length, start - 4);
  writeFileSync(file, Buffer.concat([bytes.subarray(0, start), changed, bytes.subarray(end)]));
}

test.each([
  ['is as it was is used', () => ({}), 0],
  ['names another root is not', ({ root }) => ({ root: `${root} too` }), 1],
  ['has a time that no date can hold is not', () => ({ builtAt: Number.MAX_SAFE_INTEGER }), 1],
])('a snapshot whose header %s', async (_, change, count) => {
  const { parsed, snapshot } = await saved();
  changeHeader(snapshot(), change);
  expect(await parsed()).toBe(count);
});

test('a snapshot is bound to the release and to the core that wrote it', async () => {
  const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
  const { parsed, snapshot } = await saved();
  for (const part of [version, /\b[0-9a-f]{16}\b/]) {
    changeHeader(snapshot(), ({ shape }) => ({ shape: shape.replace(part, 'other') }));
    expect(await parsed(), String(part)).toBe(1);
  }
});

unixTest("the cache's folder is its owner's alone", async () => {
  expect(statSync((await saved()).folder).mode & 0o777).toBe(0o700);
});

unixTest('a save does not write through a symlink in the place of its temporary file', async () => {
  const { parsed, snapshot } = await saved();
  const other = `${tempFolder({ 'letter.txt': 'Dear Ana' })}/letter.txt`;
  symlinkSync(other, `${snapshot()}.${process.pid}.tmp`);
  rmSync(snapshot());
  expect([await parsed(), await parsed()]).toEqual([1, 0]);
  expect(readFileSync(other, 'utf8')).toBe('Dear Ana');
});

unixTest('a cache whose folder becomes a symlink into a root is not written', async () => {
  const [root, elsewhere] = [tempFolder({ 'a.md': 'heron' }), tempFolder()];
  const server = serve(root, { cache: `${elsewhere}/door/cache/index.json` });
  symlinkSync(root, `${elsewhere}/door`);
  const warnings = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  onTestFinished(() => warnings.mockRestore());
  await server.status();
  await server.close();
  expect(existsSync(`${root}/cache`)).toBe(false);
  expect(warnings).toHaveBeenCalledWith(expect.stringContaining('inside the root'));
});
