// A file can change between the check that allowed it and the moment at which it is opened.

import { execFileSync } from 'node:child_process';
import { constants, rmSync, symlinkSync, truncateSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { failure, intercept, serve, settle } from '../support/server.js';
import { tempFolder } from '../support/temp-folder.js';

/** Runs `change` once, just before `file` is next opened. */
function beforeOpening(file, change) {
  let isDone = false;
  intercept('openSync', (real, opened, flags, ...rest) => {
    if (opened === file && !isDone) {
      isDone = true;
      change(flags);
    }
    return real(opened, flags, ...rest);
  });
}

async function vault() {
  const root = tempFolder({ 'a.md': 'heron', 'b.md': 'heron' });
  await settle();
  return { file: `${root}/a.md`, server: serve(root) };
}

describe.skipIf(process.platform === 'win32')('a note that becomes', () => {
  function linkOutside(file) {
    const outside = tempFolder({ 'diary.md': 'heron hush' });
    rmSync(file);
    symlinkSync(`${outside}/diary.md`, file);
  }

  test('a symlink is not followed into the index', async () => {
    const { file, server } = await vault();
    beforeOpening(file, () => linkOutside(file));
    expect(await server.found('heron')).toEqual(['b.md']);
  });

  test('a symlink is not followed into an answer', async () => {
    const { file, server } = await vault();
    await server.status();
    beforeOpening(file, () => linkOutside(file));
    await expect(server.read('a.md')).rejects.toMatchObject(failure('unreadable', /a\.md/));
  });

  test('a pipe is neither waited for nor read', async () => {
    const { file, server } = await vault();
    await server.status();
    beforeOpening(file, (flags) => {
      // An open that waits would hang this process, where no timeout could end the test.
      if (!(flags & constants.O_NONBLOCK)) throw new Error('This would wait for a writer.');
      rmSync(file);
      execFileSync('mkfifo', [file]);
    });
    await expect(server.read('a.md')).rejects.toMatchObject(failure('not_found', /a\.md/));
  });

  test('too large is not read', async () => {
    const { file, server } = await vault();
    await server.status();
    beforeOpening(file, () => truncateSync(file, 6 * 1024 * 1024));
    await expect(server.read('a.md')).rejects.toMatchObject(failure('too_large', /5 MB/));
  });
});
