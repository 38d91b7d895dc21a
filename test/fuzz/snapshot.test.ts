import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Core } from '../../src/core/core.js';
import { finish } from '../../src/support/steps.js';
import { readSnapshot, writeSnapshot } from '../../src/vault/cache/snapshot-file.js';
import { put, runs } from '../core/indexed.js';
import { tempFolder } from '../support/temp-folder.js';

const bytesOf = (core) => Buffer.concat(core.imageBuffers());

function saved() {
  const core = new Core();
  put(core, 0, 'a.md', '# Kettle\nblue [[b]] #tea');
  put(core, 1, 'b.md', 'ação');
  core.commit();
  const file = path.join(tempFolder(), 'index.bin');
  finish(writeSnapshot(file, core, { root: 'root', shape: 'shape', builtAt: 0 }));
  const whole = readFileSync(file);
  const load = (bytes) => {
    writeFileSync(file, bytes);
    return finish(readSnapshot(file, 'root', 'shape'))?.core;
  };
  expect(bytesOf(load(whole))).toEqual(bytesOf(core));
  return { core, whole, load };
}

test('a damaged snapshot is refused, unless the index in it is whole', () => {
  const { core, whole, load } = saved();
  const place = fc.oneof(fc.nat(whole.length - 1), fc.nat(whole.length - bytesOf(core).length));
  const splice = fc.tuple(place, fc.constantFrom(0, 1, 4, whole.length), fc.uint8Array({ maxLength: 4 }));
  const overwrite = fc.tuple(place, fc.constant(1), fc.uint8Array({ minLength: 1, maxLength: 1 }));
  fc.assert(
    fc.property(fc.oneof(splice, overwrite), ([at, dropped, inserted]) => {
      const loaded = load(Buffer.concat([whole.subarray(0, at), inserted, whole.subarray(at + dropped)]));
      expect(loaded === undefined || bytesOf(loaded).equals(bytesOf(core))).toBe(true);
    }),
    runs(200),
  );
});

test('a header with a wrong length is refused', () => {
  const { core, whole, load } = saved();
  const start = whole.indexOf('{');
  const header = JSON.parse(whole.toString('utf8', start, whole.length - bytesOf(core).length));
  const length = fc.oneof(fc.nat(whole.length), fc.constantFrom(-1, 0.5, 2 ** 30, 2 ** 32, 2 ** 53, null, '1'));
  fc.assert(
    fc.property(fc.nat(header.lengths.length - 1), length, (region, wrong) => {
      fc.pre(header.lengths[region] !== wrong);
      const json = Buffer.from(JSON.stringify({ ...header, lengths: header.lengths.with(region, wrong) }));
      const preamble = Buffer.from(whole.subarray(0, start));
      preamble.writeUInt32LE(json.length, start - 4);
      expect(load(Buffer.concat([preamble, json, bytesOf(core)]))).toBeUndefined();
    }),
    runs(60),
  );
});
