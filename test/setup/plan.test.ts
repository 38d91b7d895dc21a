import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applyChanges } from '../../src/setup/plan/apply.js';
import { changeTo } from '../../src/setup/plan/changes.js';
import { JsonText } from '../../src/setup/plan/json-text.js';
import { withBlock, withoutBlock } from '../../src/setup/plan/marked-block.js';
import { leadingWords, shellCommand } from '../../src/setup/shell.js';
import { tempFolder } from '../support/temp-folder.js';
import { snapshot } from './home.js';

const SEEDED = { seed: 8, numRuns: 300 };

describe('editing JSON', () => {
  test('adding and removing an entry gives the same text, in any style', () => {
    const styles = fc.tuple(
      fc.constantFrom('', '  ', '    ', '\t'),
      fc.constantFrom('\n', '\r\n'),
      fc.constantFrom('', '\uFEFF'),
    );
    const own = fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 2 }), { maxKeys: 3 });
    fc.assert(
      fc.property(own, fc.array(fc.string(), { maxLength: 2 }), styles, (inner, list, [indent, lineEnd, mark]) => {
        const source = JSON.stringify({ inner, list }, null, indent).replaceAll('\n', lineEnd) + lineEnd;
        const json = new JsonText('f', mark + source);
        json.set(['inner', 'our own long key', 'args'], ['a']);
        json.set(['list', list.length], { b: 1 });
        const before = JSON.parse(source);
        expect(JSON.parse(json.text.slice(mark.length))).toEqual({
          inner: { ...before.inner, 'our own long key': { args: ['a'] } },
          list: [...list, { b: 1 }],
        });
        expect(json.text.replaceAll(lineEnd, '')).not.toContain('\n');
        json.remove(['inner', 'our own long key']);
        json.remove(['list', list.length]);
        expect(json.text).toBe(mark + source);
      }),
      SEEDED,
    );
  });

  test('new lines take the indent of the file, and numbers and escapes keep their spelling', () => {
    const json = new JsonText('f', '{\n\t"n": 1.50e30, "s": "\\u00e9"\n}');
    json.set(['a', 0], 1);
    expect(json.text).toBe('{\n\t"n": 1.50e30, "s": "\\u00e9",\n\t"a": [\n\t\t1\n\t]\n}');
  });

  test('of two equal keys, the one that hosts read is edited', () => {
    const json = new JsonText('f', '{"a": [1], "a": [2]}');
    json.set(['a', 1], 3);
    expect(json.text).toBe('{"a": [1], "a": [2, 3]}');
  });

  test.each([
    ['{\n  "a": 1\n  "b": 2\n}', 'line 3, column 3: invalid JSON (comma expected)'],
    ['{"a": 1,}', 'line 1, column 9'],
    ['{\r\n// mine\r\n}', 'line 2, column 1'],
    ['{} x', 'line 1, column 4'],
    ['[]', 'line 1, column 1: the top level must be an object'],
  ])('%j is refused with its place', (text, message) => {
    expect(() => new JsonText('f', text)).toThrow(`f, ${message}`);
  });
});

describe('a marked block', () => {
  test('comes out again without a trace, and going in twice is going in once', () => {
    const text = fc.array(fc.constantFrom('a', ' ', '\n', '$&', '# b')).map((parts) => parts.join(''));
    fc.assert(
      fc.property(fc.option(text), fc.constantFrom('\n', '\r\n'), (plain, lineEnd) => {
        const original = plain?.replaceAll('\n', lineEnd) ?? null;
        const once = withBlock('f', original, 'one\ntwo');
        expect(withBlock('f', once, 'one\ntwo')).toBe(once);
        expect(withoutBlock('f', once)).toBe(original);
      }),
      SEEDED,
    );
  });

  test('leaves lines that were added below it on lines of their own', () => {
    expect(withoutBlock('f', `${withBlock('f', 'above', 'x')}below\n`)).toBe('above\nbelow\n');
  });

  test.each(['```md\nBLOCK```\n', '\uFEFF~~~\r\nBLOCK~~~\r\n', '````\n```\nBLOCK```\n````\n', '---\nBLOCK---\n'])(
    "inside %j is the person's example, and stays",
    (around) => {
      const example = around.replace('BLOCK', withBlock('f', null, 'theirs'));
      const once = withBlock('f', example, 'old');
      expect(withBlock('f', once, 'ours')).toBe(once.replace('old', 'ours'));
      expect([once.startsWith(example), withoutBlock('f', once)]).toEqual([true, example]);
    },
  );

  test('is not put into a fence that is never closed', () => {
    expect(() => withBlock('f', 'a\n```js\ncode\n', 'x')).toThrow('f, line 2: ```js is never closed');
  });

  test('with a marker missing is refused', () => {
    expect(() => withBlock('f', 'a\n<!-- node-search:begin -->\nmine', 'x')).toThrow('f, line 2');
  });
});

describe('applying changes', () => {
  test('a file edited since the plan stops it, and the earlier changes are taken back', () => {
    const folder = tempFolder({ changed: 'old', deleted: 'old', moved: 'old', edited: 'old' });
    const at = (name: string) => path.join(folder, name);
    const changes = [
      ...changeTo(at('changed'), 'new', ''),
      ...changeTo(at('deleted'), null, ''),
      ...changeTo(at('deep/er/made'), 'new', ''),
      { kind: 'move', path: at('moved'), to: at('else/where'), purpose: '' } as const,
      ...changeTo(at('edited'), 'new', ''),
    ];
    writeFileSync(at('edited'), 'theirs');
    const before = snapshot(folder);
    expect(() => applyChanges(changes)).toThrow('edited after the plan was made. Nothing was changed.');
    expect(snapshot(folder)).toEqual(before);
  });
});

test('a quoted command gives the same words to a shell and to our own reader', () => {
  const word = fc.string({ unit: fc.constantFrom(...'a \'"\\$`;&|*~#!\n=é') });
  const words = fc.sample(word, SEEDED);
  const printed = execFileSync('sh', ['-c', shellCommand(['printf', '%s\\0', ...words])], { encoding: 'utf8' });
  expect(printed.split('\0').slice(0, -1)).toEqual(words);
  expect(leadingWords(shellCommand(words))).toEqual({ words, rest: '' });
});
