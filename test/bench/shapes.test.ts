import { createHash } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import yaml from 'js-yaml';
import { afterAll, expect, test } from 'vitest';
import { listFiles } from '../../bench/data/files.js';
import { Random } from '../../bench/data/random.js';
import { hasUnspaced, unspacedPartsOf } from '../../bench/data/unspaced.js';
import { SHAPES, writeVault } from '../../bench/data/vault.js';
import { Workload } from '../../bench/data/workload.js';

const top = mkdtempSync(path.join(tmpdir(), 'bench shapes '));
afterAll(() => rmSync(top, { recursive: true }));

const notesOf = (shape, count, seed = 1) => [...SHAPES[shape].notesOf(new Random(seed), count)];
const meanOf = (notes, measure) => notes.reduce((sum, { text }) => sum + measure(text), 0) / notes.length;
const sizeOf = (text) => Buffer.byteLength(text);
const matches = (pattern) => (text) => text.match(pattern)?.length ?? 0;
const [headingsOf, linksOf] = [matches(/^#+ /gm), matches(/\[\[/g)];
const frontmatterOf = (text) => text.slice('---\n'.length, text.indexOf('\n---\n'));
const keysOf = (text) => Object.keys(yaml.load(frontmatterOf(text))).length;

/** A sample is a small part of its vault, so it may be off by a tenth. */
function expectAbout(measured, stated) {
  expect(measured).toBeGreaterThan(stated * 0.9);
  expect(measured).toBeLessThan(stated * 1.1);
}

test.each(['wiki', 'chinese', 'manual'])('a seed gives one %s vault, with names that any system can hold', (shape) => {
  const notes = notesOf(shape, 37);
  expect(notesOf(shape, 37)).toEqual(notes);
  expect(notesOf(shape, 37, 2)).not.toEqual(notes);
  expect(new Set(notes.map((note) => note.path.toLowerCase())).size).toBe(37);
  expect(notes.filter((note) => /[<>:"\\|?*]/.test(note.path))).toEqual([]);
});

test('the wiki has short pages, a third of them URLs and HTML', () => {
  const notes = notesOf('wiki', 1000);
  const webBytesOf = (text) => sizeOf(text.match(/<[^>\n]+>|\w+:\/\/[^\s)]+/g).join(''));
  expectAbout(meanOf(notes, sizeOf), 2200);
  expectAbout(meanOf(notes, webBytesOf) / meanOf(notes, sizeOf), 0.35);
  expectAbout(meanOf(notes, headingsOf), 5);
  expectAbout(meanOf(notes, linksOf), 6.5);
  expect(meanOf(notes, keysOf)).toBe(3);
});

test('Chinese articles have nine keys, mostly with more than flat values, and characters as often as in real text', () => {
  const notes = notesOf('chinese', 600);
  expectAbout(meanOf(notes, sizeOf), 3800);
  expect(meanOf(notes, keysOf)).toBe(9);
  expect(meanOf(notes, (text) => Number(/\\|: [{|]|^ +\w+:|^\p{sc=Han}/mu.test(frontmatterOf(text))))).toBeCloseTo(
    0.7,
    1,
  );
  expect(notes.filter((note) => !hasUnspaced(path.basename(note.path)))).toEqual([]);

  const counts = new Map();
  for (const { text } of notes)
    for (const character of text.match(/\p{sc=Han}/gu)) counts.set(character, (counts.get(character) ?? 0) + 1);
  const commonestFirst = [...counts.values()].sort((a, b) => b - a);
  const totalOf = (count) => commonestFirst.slice(0, count).reduce((sum, times) => sum + times);
  expect(counts.size).toBeGreaterThan(2500);
  expectAbout(totalOf(100) / totalOf(counts.size), 0.43);
  expectAbout(totalOf(1000) / totalOf(counts.size), 0.9);
});

test('the manual has the same names in 35 languages, and is dense with links', () => {
  const notes = notesOf('manual', 700);
  const namesIn = (folder) => notes.flatMap((note) => note.path.split(new RegExp(`^${folder}/`)).slice(1));
  expect(new Set(notes.map((note) => note.path.split('/')[0])).size).toBe(35);
  expect(namesIn('en')).toHaveLength(20);
  expect(namesIn('th')).toEqual(namesIn('en'));
  // Every language has the same few outlines, so a sample tells the proportions of a section, and not of a page.
  const headings = meanOf(notes, headingsOf);
  expectAbout(meanOf(notes, sizeOf) / headings, 5000 / 8);
  expectAbout(meanOf(notes, linksOf) / headings, 10 / 8);
  expect(meanOf(notes, matches(/\[\[[^\]|]+#[^\]|]+\|/g))).toBeGreaterThan(1);
  for (const script of [
    'Cyrillic',
    'Greek',
    'Arabic',
    'Hebrew',
    'Bengali',
    'Thai',
    'Khmer',
    'Han',
    'Katakana',
    'Hangul',
  ])
    expect(
      notes.some(({ text }) => new RegExp(`\\p{sc=${script}}`, 'u').test(text)),
      script,
    ).toBe(true);
});

test('text without spaces is cut into content words, and into clauses of 10 to 25 characters', () => {
  const clause = '我们需要研究历史和文化';
  expect(unspacedPartsOf(`他说，${clause}。Open ファイルをください`)).toEqual({
    words: ['我们', '需要', '研究', '历史', '文化', 'ファイル'],
    clauses: [clause],
  });
  expect(unspacedPartsOf('研究历史'.repeat(10)).clauses).toEqual(['研究历史'.repeat(6)]);
});

test('a Chinese query is a few short words of a note, or a clause as it stands', () => {
  const folder = path.join(top, 'chinese');
  writeVault(folder, 'chinese', 20);
  const texts = listFiles(folder).map((file) => readFileSync(file, 'utf8'));
  const { shortQueries, longQueries } = new Workload(folder, listFiles(folder));
  const isOfOneNote = (query) => texts.some((text) => query.split(' ').every((part) => text.includes(part)));
  expect([...shortQueries.timed, ...longQueries.timed].filter((query) => !isOfOneNote(query))).toEqual([]);
  expect(shortQueries.timed.filter((query) => !/^(?:\p{sc=Han}{2,4}(?: |$)){1,3}$/u.test(query))).toEqual([]);
  const clauses = longQueries.timed.filter((query) => /^\p{sc=Han}{10,25}$/u.test(query));
  const lists = longQueries.timed.filter((query) => /^(?:\p{sc=Han}{2,4}(?: |$)){6,10}$/u.test(query));
  expect(clauses.length + lists.length).toBe(longQueries.timed.length);
  expect(Math.min(clauses.length, lists.length)).toBeGreaterThan(30);
});

test('the queries of the notes shape stay the same, so that its figures can be compared over time', () => {
  const folder = path.join(top, 'notes');
  writeVault(folder, 'notes', 200);
  const { shortQueries, longQueries, firstQuery } = new Workload(folder, listFiles(folder));
  const digest = createHash('sha256').update(JSON.stringify([shortQueries, longQueries, firstQuery]));
  expect(digest.digest('hex').slice(0, 16)).toBe('139b725b35f6db12');
});
