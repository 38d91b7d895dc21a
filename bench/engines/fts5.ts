import { readFileSync } from 'node:fs';
import { listFiles } from '../data/files.js';
import { type Index, TOP } from './engine.js';
import { loadLibrary } from './peer-libraries.js';

const Database = loadLibrary('better-sqlite3');

/** In memory, in one transaction, with no merging on the way. Like ours, it keeps positions and no copy of the text. */
export function build(folder: string): Index {
  const database = new Database(':memory:');
  database.exec(`
    CREATE VIRTUAL TABLE notes USING fts5(text, content='', tokenize='porter unicode61');
    INSERT INTO notes (notes, rank) VALUES ('automerge', 0), ('crisismerge', 64);
    BEGIN`);
  const insert = database.prepare('INSERT INTO notes (text) VALUES (?)');
  for (const file of listFiles(folder)) insert.run(readFileSync(file, 'utf8'));
  database.exec('COMMIT');
  // `ORDER BY rank` gives the same order, more slowly.
  const best = database
    .prepare(`SELECT rowid FROM notes WHERE notes MATCH ? ORDER BY bm25(notes) LIMIT ${TOP}`)
    .pluck();
  return {
    search: (query) => best.all(`"${query.replaceAll(' ', '" OR "')}"`).length,
    optimize: () => database.exec("INSERT INTO notes (notes) VALUES ('optimize')"),
  };
}
