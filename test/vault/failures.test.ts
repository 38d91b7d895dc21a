import { rmSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Syntax } from '../../assembly/layout.js';
import { FileWriter } from '../../src/core/file-writer.js';
import { Pacer } from '../../src/vault/sync/pacer.js';
import { LONG_FILE_BYTES } from '../../src/vault/sync/pipeline.js';
import { docx, paragraph } from '../support/documents.js';
import { failure, serve, settle } from '../support/server.js';
import { tempFolder, writeFiles } from '../support/temp-folder.js';
import { many } from '../support/tool-vault.js';
import { answersOf, populate } from './changes.js';

describe('out of memory', () => {
  const SMALL = { limits: { maxMemoryBytes: 8 * 1024 * 1024 } };
  const words = (file) => `heron ${Array.from({ length: 4000 }, (_, i) => `w${file}x${i}`).join(' ')}`;
  const OUT_OF_MEMORY = failure('too_large', /out of memory/);

  test.each([
    ['md', words],
    ['docx', (file) => docx([paragraph(words(file))])],
  ])('with %s files is a clear error, and the next call has those that fit', async (extension, make) => {
    const server = serve(tempFolder(many(60, (i) => [`${i}.${extension}`, make(i)])), {}, SMALL);
    await expect(server.found('heron')).rejects.toMatchObject(OUT_OF_MEMORY);
    const found = await server.found('heron');
    const { skipped, skipped_count } = await server.status();
    expect(found.length).toBeGreaterThan(5);
    expect([found.length + skipped_count, skipped[0].reason]).toEqual([60, 'the index is out of memory']);
  });

  test('is not brought on by the room that is reserved after a long file', async () => {
    const files = {
      '0.log': 'a line of the log\n'.repeat(LONG_FILE_BYTES / 8),
      ...many(40, (i) => [`${i}.md`, 'heron']),
    };
    const server = serve(tempFolder(files), {}, SMALL);
    expect(await server.found('heron')).toHaveLength(40);
  });

  test('does not cost a file its place when it is edited, and is forgotten where there is room', async () => {
    const root = tempFolder(many(60, (i) => [`${i}.md`, words(i)]));
    await settle();
    const options = { cache: `${tempFolder()}/index.json` };
    const server = serve(root, options, SMALL);
    await expect(server.found('heron')).rejects.toMatchObject(OUT_OF_MEMORY);
    const [first] = await server.found('heron');
    writeFiles(root, { [first]: 'egret heron' });
    expect(await server.found('egret')).toEqual([first]);
    await server.close();
    expect(await serve(root, options).found('heron')).toHaveLength(60);
  });
});

test('a trap is a clear error, and the next call does without the file that caused it', async () => {
  const { put } = FileWriter.prototype;
  const spy = vi.spyOn(FileWriter.prototype, 'put').mockImplementation(function (file, syntax, stamp, ...rest) {
    // A string's id far past the table makes the real module read outside its memory.
    if (syntax !== Syntax.None && stamp.size === 'poison'.length) this.core.exports.atomStart(0, 0x1fff_ffff);
    return put.call(this, file, syntax, stamp, ...rest);
  });
  onTestFinished(() => spy.mockRestore());
  const root = tempFolder({ 'a.md': 'heron' });
  const server = serve(root, { cache: `${tempFolder()}/index.json` });
  await server.status();
  writeFiles(root, { 'bad.md': 'poison' });
  await expect(server.found('heron')).rejects.toMatchObject(failure('internal', /Call again/));
  expect(await server.found('heron')).toEqual(['a.md']);
  expect((await server.status()).skipped).toEqual([{ path: 'bad.md', reason: 'indexing it made the core fail' }]);
});

test.each([
  ['in the walk', 3],
  ['among the files', 11],
])('an index that is cancelled %s is right at the next call, and after a restart', async (_, pauses) => {
  const due = vi.spyOn(Pacer.prototype, 'isDue', 'get').mockReturnValue(true);
  const { pause } = Pacer.prototype;
  const paused = vi.spyOn(Pacer.prototype, 'pause');
  onTestFinished(() => [due, paused].forEach((spy) => void spy.mockRestore()));
  const root = tempFolder();
  const server = serve(root, { cache: `${tempFolder()}/index.json` });
  for (const restarts of [false, true]) {
    rmSync(`${root}/A`, { recursive: true, force: true });
    populate(root, pauses + Number(restarts));
    writeFiles(root, { '.gitignore': '' });
    const cancel = new AbortController();
    let left = pauses;
    paused.mockImplementation(function (...progress) {
      if (--left === 0) cancel.abort('cancelled');
      return pause.apply(this, progress);
    });
    await expect(server.text('index_status', {}, { signal: cancel.signal })).rejects.toBe('cancelled');
    if (restarts) await server.close();
    expect(await answersOf(server)).toEqual(await answersOf(serve(root)));
  }
});
