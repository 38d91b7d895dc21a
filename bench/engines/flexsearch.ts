import { readFileSync } from 'node:fs';
import { listFiles } from '../data/files.js';
import { type Index, TOP } from './engine.js';
import { loadLibrary } from './peer-libraries.js';

const FlexSearch = loadLibrary('flexsearch');
const BETWEEN_WORDS = /[^\p{L}\p{N}]+/u;

/** Whole words and a bare encoder, which is quicker than its built-in ones. `suggest` is its OR. */
export function build(folder: string): Index {
  const encode = (text: string) => text.toLowerCase().split(BETWEEN_WORDS);
  const index = new FlexSearch.Index({ tokenize: 'strict', encode });
  for (const [id, file] of listFiles(folder).entries()) index.add(id, readFileSync(file, 'utf8'));
  return { search: (query) => index.search(query, { limit: TOP, suggest: true }).length };
}
