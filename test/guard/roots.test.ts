import { renameSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { failure, serve } from '../support/server.js';
import { tempFolder, writeFiles } from '../support/temp-folder.js';

const LEAVE_ROOTS = [
  ['search', (folder) => ({ query: 'heron', folder })],
  ['find', (folder) => ({ query: 'out', folder })],
  ['list_files', (folder) => ({ folder })],
  ['list_folders', (folder) => ({ folder })],
  ['get_section', (folder) => ({ file: `${folder}/out.md` })],
  ['read_table', (folder) => ({ file: `${folder}/out.csv` })],
];
const STAY_INSIDE = [
  ['node_search', (scope) => ({ scope, query: 'out' })],
  ['get_note', (folder) => ({ note: `${folder}/out.md` })],
  ['list_tags', (folder) => ({ folder })],
  ['recent_notes', (folder) => ({ folder })],
  ['list_tasks', (folder) => ({ folder })],
];

/** The name of the folder beside the root begins like the root's own. */
function rootAndNeighbour() {
  const home = tempFolder({
    'vault/in.md': 'heron',
    'vault-old/out.md': 'heron #bird',
    'vault-old/out.csv': 'bird\nheron',
    'vault-old/out/b.md': '',
  });
  return { home, root: `${home}/vault`, outside: `${home}/vault-old` };
}

describe('outside the roots', () => {
  test.each([...LEAVE_ROOTS, ...STAY_INSIDE])('%s is refused by any route, whatever is there', async (tool, args) => {
    const { home, root, outside } = rootAndNeighbour();
    symlinkSync(outside, `${root}/link`);
    const server = serve(root);
    for (const folder of [outside, '../vault-old', '..\\vault-old', 'vault/../vault-old', 'link', `${home}/nothing`]) {
      await expect(server.text(tool, args(folder))).rejects.toMatchObject(failure('outside_roots'));
    }
  });

  test('allow_any_path opens it to six tools, with absolute paths', async () => {
    const { root, outside } = rootAndNeighbour();
    const server = serve(root, { allow_any_path: true });
    for (const [tool, args] of LEAVE_ROOTS) expect(await server.text(tool, args(outside))).toContain(`${outside}/out`);
    for (const [tool, args] of STAY_INSIDE) {
      await expect(server.text(tool, args(outside))).rejects.toMatchObject(failure('outside_roots', /does not apply/));
    }
    expect(await server.found('heron')).toEqual(['in.md']);
  });

  test('allow_any_path still denies what is hidden or secret, the system folders and the cache', async () => {
    const home = tempFolder({ '.hidden/a.md': 'heron', '.note.md': 'heron', 'a.pem': 'heron', 'cache/a.txt': 'heron' });
    writeFiles(home, { 'open.md': 'heron' });
    symlinkSync(`${home}/.note.md`, `${home}/link.md`);
    const server = serve(tempFolder(), { allow_any_path: true, cache: `${home}/cache/index.json` });
    const inHome = ['.hidden/a.md', '.note.md', 'link.md', 'a.pem', 'cache/a.txt'].map((name) => `${home}/${name}`);
    for (const file of [...inHome, '/proc/none', '/sys/none', '/dev/none', `/${home}/open.md`]) {
      await expect(server.read(file), file).rejects.toMatchObject(failure('denied'));
    }
    expect(await server.found('heron', { folder: home })).toEqual([`${home}/open.md`]);
    expect(await server.listed(home)).toEqual([`${home}/open.md`]);
  });
});

describe('spellings of a path', () => {
  const DECOMPOSED = 'Café/Ação.md'.normalize('NFD');

  test('each leads to the same file', async () => {
    const root = `${tempFolder({ [`Vault/${DECOMPOSED}`]: 'heron' })}/Vault`;
    const server = serve(root);
    const composed = DECOMPOSED.normalize();
    const spellings = [composed, DECOMPOSED, 'Café\\Ação.md', './Café/../Café//Ação', 'café/AÇÃO.MD', 'Ação'];
    for (const typed of [...spellings, `Vault/${composed}`, `${root}/${composed}`, `../Vault/${composed}`]) {
      expect(await server.read(typed), typed).toMatchObject({ path: DECOMPOSED, content: 'heron' });
    }
    for (const folder of ['.', 'Vault', 'Café/', root]) expect(await server.listed(folder)).toEqual([DECOMPOSED]);
  });

  test('every path of an answer can be passed back in', async () => {
    const names = ['~/a.md', 'back\\slash.md', 'Case.md', 'case.md', ' space .md', '[[b]].md', 'C:/c.md', 'd#e.md'];
    const server = serve(tempFolder(Object.fromEntries(names.map((name) => [name, `I am ${name}`]))));
    expect(await server.listed()).toEqual(names.toSorted());
    for (const name of names) expect((await server.read(name)).content).toBe(`I am ${name}`);
  });

  test("a folder in the root wins over the root's own name", async () => {
    const server = serve(`${tempFolder({ 'Vault/a.md': '', 'Vault/Vault/b.md': '' })}/Vault`);
    expect(await server.listed('Vault')).toEqual(['Vault/b.md']);
  });

  test('what is no folder gets its repair', async () => {
    const server = serve(tempFolder({ 'Areas/Garden/a.md': '' }));
    await expect(server.listed('Gardn')).rejects.toMatchObject(failure('not_found', /Did you mean: Areas\/Garden\?/));
    await expect(server.listed('Areas/Garden/a.md')).rejects.toMatchObject(
      failure('invalid_argument', /"Areas\/Garden"/),
    );
    await expect(server.listed('a\0b')).rejects.toMatchObject(failure('invalid_argument'));
    await expect(server.listed('a'.repeat(3000))).rejects.toMatchObject(failure('not_found'));
  });
});

describe('roots', () => {
  test('several are tried in order, and only the first gives relative paths', async () => {
    const [first, second] = [tempFolder({ 'a.md': 'heron one' }), tempFolder({ 'a.md': 'heron two', 'b.md': 'b' })];
    const server = serve([first, second]);
    expect(await server.found('heron')).toEqual([`${second}/a.md`, 'a.md']);
    expect((await server.read('a.md')).content).toBe('heron one');
    expect((await server.read('b.md')).path).toBe(`${second}/b.md`);
    expect((await server.read(`${path.basename(second)}/a.md`)).content).toBe('heron two');
  });

  test.each(['inner', '.inner', 'build/inner', 'node_modules/inner'])(
    'one in %s shows each file once',
    async (name) => {
      const outer = tempFolder({ 'a.md': 'heron', [`${name}/b.txt`]: 'heron' });
      symlinkSync(`${outer}/${name}`, `${outer}/link`);
      for (const roots of [
        [outer, `${outer}/${name}`, `${outer}/link`],
        [`${outer}/${name}`, outer],
      ]) {
        const { total } = await serve(roots).json('search', { query: 'heron', compact: false });
        expect(total).toBe(2);
      }
    },
  );

  test('one may be a symlink, and is followed when it is turned elsewhere', async () => {
    const home = tempFolder({ '.hidden/one/a.md': 'heron', 'two/b.md': 'heron' });
    symlinkSync(`${home}/.hidden/one`, `${home}/root`);
    const server = serve(`${home}/root`);
    expect(await server.found('heron')).toEqual(['a.md']);
    symlinkSync(`${home}/two`, `${home}/next`);
    renameSync(`${home}/next`, `${home}/root`);
    expect(await server.found('heron')).toEqual(['b.md']);
    await expect(server.read(`${home}/.hidden/one/a.md`)).rejects.toMatchObject(failure('outside_roots'));
  });

  test('journal.vault is a root too, and the only one that the journal reads', async () => {
    const [root, journal] = [tempFolder({ 'a.md': 'heron' }), tempFolder({ 'day.md': 'heron' })];
    const server = serve(root, { journal: { vault: journal } });
    expect(await server.found('heron')).toEqual([`${journal}/day.md`, 'a.md']);
    const answer = await server.text('search_journal', { query: 'heron' });
    expect([answer.includes('day.md'), answer.includes('a.md')]).toEqual([true, false]);
  });

  test('a missing one is named, holds up no other, and is read once it is there', async () => {
    const missing = `${tempFolder()}/later`;
    const [alone, beside] = [serve(missing), serve([missing, tempFolder({ 'a.md': 'heron' })])];
    await expect(alone.found('heron')).rejects.toMatchObject(failure('not_found', /later does not exist/));
    await expect(alone.listed('.')).rejects.toMatchObject(failure('not_found', /later does not exist/));
    expect(await beside.found('heron')).toHaveLength(1);
    expect((await beside.status()).warnings).toContain(`The root ${missing} does not exist.`);
    writeFiles(missing, { 'b.md': 'heron' });
    expect(await alone.found('heron')).toEqual(['b.md']);
  });
});
