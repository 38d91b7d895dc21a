import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runCli } from '../support/built.js';
import { serve } from '../support/server.js';
import { tempFolder } from '../support/temp-folder.js';
import { many, vaultOf } from '../support/tool-vault.js';

const day = (i) => `2026-01-${String(i + 1).padStart(2, '0')}`;
const NOTES = {
  ...many(30, (i) => [`Days/2026/${day(i)}.md`, `steps:: ${5000 + i}\npaid:: ${i + 1} EUR\n#daily [[Home]]\n`]),
  ...many(9, (i) => [
    `Books/b${i}.md`,
    `---\nstatus: ${i < 6 ? 'read' : i < 7 ? 'Read' : 'wanted'}\nauthor: [[Ann]]\nended: ${day(i)}\nshelf: {row: ${i}}\n---\n`,
  ]),
  'Home.md': '```dataview\nLIST\n```\n- [ ] one [effort:: 3]\n- [x] two\n',
  'About.md': 'I use dataview.',
  'Books.base': 'views: []',
  'Data/costs.csv': 'a\n1\n',
};

test('says what a vault holds', async () => {
  expect((await vaultOf(NOTES).text('overview')).split('\n')).toEqual([
    '41 notes, 1 .base, 1 .csv, 1 open task.',
    'Days/2026/ 30: steps (number 5000..5029), paid (amount 1 EUR..30 EUR), #daily',
    'Books/ 9: status (read 6, Read 1, wanted 2), author ([[Ann]] 9), ended (date 2026-01-01..2026-01-09), shelf.row (number 0..8)',
    './* 2, Data/ 1 .csv',
    'Notes named by day: Days/ 30 (2026-01-01 to 2026-01-30)',
    'Dashboards: Home.md, Books.base',
    'Tables: Data/costs.csv',
    'Most linked: Home.md 30',
    'Tags: #daily 30',
  ]);
});

test('goes down to a folder whose notes have properties of their own', async () => {
  const { text } = vaultOf({
    ...many(4, (i) => [`Work/Clients/c${i}.md`, 'rate:: 90\nkind:: x']),
    ...many(5, (i) => [`Work/Plans/p${i}.md`, 'kind:: x']),
    'a.md': '',
  });
  expect(await text('overview')).toMatch(
    /^Work\/ 9 \[Plans\/ 5, Clients\/ 4\]: kind \(x 9\)\nWork\/Clients\/ 4: rate/m,
  );
});

test('stays short, says what it left out, and keeps a small folder beside large ones', async () => {
  const keys = (i) => Array.from({ length: 40 }, (_, k) => `key${i % 12}x${k}:: v${i % 7}`).join('\n');
  const { text, json } = vaultOf({
    ...many(240, (i) => [`f${i % 12}/n${i}.md`, `${keys(i)}\n#t${i}`]),
    ...many(3, (i) => [`Trips/t${i}.md`, 'country:: Peru']),
  });
  const answer = await text('overview');
  expect(answer.length).toBeGreaterThan(1700);
  expect(answer.length).toBeLessThanOrEqual(2000);
  expect(answer).toMatch(/Trips\/ 3: country/);
  expect(answer).toMatch(/\+\d+ properties[\s\S]*hint: .*folder/);
  expect(await text('overview', { folder: 'f3' })).toContain('key3x39');
  for (const max_chars of [200, 600, 9000]) {
    expect((await text('overview', { max_chars })).length).toBeLessThanOrEqual(max_chars);
    expect((await json('overview', { max_chars, compact: false })).notes).toBe(243);
  }
});

test("counts a property's values by their spelling, and names the nearest for an unknown one", async () => {
  const { text, json } = vaultOf(NOTES);
  expect(await text('overview', { property: 'Status' })).toBe(
    'Status (text) in 9 notes: Books/ 9\nread: 6\nRead: 1\nwanted: 2',
  );
  expect((await json('search', { prop: ['status=read'], compact: false })).total).toBe(7);
  expect(await text('overview', { property: 'steps', max_chars: 200 })).toMatch(
    /5000\.\.5029[\s\S]*\n\+\d+ values\nhint/,
  );
  await expect(text('overview', { property: 'stauts' })).rejects.toThrow('Did you mean: status?');
  await expect(text('overview', { property: 'effort' })).rejects.toThrow(/Only tasks have/);
  await expect(text('overview', { property: 'steps', folder: 'Books' })).rejects.toThrow(/outside/);
});

test('shows nothing that is excluded, and names no tool that is off', async () => {
  const files = {
    ...many(300, (i) => [`n${i}.md`, `#tag${i}`]),
    ...many(3, (i) => [`Private/2020-01-0${i + 1}.md`, '---\ndiagnosis: gout\n---\n#ill [[n1]]\n- [ ] x']),
  };
  const { text } = vaultOf(files, () => ({ excluded_folders: ['Private'], tools: ['overview'] }));
  expect(await text('overview')).not.toMatch(/Private|diagnosis|ill|2020|task|linked|list_tags/);
  await expect(text('overview', { property: 'diagnosi' })).rejects.not.toThrow(/diagnosis/);
});

test("leaves a template's placeholders out, and counts the tasks that list_tasks lists", async () => {
  const { text, json } = vaultOf({
    '.obsidian/templates.json': '{"folder":"Templates"}',
    'Templates/Day.md': '---\nmood: "{{mood}}"\n---\n- [ ] fill in',
    'a.md': '- [ ] one\n- [/] two\n- [-] three\n- TODO four',
  });
  expect(await text('overview')).not.toContain('mood');
  const { total } = await json('list_tasks', { compact: false });
  expect((await json('overview', { compact: false })).open_tasks).toBe(total);
});

test('covers several roots, and an empty one', async () => {
  const [one, two] = [tempFolder({ 'A/a.md': 'size:: 1\n#x' }), tempFolder({ 'B/b.md': 'size:: 2\n#x' })];
  const server = serve(one, { roots: [one, two] });
  expect(await server.text('overview', {})).toMatch(/^2 notes\.\n.*A\/ 1: size.*\n.*B\/ 1: size.*\nTags: #x 2$/);
  expect(await server.text('overview', { property: 'size' })).toContain('in 2 notes');
  expect(await vaultOf({}).text('overview')).toMatch(/^0 notes\.\nhint: There are no files in /);
});

test('the command prints a page', () => {
  const root = tempFolder(NOTES);
  expect(runCli(root, ['overview']).stdout).toMatch(/^Books\/ 9\n {2}status +9 notes {2}read 6, Read 1, wanted 2$/m);
  writeFileSync(`${root}/Books/new.md`, 'status:: wanted');
  expect(runCli(root, ['overview', '--property', 'status']).stdout).toMatch(/^ +3 {2}wanted$/m);
});

test('no hint explains a +N that the answer does not show', async () => {
  const { text } = vaultOf({ 'a.md': [...'abcdef'].map((key) => `${key}:: ${'pine '.repeat(7)}`).join('\n') });
  for (let max_chars = 100; max_chars < 300; max_chars += 20) {
    const answer = await text('overview', { max_chars });
    if (answer.includes('+N')) expect(answer).toMatch(/\+\d/);
  }
});

test('counts the open tasks that list_tasks lists', async () => {
  const { json } = vaultOf({
    '.obsidian/community-plugins.json': '["obsidian-tasks-plugin", "tasknotes"]',
    '.obsidian/plugins/obsidian-tasks-plugin/data.json': '{"globalFilter": "#do"}',
    '.obsidian/templates.json': '{"folder": "Forms"}',
    'a.md': '- [ ] #do sow\n- [/] #do dig\n- [x] #do rake\n- [ ] hoe\n  #do\n- NOW #do rest',
    'Board.md': '---\nkanban-plugin: basic\n---\n## Soon\n- [ ] #do mow\n\n***\n\n## Archive\n- [ ] #do weed',
    'Forms/a.md': '- [ ] #do',
    'Prune.md': '---\ntags: task\n---\n',
  });
  expect((await json('overview', { compact: false })).open_tasks).toBe(4);
  expect((await json('list_tasks', { compact: false })).total).toBe(4);
});

test('names the last of a few values in place of "+1", at any size', async () => {
  const statuses = ['next', 'next', 'next', 'done', 'done', 'paused'];
  const others = Array.from({ length: 40 }, (_, i) => `key${i}: 1`).join('\n');
  const { text } = vaultOf(many(6, (i) => [`n${i}.md`, `---\nstatus: ${statuses[i]}\n${others}\n---\n`]));
  const listed = new Set();
  for (let max_chars = 250; max_chars < 900; max_chars += 25)
    listed.add(/status \((.*?)\)/.exec(await text('overview', { max_chars }))?.[1]);
  expect(listed).toContain('next 3, done 2, paused 1');
  expect(listed).not.toContain('next 3, done 2, +1');
});

test('counts a note once for a tag that it spells in two ways', async () => {
  const { text } = vaultOf({ 'a.md': '#work #Work', 'b.md': '#work', 'c.md': '#WORK #work' });
  expect(await text('overview')).toContain('Tags: #work 3');
});

test('gives no values of a property whose key names a secret', async () => {
  const notes = many(3, (i) => [`n${i}.md`, `---\nwifi_password: sunshine all day\npin: 47${i}\nroom: attic\n---\n`]);
  expect(await vaultOf(notes).text('overview')).toBe('3 notes.\n./ 3: wifi_password, pin, room (attic 3)');
});

test.each([
  'password gmail',
  'Passwort Bank',
  'senha banco',
  'Пароль от почты',
  'password.bank',
  'ПАРОЛЬ',
  'CONTRASEÑA',
  'pw',
  '令牌',
])('gives no values of the property %s, wherever its label stands and in any case', async (key) => {
  const notes = many(3, (i) => [`n${i}.md`, `---\n${key}: blue horse\nroom: attic\n---\n`]);
  const answer = await vaultOf(notes).text('overview');
  expect(answer).toContain('room (attic 3)');
  expect(answer).not.toContain('horse');
});
