import { rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { writeFiles } from '../../support/temp-folder.js';
import { newOwner } from './hermes.js';
import { containing, HIT, SEARCH } from './scenes.js';

const SETTINGS = '.hermes/node-search/config.yaml';

const exclude = (owner, lines = 'excluded_folders: [Private]') =>
  writeFiles(owner.home, { [SETTINGS]: `${owner.text(SETTINGS)}${lines}\n` });

describe('exclusions', () => {
  test("bind Hermes' read_file and search_files, by any path", async () => {
    const many = { 'notes/Many.md': 'heron\n'.repeat(6), 'notes/Pay.secret.md': 'A zebra.\n', 'other.txt': 'A gnu.\n' };
    const owner = await newOwner({}, many);
    symlinkSync(path.join(owner.notes, 'Private'), path.join(owner.home, 'link'));
    await owner.setUp();
    exclude(owner, 'excluded_folders: [Private]\nexcluded_patterns: ["*.secret.md"]');
    const reads = [
      'notes/Private/Diary.md',
      '~/notes/Journal/../Private/Diary.md',
      'link/Diary.md',
      'notes/Pay.secret.md',
    ];
    const { results } = await owner.chat([
      ['read_file', { path: 'other.txt' }],
      ['search_files', { pattern: 'zebra|weir', path: 'notes' }],
      ['search_files', { pattern: 'heron', path: 'notes', context: 1 }],
      ['search_files', { pattern: 'heron', path: 'notes', output_mode: 'count' }],
      ['search_files', { pattern: '*.md', path: 'notes', target: 'files' }],
      ['search_files', { pattern: 'zebra', path: 'notes', output_mode: 'files_only' }],
      ['read_file', { path: 'notes/Pay.secrt.md' }],
      ['terminal', { command: 'cd notes' }],
      ['search_files', { pattern: 'zebra' }],
      ['terminal', { command: 'cd ..' }],
      ['search_files', { pattern: 'a', path: 'notes/Private' }],
      ...reads.map((file) => ['read_file', { path: file }] as const),
      ['terminal', { command: 'cd notes/Private' }],
      ['read_file', { path: 'Diary.md' }],
    ]);
    expect(results.join('\n')).not.toMatch(/A zebra/);
    expect(results.slice(0, 10).join('\n')).not.toMatch(/Diary|Pay\.secret/);
    expect(results.slice(0, 5)).toEqual(
      ['A gnu', 'at the weir', 'came back', '"total_count": 8', 'Birds.md'].map(containing),
    );
    expect(results.filter((result) => result.includes('kept private'))).toHaveLength(reads.length + 2);
  });

  test('stay in a profile that is cloned, and in one that is exported', async () => {
    const owner = await newOwner();
    await owner.setUp();
    exclude(owner);
    await owner.hermes('profile', 'create', 'twin', '--clone', '--no-alias');
    expect.soft(await owner.nodeSearch('doctor')).toMatch(/twin names node-search .* does not have the plugin/);
    await owner.nodeSearch('setup', 'hermes', '--profile', 'twin', '--root', 'notes', '--yes');
    const served = async (profile: string) => (await owner.chat([SEARCH], '--profile', profile)).results[0];
    const withoutDiary = expect.stringMatching(/^(?!.*Diary).*came back/s);
    expect.soft(await served('twin')).toEqual(withoutDiary);

    // An export has no .env, and is opened where the original is not.
    writeFiles(owner.home, { '.hermes/profiles/twin/.env': 'NODE_SEARCH_EXCLUDE=Journal\n' });
    await served('twin');
    await owner.hermes('profile', 'export', 'twin', '-o', 'twin.tar.gz');
    for (const gone of ['.hermes/profiles/twin', SETTINGS]) rmSync(path.join(owner.home, gone), { recursive: true });
    await owner.hermes('profile', 'import', 'twin.tar.gz');
    expect(await served('twin')).toBe(HIT);
  });
});
