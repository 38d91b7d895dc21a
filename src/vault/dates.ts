import { Fact } from '../core/core.js';
import { dayOfPath } from '../formats/note-date.js';
import { type Day, localDay } from '../support/day.js';
import { readDay } from '../values/date.js';
import type { FolderIndex } from './folder-index.js';
import { defineFileView, defineView } from './views.js';

/** By file id. */
export interface NoteDays {
  readonly days: readonly Day[];
  /** The day is only that of the last modification. */
  readonly isGuess: readonly boolean[];
}

const dateOf = defineFileView((index, file) => {
  const { catalog } = index;
  const property = (kind: Fact) => {
    const [json] = catalog.textsOf(file, kind);
    return json === undefined ? undefined : readDay(JSON.parse(json));
  };
  const path = catalog.pathOf(file);
  const format = index.tree.obsidianVaults.get(index.homeOf(file))?.dailyNoteFormat;
  const stated = property(Fact.Date) ?? dayOfPath(path, format) ?? property(Fact.Created);
  return { day: stated ?? localDay(catalog.stampOf(file).mtimeMs), isGuess: stated === undefined };
});

/** Each file's date: frontmatter `date`, a date in its path, frontmatter `created`, or the day it was modified. */
export const daysOf = defineView('text', (index: FolderIndex): NoteDays => {
  const dates = index.catalog.paths.map((_, file) => dateOf(index, file));
  return { days: dates.map(({ day }) => day), isGuess: dates.map(({ isGuess }) => isGuess) };
});
