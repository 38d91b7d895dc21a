import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

/** The parts of `src/`, from the top; `index.ts` is of the library. A part may import only those in later rows. */
const LAYERS = [
  ['cli'],
  ['mcp', 'hermes'],
  ['library'],
  ['setup'],
  ['tools'],
  ['query'],
  ['vault'],
  ['formats'],
  ['guard'],
  ['config'],
  ['core'],
  ['values'],
  ['support'],
];

/** Read from the text, because a bundler's graph leaves out the imports of types. */
const RELATIVE_IMPORT = /\b(?:from|import|require)\s*\(?\s*['"](\.\.?\/[^'"]*)['"]/g;

const partOf = (file: string): string => (/^index\.[jt]s$/.test(file) ? 'library' : (file.split(path.sep)[0] ?? ''));
const rowOf = (part: string): number => LAYERS.findIndex((row) => row.includes(part));

const mayImport = (importer: string, imported: string): boolean =>
  importer === imported || rowOf(importer) < rowOf(imported);

function problemsIn(file: string, text: string): string[] {
  const part = partOf(file);
  if (rowOf(part) < 0) return [`${file}:1: ${part} has no place in scripts/import-order.ts`];
  return [...text.matchAll(RELATIVE_IMPORT)].flatMap((match) => {
    const target = path.join(path.dirname(file), match[1] ?? '');
    if (target.startsWith('..') || mayImport(part, partOf(target))) return [];
    return [`${file}:${text.slice(0, match.index).split('\n').length}: ${part} may not import ${partOf(target)}`];
  });
}

/** Each import under `sourceFolder` that runs against the order, as `file:line: problem`. */
export function importsAgainstOrder(sourceFolder: string): string[] {
  return readdirSync(sourceFolder, { recursive: true, encoding: 'utf8' })
    .filter((file) => /\.[cm]?ts$/.test(file))
    .sort()
    .flatMap((file) => problemsIn(file, readFileSync(path.join(sourceFolder, file), 'utf8')));
}
