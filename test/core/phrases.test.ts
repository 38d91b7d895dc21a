// The sections of a phrase are kept between queries.

import { expect, test } from 'vitest';
import { ALL_FIELDS, Core, Field, FULL_WEIGHT, Role } from '../../src/core/core.js';
import { formOf } from '../../src/core/ranker.js';
import { put } from './indexed.js';

function indexOf(texts) {
  const core = new Core();
  for (const [file, text] of texts.entries()) put(core, file, `${file}.md`, text);
  core.commit();
  const scoresOf = (phrase, fields = ALL_FIELDS) => {
    const words = phrase
      .split(' ')
      .map((word) => core.vocabulary.spellingsOf(word).map(({ id }) => formOf(id, FULL_WEIGHT)));
    const query = { clauses: [{ role: Role.Optional, count: 1, words }], fields };
    return [...core.ranker.scoreFiles(query, new Uint32Array(texts.length).fill(1)).scores];
  };
  const holdersOf = (...query) => scoresOf(...query).flatMap((score, file) => (score > 0 ? file : []));
  return { core, scoresOf, holdersOf };
}

test('a phrase, and a word in one field, are found afresh for other fields and after an edit', () => {
  const { core, holdersOf } = indexOf(['grey heron', '# grey heron', 'heron grey', 'a b c d e f g '.repeat(99)]);
  const all = () => [
    holdersOf('grey heron'),
    holdersOf('grey heron', 1 << Field.Heading),
    holdersOf('grey', 1 << Field.Heading),
  ];
  expect(all()).toEqual([[0, 1], [1], [1]]);
  put(core, 2, '2.md', '# a grey heron');
  core.commit();
  expect(all()).toEqual([
    [0, 1, 2],
    [1, 2],
    [1, 2],
  ]);
});

test('more occurrences than a kept posting can count still count', () => {
  const textOf = (count) => `${'grey heron '.repeat(count)}${'heron x '.repeat(400 - count)}`;
  const [fewer, more] = indexOf([textOf(300), textOf(390)]).scoresOf('grey heron');
  expect(more).toBeGreaterThan(fewer);
});

test('phrases are still right once the kept ones have outgrown their room', () => {
  const words = Array.from({ length: 60 }, (_, i) => `w${i}`);
  const { holdersOf } = indexOf(Array.from({ length: 1500 }, (_, file) => words.slice(file % 2).join(' ')));
  for (let round = 0; round < 2; round++) {
    const counts = words.slice(1).map((word, i) => holdersOf(`${words[i]} ${word}`).length);
    expect(counts).toEqual([750, ...Array(58).fill(1500)]);
  }
});
