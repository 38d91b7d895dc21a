import { writeInto } from './files.js';
import { Random } from './random.js';
import { chineseArticles } from './shapes/chinese.js';
import { translatedManual } from './shapes/manual.js';
import { personalNotes } from './shapes/notes.js';
import { communityWiki } from './shapes/wiki.js';

export const DEFAULT_SEED = 1;

/** All but the first have the count and the proportions of a real vault. */
export const SHAPES = {
  notes: { usualCount: 10_000, notesOf: personalNotes },
  wiki: { usualCount: 6571, notesOf: communityWiki },
  chinese: { usualCount: 3934, notesOf: chineseArticles },
  manual: { usualCount: 6280, notesOf: translatedManual },
} as const;

export type ShapeName = keyof typeof SHAPES;
export const SHAPE_NAMES = Object.keys(SHAPES) as ShapeName[];

/** Writes an Obsidian vault. The same shape, count and seed give the same bytes. */
export function writeVault(folder: string, shape: ShapeName, count: number, seed = DEFAULT_SEED): void {
  writeInto(folder, '.obsidian/app.json', '{}\n');
  for (const { path, text } of SHAPES[shape].notesOf(new Random(seed), count)) writeInto(folder, path, text);
}
