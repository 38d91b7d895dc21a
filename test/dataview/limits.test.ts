import { expect, test } from 'vitest';
import { LIMITS } from '../../src/support/limits.js';
import { failure } from '../support/server.js';
import { lower, queriesOver } from './ask.js';

const TEN = 'list(0,1,2,3,4,5,6,7,8,9)';
const repeated = (count, make) => Array.from({ length: count }, (_, at) => make(at)).join(' ');

async function expectRefusal(query, words) {
  const { json } = queriesOver({ 'a.md': `~~~dataview\n${query}\n~~~` });
  const { results } = await json('query', { file: 'a', format: 'json' });
  expect(results).toEqual([{ line: 1, code: 'too_large', error: expect.stringMatching(words) }]);
}

test.each([
  ['a long query', `LIST "${'a'.repeat(20_000)}"`, /20000/],
  ['brackets', `LIST ${'('.repeat(5000)}`, /200 levels/],
  ['negations', `LIST ${'!'.repeat(15_000)}a`, /200 levels/],
  ['a chain of conditions', `LIST WHERE a${'&a'.repeat(9000)}`, /200 levels/],
  ['a chain of fields', `LIST a${'.a'.repeat(300)}`, /200 levels/],
  ['sources', `LIST FROM ${'-'.repeat(15_000)}#a`, /200 levels/],
  ['clauses', `LIST ${repeated(300, () => 'GROUP BY 1')}`, /200 levels/],
  ['recursion', 'LIST ((f) => map([f], f))((f) => map([f], f))', /200 levels/],
  ['lists in lists', 'LIST length(reduce(split("a" * 300, ""), (a, b) => [a]))', /200 levels/],
  ['rows in rows', 'LIST string(reduce(split("a" * 20000, ""), (a, b) => row))', /200 levels/],
  ['rows', `LIST ${repeated(7, (at) => `FLATTEN ${TEN} AS x${at}`)}`, /rows than the limit/],
  ['a repeated text', 'LIST "ab" * 999999999999', /makes a value/],
  ['padding', 'LIST padleft("a", 999999999999)', /makes a value/],
  ['a joined text', 'LIST join(split("a" * 99999, ""), "b" * 99999)', /makes a value/],
  ['a replacement', 'LIST regexreplace("a" * 99999, "a", "$`")', /makes a value/],
  [
    'a list that holds one list many times',
    `LIST 1 ${repeated(40, () => 'FLATTEN [[ [a, a] ][0]] AS a')}`,
    /makes a value/,
  ],
  ['many texts', `LIST length("a" * 9000000) FLATTEN ${TEN} AS a FLATTEN ${TEN} AS b`, /characters in all/],
  ['a long search', 'LIST contains("a" * 900000, "a" * 90000 + "b")', /very long text/],
  ['a long pattern', 'LIST regextest("a" * 5000, "")', /limit is 4000/],
])('%s past the limit', (_, query, words) => expectRefusal(query, words));

test.each(['(a+)+$', `${'a*'.repeat(14)}b`, `${'(a|a)'.repeat(40)}b`])('the pattern %s is stopped', (pattern) => {
  lower('patternMs', 30);
  return expectRefusal(`LIST regextest("${pattern}", "a" * 60 + "!")`, /pattern .* ran past/);
});

test('a direct query may be as long as one in a note', async () => {
  const { rows } = queriesOver({ 'a.md': '' });
  const ofLength = (chars) => `LIST WITHOUT ID length("${'a'.repeat(chars - 26)}")`;
  expect(await rows(ofLength(20_000))).toEqual([[19_974]]);
  await expect(rows(ofLength(20_001))).rejects.toMatchObject(failure('too_large', /limit is 20000/));
});

test('time and memory have limits', async () => {
  const many = 'FLATTEN [split("a" * 3000, "")] AS l';
  lower('evaluationMemoryBytes', 5_000_000);
  await expectRefusal(`LIST length(map(l, (x) => reduce(l, (a, b) => (c) => a))) ${many}`, /more memory/);
  lower('evaluationMs', 30);
  Object.assign(LIMITS, { evaluationMemoryBytes: 1e9 });
  await expectRefusal(`LIST any(l, (a) => any(l, (b) => any(l, (c) => 0))) ${many}`, /ran past the limit/);
});

test('no name reaches a prototype, and a note may use any', async () => {
  const { value } = queriesOver({ 'a.md': '---\n__proto__: {polluted: 1}\nbox: {}\n---\n- a' });
  const holders = ['file', 'box', '{}', 'file.lists[0]', '[[a]]', 'date(now)', 'dur(1 d)', 'meta([[a]])'];
  const names = holders.flatMap((holder) => [`${holder}.constructor`, `${holder}["toString"]`]);
  expect(await value(`nonnull([constructor, polluted, ${names}])`)).toEqual([]);
  expect(JSON.stringify(await value('[row["__proto__"], object("__proto__", 2)]'))).toBe(
    '[{"polluted":1},{"__proto__":2}]',
  );
  await expect(value('constructor("a")')).rejects.toMatchObject(failure('invalid_argument', /no function/));
});

test('nothing leads to an excluded note', async () => {
  const files = { 'a.md': 'to:: [[c]]\n[[Private/c]]', 'Private/c.md': 'code:: 4711\n#secret [[a]]\n- [ ] 4711' };
  const { value, answer } = queriesOver(files, () => ({ excluded_folders: ['Private'] }));
  const ways =
    '[to.code, [[c]].code, link("Private/c.md").code, link("./Private/c").code, file.outlinks.code, file.inlinks]';
  expect(await value(ways)).toEqual([null, null, null, null, [null, null], []]);
  for (const query of ['LIST pi FROM "Privat"', 'TASK FROM #secre OR "Private" OR outgoing([[a]]) OR [[a]]']) {
    expect(JSON.stringify(await answer(query))).not.toMatch(/4711|code|secret|c\.md|mean: Private/);
  }
  await expect(answer('LIST', { this: 'Private/c' })).rejects.toMatchObject(failure('not_found'));
});
