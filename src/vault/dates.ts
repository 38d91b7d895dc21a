import { Fact } from '../core/core.js';
import type { FileId } from '../core/records.js';
import { dayOfPath, dayOfProperty } from '../formats/note-date.js';
import { parentOf } from '../guard/paths.js';
import { type Day, localDay } from '../support/day.js';
import type { Vault } from './vault.js';

/** By file id. */
export interface NoteDays {
  readonly days: readonly Day[];
  /** The day is only that of the last modification. */
  readonly isGuess: readonly boolean[];
}

interface KnownDays {
  readonly formats: string;
  readonly revisions: (number | undefined)[];
  readonly days: Day[];
  readonly isGuess: boolean[];
}

/** Kept across changes, so that one edit dates one file. */
const knownDays = new WeakMap<Vault, KnownDays>();

/** Each file's date: frontmatter `date`, a date in its path, frontmatter `created`, or the day it was modified. */
export function daysOf(vault: Vault): NoteDays {
  return vault.memo('days', () => {
    const formats = JSON.stringify([...vault.tree.obsidianVaults]);
    const kept = knownDays.get(vault);
    const known = kept?.formats === formats ? kept : { formats, revisions: [], days: [], isGuess: [] };
    knownDays.set(vault, known);
    vault.catalog.revisions.forEach((revision, file) => {
      if (known.revisions[file] === revision) return;
      const stated = statedDay(vault, file);
      known.revisions[file] = revision;
      known.days[file] = stated ?? localDay(vault.catalog.stampOf(file).mtimeMs);
      known.isGuess[file] = stated === undefined;
    });
    return known;
  });
}

function statedDay(vault: Vault, file: FileId): Day | undefined {
  const property = (kind: Fact) => {
    const [json] = vault.catalog.textsOf(file, kind);
    return json === undefined ? undefined : dayOfProperty(JSON.parse(json));
  };
  const path = vault.catalog.pathOf(file);
  const home = vault.obsidianVaultOf(parentOf(path));
  const format = home === undefined ? undefined : vault.tree.obsidianVaults.get(home)?.dailyNoteFormat;
  return property(Fact.Date) ?? dayOfPath(path, format) ?? property(Fact.Created);
}
