import { createHash } from 'node:crypto';
import type { FileId } from '../../core/records.js';
import { LIMITS } from '../../support/limits.js';
import { FileFlag } from '../../vault/catalog.js';
import { readText } from '../../vault/content.js';
import { daysOf } from '../../vault/dates.js';
import type { FolderIndex } from '../../vault/folder-index.js';
import type { FileMask, Scope } from '../../vault/scope.js';
import { defineView } from '../../vault/views.js';
import type { Call } from '../call/call.js';
import type { Citation } from './answer.js';
import type { Passage } from './passages.js';

/** Added to a day, it gives a positive number for any date that a file can have. */
const DAY_OFFSET = 2 ** 30;

export interface Note {
  readonly lines: readonly string[];
  /** Differs when the text does. */
  readonly digest: string;
}

/** The journal never waits for documents: it reads Markdown only. */
export function openJournal(call: Call): Promise<Scope> {
  return call.workspace.open(call.settings.journal.vault, call, { needs: 'notes' });
}

export function isTooLargeToQuote({ catalog }: FolderIndex, file: FileId): boolean {
  return catalog.stampOf(file).size > LIMITS.journalNoteBytes;
}

/** The notes that the journal can quote. A newer note has a higher number, so that it wins a tie in the ranking. */
export const journalNotes = defineView('text', ({ index, notes }: Scope): FileMask => {
  const { catalog } = index;
  const { days } = daysOf(index);
  const canQuote = (file: FileId) =>
    /\.md$/i.test(catalog.pathOf(file)) && !catalog.has(file, FileFlag.Skipped) && !isTooLargeToQuote(index, file);
  return notes.map((isNote, file) => (isNote && canQuote(file) ? (days[file] ?? 0) + DAY_OFFSET : 0));
});

const digestsOf = defineView('text', (_: FolderIndex) => new Map<FileId, string>());

/** The note's lines, or the first `lineCount` of them. The digest is of them all. */
export function readNote(index: FolderIndex, file: FileId, lineCount?: number): Note {
  const text = readText(index, file);
  const lines = text.split('\n', lineCount);
  if (lines.length > 1 && lines.at(-1) === '') lines.pop();
  const digests = digestsOf(index);
  const digest = digests.get(file) ?? createHash('sha1').update(text).digest('base64');
  digests.set(file, digest);
  return { lines, digest };
}

export function citationOf(index: FolderIndex, file: FileId, { start, end }: Passage): Citation {
  const { days, isGuess } = daysOf(index);
  const path = index.displayPathOf(file);
  return { path, day: days[file] ?? 0, approximate: isGuess[file] ?? true, start, end };
}
