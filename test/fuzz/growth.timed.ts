// Looks for inputs on which a parser's time grows faster than their size. Only `npm run fuzz` runs this.

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Core } from '../../src/core/core.js';
import { put, runs } from '../core/indexed.js';
import { armor } from '../core/tokens.js';
import { PARSERS } from './parsers.js';

const SMALL_CHARS = 16_000;
const GROWTH = 8;
/** Linear time grows 8 times and quadratic time 64 times. Caches and the collector blur the first. */
const MAX_TIME_GROWTH = 24;
const TOO_SHORT_TO_TELL_MS = 10;
const RANDOM_SHAPES = 500;

/** Aimed at searches for a closer, and at text that is used more than once. */
const AIMED_SHAPES = [
  ['', '![', 'a', '](b)', ''],
  ['', '[', 'a', ']', '\n\n[a]: b'],
  ['', '[a]', '\n\n[a]: ', 'b', ''],
  ['', '[a](', '', '()', ''],
  ['', '> - ', 'a', '\n', ''],
  ['a $$', '\n$$ $$', '', '', ''],
  ['', '$a', '', '\\$', ''],
  ['', '<a b=', '', '<!--', ''],
  ['- [ ] ', '[a:: ', '', '[]', ''],
  ['- [ ] a\n', 'tags:: a\n', '', '', ''],
  ['a:: ', '[[a]] ', '', '1,', ''],
  ['- [ ] a 📅', ' ', 'DEADLINE: <2026-03-04', ' ', ''],
  ['', 'Bearer:', '', 'bearer=a-', ''],
  ['', `${armor('BEGIN')}\nComment:`, '', '\n', armor('END', 'CERTIFICATE')],
];

/** Processor time, which other programs disturb less than they do the clock. */
function timeOf(run, text) {
  const start = process.cpuUsage();
  run(text);
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

/** Two runs of repeats, as in `[[[[a]]]]`, with something before, between and after. */
function fill([before, first, between, second, after], chars) {
  const count = Math.ceil(chars / (first + second).length);
  return before + first.repeat(count) + between + second.repeat(count) + after;
}

/** A shape that seems slow is measured again, and the best times count. */
function measure(run, shape) {
  const texts = [fill(shape, SMALL_CHARS), fill(shape, SMALL_CHARS * GROWTH)];
  let [small, large] = [Infinity, Infinity];
  const isSlow = () => large > TOO_SHORT_TO_TELL_MS && !(large <= small * MAX_TIME_GROWTH && large < Infinity);
  for (let attempt = 0; attempt < 5 && isSlow(); attempt++) {
    small = Math.min(small, timeOf(run, texts[0]));
    large = Math.min(large, timeOf(run, texts[1]));
  }
  return { shape, small, large, isSlow: isSlow() };
}

test('quadratic time is noticed', () => {
  const seekCloserFromEachOpener = (text) => /\[.*\]/.test(text);
  expect(measure(seekCloserFromEachOpener, ['', '['.padEnd(100), '', '', '']).isSlow).toBe(true);
});

test.each(Object.entries(PARSERS))('%s takes linear time', (name, { pieces, run }) => {
  const some = (minLength, maxLength) =>
    fc.array(fc.constantFrom(...pieces), { minLength, maxLength }).map((parts) => parts.join(''));
  const shape = fc.tuple(some(0, 2), some(1, 3), some(0, 1), some(0, 2), some(0, 1));
  const shapes = [
    ...AIMED_SHAPES,
    ...pieces.flatMap((piece) => ['', ' ', 'a', '\n'].map((filler) => ['', piece + filler, '', '', ''])),
    ...fc.sample(shape, { ...runs(1), numRuns: RANDOM_SHAPES }),
  ];
  const results = shapes.map((shape) => measure(run, shape));
  const slowest = results.reduce((a, b) => (b.large > a.large ? b : a));
  const time = `${slowest.large.toFixed(0)} ms for ${SMALL_CHARS * GROWTH} characters`;
  console.log(`${name}: ${shapes.length} shapes; the slowest, ${JSON.stringify(slowest.shape)}, took ${time}`);
  expect(results.filter((result) => result.isSlow)).toEqual([]);
});

test.each(['[[index]]', '[[@/index]]'])('%s among files of one name takes linear time', (link) => {
  const run = (text) => {
    const core = new Core();
    const count = text.length / 8;
    for (let file = 0; file < count; file++) put(core, file, `posts/${file}/index.md`, link.replace('@', file >> 1));
    core.commit();
    core.resolver.graph('', true);
  };
  expect(measure(run, ['', 'a', '', '', ''])).toMatchObject({ isSlow: false });
});
