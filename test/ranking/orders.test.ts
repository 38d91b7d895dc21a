// Each constant and signal of the ranking, as an order between notes that differ in that alone. No constant is imported,
// so changing one fails a test here, and the new order has to be written down.

import { describe, expect, test } from 'vitest';
import { many, vaultOf } from '../support/tool-vault.js';

const USUAL_LENGTH = 200;
const times = (count, word) => Array(count).fill(word).join(' ');

/** `text`, filled up to `length` words. */
const padded = (text, length = USUAL_LENGTH) => `${text} ${times(length - text.match(/\w+/g).length, 'reed')}`;

/** The names of `notes` as `search` orders them, among `others`. */
async function orderOf(query, notes, others = {}) {
  const files = Object.entries({ ...others, ...notes }).map(([name, text]) => [`${name}.md`, text]);
  const args = { query, compact: false, per_file: 1, limit: 100, max_chars: 100_000 };
  const found = await vaultOf(Object.fromEntries(files)).paths('search', args);
  return found.map((path) => path.replace(/\.md$/, '')).filter((name) => name in notes);
}

/** The notes are given best first. Ties go by path, so each test names them against the alphabet where it can. */
async function expectOrder(query, notes, others) {
  expect(await orderOf(query, notes, others)).toEqual(Object.keys(notes));
}

describe('BM25', () => {
  /** These fill the hits that are reranked, so the notes behind them are ordered by BM25 alone. */
  const leaders = (words) => many(60, (i) => [`leader${i}`, padded(times(40, words))]);

  test('k1: two words of the query are worth more than five of one, and less than six', async () => {
    const notes = { six: padded(times(6, 'heron')), both: padded('heron egret'), five: padded(times(5, 'egret')) };
    await expectOrder('heron egret', notes, leaders('heron egret'));
  });

  test('b: a second mention makes up for 3.1 times the length, and not for 3.5 times', async () => {
    const notes = { long: padded('heron heron', 310), short: padded('heron', 100), longer: padded('heron heron', 350) };
    await expectOrder('heron', notes, leaders('heron'));
  });

  test('a rare word is worth more than a common one', async () => {
    const others = { ...leaders('heron egret'), ...many(20, (i) => [`common${i}`, padded('heron')]) };
    await expectOrder('heron egret', { rare: padded('egret'), common: padded('heron') }, others);
  });

  // A title, an alias, a tag and a link also count once for where they stand. Each note has the word twice, so that it
  // falls between two others and ties with none.
  test.each([
    ['a heading', 2, 'note', '## heron pond heron\n'],
    ['the name', 4, 'heron pond heron', 'pond'],
    ['the title', 4, 'note', '---\ntitle: heron pond heron\n---\n'],
    ['an alias', 4, 'note', '---\naliases: [heron pond heron]\n---\n'],
    ['a tag', 3, 'note', '#heron/pond #heron/lake'],
    ['a property', 1, 'note', '---\nbird: heron pond heron\n---\n'],
    ['a link', 2, 'note', '[[heron pond]] [[heron lake]]'],
  ])('a word in %s is worth %i in the body', async (_, worth, name, text) => {
    const mentions = (count) => padded(times(count, 'heron'));
    const notes = { more: mentions(2 * worth + 1), [name]: padded(`${text}\nmarsh`), fewer: mentions(2 * worth - 1) };
    await expectOrder('heron', notes, leaders('heron'));
  });
});

describe('reranking', () => {
  const bystanders = many(30, (i) => [`bystander${i}`, padded('marsh')]);

  test('a heading that is the query beats a longer one that holds it', async () => {
    const notes = { whole: padded('## Heron\nby the pond'), part: padded('## Heron by the pond\nheron') };
    await expectOrder('heron', notes, bystanders);
  });

  test('a heading lifts a note over fifteen that repeat the word', async () => {
    const repeaters = many(15, (i) => [`repeater${i + 10}`, padded(times(5, 'heron'))]);
    await expectOrder('heron', { titled: padded('## Heron\nmarsh'), ...repeaters }, bystanders);
  });

  test('words that stand closer come first', async () => {
    const apart = (gap) => padded(`heron ${times(gap, 'reed')} egret`);
    await expectOrder('heron egret', { touching: apart(0), near: apart(3), far: apart(100) }, bystanders);
  });

  test("a file's name supplies the word that a later section leaves unsaid", async () => {
    const text = `${padded('marsh')}\n\n## Food\n${padded(times(3, 'eel'))}`;
    const others = { ...bystanders, ...many(12, (i) => [`other${i}`, padded('heron')]) };
    const notes = { 'the heron of the old mill pond': text, 'the egret of the old mill pond': text };
    await expectOrder('heron eel', notes, others);
  });

  test('a query that is a whole alias puts that note above any text', async () => {
    const notes = {
      wader: padded('---\naliases: [grey heron]\n---\nmarsh', 600),
      essay: `## Grey heron\n${times(20, 'grey heron')}`,
    };
    await expectOrder('grey heron', notes, bystanders);
  });

  test('a sentence that is typed in full beats a heading that has its words', async () => {
    const notes = {
      sentence: padded('the heron waits by the weir', 600),
      headed: '## Weir heron waits\nheron waits weir',
    };
    await expectOrder('the heron waits by the weir', notes, bystanders);
  });

  test('a stub that is one word of a question stays behind a passage that has two', async () => {
    const notes = { passage: padded(`images ${times(50, 'reed')} smaller`), stub: '## Images' };
    await expectOrder('how do I get images smaller in print', notes, { ...bystanders, printer: padded('print') });
  });

  test('a heading that is the word beats one that only starts with it', async () => {
    const notes = { word: padded('## Heron\nmarsh'), longer: padded(`## Heronry\n${times(4, 'heron')}`) };
    await expectOrder('heron', notes, bystanders);
  });

  test('the text around a section supplies the word that it leaves unsaid', async () => {
    const before = (word) => `${padded(word)}\n\n## Food\n${padded(times(3, 'eel'))}`;
    const others = { ...bystanders, ...many(12, (i) => [`other${i}`, padded('heron')]) };
    await expectOrder('heron eel', { near: before('heron'), apart: before('egret') }, others);
  });

  test('small talk counts less in a question than its subject', async () => {
    const notes = { subject: padded('heron'), chat: padded('remember') };
    await expectOrder('do you remember the heron', notes, { ...bystanders, other: padded('heron') });
  });

  describe('feedback', () => {
    const TOPIC = times(5, 'valve gauge pipe');
    const others = {
      ...bystanders,
      ...many(3, (i) => [`best${i}`, padded(`boiler pressure drops overnight ${TOPIC}`)]),
    };
    const related = padded(`pressure drops ${TOPIC}`);
    const shorter = padded('pressure drops deadline manager meeting', USUAL_LENGTH - 20);

    test('in a query of four words lifts the note that shares the terms of the best hits', async () => {
      await expectOrder('boiler pressure drops overnight', { related, shorter }, others);
    });

    test('leaves a query of three words to what it says', async () => {
      await expectOrder('boiler pressure drops', { shorter, related }, others);
    });
  });
});
