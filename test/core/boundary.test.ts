// The host describes the core's functions, records and arrays by hand. These tests read both sides and compare them.

import { readdirSync, readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { View } from '../../assembly/layout.js';
import { instantiateCore, MAX_MEMORY_BYTES } from '../../src/core/exports.js';
import { Instance } from '../../src/core/instance.js';
import * as records from '../../src/core/records.js';

const read = (path) => readFileSync(path, 'utf8').replace(/\/\*[\s\S]*?\*\/|\/\/.*/g, '');
const assembly = readdirSync('assembly', { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.ts'))
  .map((name) => read(`assembly/${name}`))
  .join('\n');
const items = (list) => list.split(',').flatMap((item) => item.trim() || []);
const aliases = new Map([...assembly.matchAll(/export type (\w+) = (\w+);/g)].map(([, name, type]) => [name, type]));
const isEnum = (type) => assembly.includes(`export enum ${type} {`);

/** WebAssembly takes `true` for 1, but never gives a boolean back. */
function hostType(type, isResult = false) {
  const primitive = aliases.get(type) ?? type;
  if (primitive === 'bool') return isResult ? 'number' : 'boolean';
  if (/^[iu]64$/.test(primitive)) return 'bigint';
  return /^(?:[iu](?:8|16|32|size)|f32|f64)$/.test(primitive) ? 'number' : primitive;
}

const parametersOf = (list) => items(list).map((parameter) => parameter.split(': '));

/** By name: the parameters and the result of each function that the core's entry exports, in the host's types. */
function coreSignatures() {
  const signatures = {};
  for (const [, names, module] of read('assembly/index.ts').matchAll(/export (?:\*|\{(.*?)\}) from '(.*?)'/gs)) {
    const functions = read(`assembly/${module}.ts`).matchAll(/export function (\w+)\(([^)]*)\): (\w+)/g);
    for (const [, name, list, result] of functions) {
      if (names && !items(names).includes(name)) continue;
      const parameters = parametersOf(list).map(([parameter, type]) => [parameter, hostType(type)]);
      signatures[name] = { parameters, result: hostType(result, true) };
    }
  }
  return signatures;
}

function hostSignatures() {
  const [, members] = /type CoreExports = \{(.*?)\n\};/s.exec(read('src/core/exports.ts'));
  return Object.fromEntries(
    [...members.matchAll(/(\w+)\(([^)]*)\): (\w+);/g)].map(([, name, list, result]) => [
      name,
      { parameters: parametersOf(list), result },
    ]),
  );
}

/** Each field's offset in words, under the host's spelling of its name, and the record's length as `Size`. */
function layoutOf(className) {
  const [, body] = new RegExp(`export class ${className} \\{(.*?)\\n\\}`, 's').exec(assembly);
  const layout = {};
  let words = 0;
  for (const [, name, type] of body.matchAll(/^ {2}(?:readonly )?(\w+): (\w+)(?: = .*)?;/gm)) {
    const primitive = isEnum(type) ? 'i32' : (aliases.get(type) ?? type);
    expect(primitive, `${className}.${name} must fill whole words`).toMatch(/^(?:[iuf](?:32|64)|usize)$/);
    const width = primitive.endsWith('64') ? 2 : 1;
    words += words % width;
    layout[name === 'size' ? 'Bytes' : name[0].toUpperCase() + name.slice(1)] = words;
    words += width;
  }
  return { ...layout, Size: words };
}

const IMPORTS = { readSnapshot() {}, refuseSnapshot() {} };

const membersOf = (words) => Object.fromEntries(Object.entries(words).filter(([, word]) => typeof word === 'number'));

test('the host types each function as the core declares it', () => {
  expect(hostSignatures()).toEqual(coreSignatures());
});

test('the compiled module has these functions, with as many parameters', () => {
  const module = new WebAssembly.Module(readFileSync('dist/core.wasm'));
  const { exports } = new WebAssembly.Instance(module, {
    env: { memory: new WebAssembly.Memory({ initial: 8 }) },
    pages: IMPORTS,
  });
  const compiled = Object.entries(exports).filter(([, exported]) => typeof exported === 'function');
  const declared = Object.entries(hostSignatures()).map(([name, { parameters }]) => [name, parameters.length]);
  expect(Object.fromEntries(compiled.map(([name, { length }]) => [name, length]))).toEqual(
    Object.fromEntries(declared),
  );
});

test.each(Object.entries(records).filter(([name]) => name.endsWith('Word')))(
  '%s has the offsets of its class',
  (name, words) => {
    const className = { HitWord: 'Hit', RegionWord: 'Region' }[name] ?? name.replace(/Word$/, 'Record');
    expect(membersOf(words)).toEqual(layoutOf(className));
  },
);

test('the core lists its arrays in the order of View', () => {
  const listed = (name) => items(new RegExp(`const ${name}: Region\\[\\] = \\[(.*?)\\]`, 's').exec(assembly)[1]);
  const renamed = { fileFilter: 'filter', targets: 'linkTargets', states: 'linkStates' };
  expect(assembly).toContain('views.concat(graphRegions);');
  const regions = [...listed('views'), ...listed('graphRegions')].map((name) => renamed[name] ?? name);
  const views = Object.keys(membersOf(View)).map((name) => name[0].toLowerCase() + name.slice(1));
  expect(regions).toEqual(views);
  const core = new Instance();
  expect(core.regionCount - core.exports.storedRegionCount()).toBe(views.length);
});

test('a call passes on every argument', () => {
  // No function of the core has so many parameters yet, so one is added to a real instance.
  const Real = WebAssembly.Instance;
  const spy = vi.spyOn(WebAssembly, 'Instance').mockImplementation(function withEcho(module, imports) {
    return { exports: { ...new Real(module, imports).exports, echo: (...args) => args } };
  });
  try {
    expect(instantiateCore(MAX_MEMORY_BYTES, IMPORTS, () => {}).exports.echo(1, 2, 3, 4, 5, 6)).toEqual([
      1, 2, 3, 4, 5, 6,
    ]);
  } finally {
    spy.mockRestore();
  }
});
