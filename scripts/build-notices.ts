import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Metafile } from 'esbuild';

const NOTICES = 'dist/THIRD-PARTY-NOTICES.txt';
const LICENCE_FILE = /^(licen[cs]e|copying|notice)/i;
const RULE = '='.repeat(80);

/** WASM that esbuild never sees: the standard library that is compiled into the core, and the grammars. */
const IN_WASM = ['node_modules/assemblyscript', 'node_modules/@vscode/tree-sitter-wasm'];

const CHARACTER_MAPS_LICENCE = 'node_modules/pdfjs-dist/cmaps/LICENSE';

/** Code that a library has bundled itself, without its notice. */
const CONTAINED: Readonly<Record<string, string>> = {
  '@vscode/tree-sitter-wasm': 'Contains tree-sitter grammars, copyright their authors, under the MIT License.',
  unpdf:
    'Contains PDF.js, copyright Mozilla Foundation, under the Apache License 2.0, ' +
    'whose text is under assemblyscript in this file.',
};

/** The packages of which some code is left in the output. */
function bundledPackages(builds: readonly Metafile[]): string[] {
  const inputs = builds.flatMap(({ outputs }) =>
    Object.values(outputs).flatMap((output) => Object.entries(output.inputs)),
  );
  return inputs
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .flatMap(([file]) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
}

function noticeOf(folder: string): string {
  const { name, version, license, author } = JSON.parse(readFileSync(path.join(folder, 'package.json'), 'utf8'));
  const texts = readdirSync(folder)
    .filter((file) => LICENCE_FILE.test(file))
    .sort()
    .map((file) => readFileSync(path.join(folder, file), 'utf8').trim());
  if (!license && texts.length === 0) throw new Error(`${name} is bundled, but states no licence.`);
  const body =
    texts.length > 0 ? texts : [`By ${author?.name ?? author ?? 'its contributors'}. Its package has no licence text.`];
  return [`${name} ${version} (${license ?? 'see below'})`, CONTAINED[name] ?? [], body].flat().join('\n\n');
}

export function writeNotices(builds: readonly Metafile[]): void {
  const notices = [...new Set([...IN_WASM, ...bundledPackages(builds)])].map(noticeOf).sort();
  notices.push(`Adobe's character maps, from pdfjs-dist\n\n${readFileSync(CHARACTER_MAPS_LICENCE, 'utf8').trim()}`);
  writeFileSync(NOTICES, `${['node-search bundles the libraries below.', ...notices].join(`\n\n${RULE}\n`)}\n`);
}
