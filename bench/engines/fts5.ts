import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { listFiles } from '../data/files.js';
import { type Index, TOP } from './engine.js';
import { loadLibrary } from './peer-libraries.js';

const Database = loadLibrary('better-sqlite3');

let buffer = Buffer.alloc(0);

/** As node-search does, FTS5 gets the bytes undecoded, in one buffer that leaves no garbage. */
function bytesOfFile(file: string): Buffer {
  const descriptor = openSync(file, 'r');
  const { size } = fstatSync(descriptor);
  if (size > buffer.length) buffer = Buffer.alloc(size * 2);
  const length = readSync(descriptor, buffer, 0, size, 0);
  closeSync(descriptor);
  return buffer.subarray(0, length);
}

/** In memory, in one transaction, with no merging on the way. Like ours, it keeps positions and no copy of the text. */
export function build(folder: string): Index {
  const database = new Database(':memory:');
  database.exec(`
    CREATE VIRTUAL TABLE notes USING fts5(text, content='', tokenize='porter unicode61');
    INSERT INTO notes (notes, rank) VALUES ('automerge', 0), ('crisismerge', 64);
    BEGIN`);
  const insert = database.prepare('INSERT INTO notes (text) VALUES (?)');
  for (const file of listFiles(folder)) insert.run(bytesOfFile(file));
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
