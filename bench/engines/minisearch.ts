import { readFileSync } from 'node:fs';
import { listFiles } from '../data/files.js';
import { type Index, TOP } from './engine.js';
import { loadLibrary } from './peer-libraries.js';

const MiniSearch = loadLibrary('minisearch');

/** One field, nothing stored, and no stemmer, prefixes or typos to slow it. */
export function build(folder: string): Index {
  const index = new MiniSearch({ fields: ['text'] });
  for (const [id, file] of listFiles(folder).entries()) index.add({ id, text: readFileSync(file, 'utf8') });
  return { search: (query) => index.search(query).slice(0, TOP).length };
}
