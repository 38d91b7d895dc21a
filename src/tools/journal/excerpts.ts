import { bodyLineOf } from '../../core/markdown.js';
import type { Hit } from '../../core/ranker.js';
import type { FileId } from '../../core/records.js';
import { NodeSearchError } from '../../support/errors.js';
import type { LineRange } from '../../support/lines.js';
import type { FolderIndex } from '../../vault/folder-index.js';
import type { Ranking } from '../../vault/query/ranking.js';
import { type Note, readNote } from './notes.js';
import { choosePassages, type Match, type NoteLines, type Passage } from './passages.js';

export const MOST_FROM_A_NOTE = 2;
/** Bounds the reading where every entry is only properties. */
const MAX_PASSED_OVER = 50;
/** How far past its first section the opening of a note may run. Splitting a long note whole is slow. */
const OPENING_LINES = 50;

export interface Excerpt extends Passage {
  readonly file: FileId;
  readonly note: Note;
}

export interface Excerpts {
  readonly excerpts: readonly Excerpt[];
  /** How many of the hits or notes that were offered have been dealt with. */
  readonly used: number;
}

/** The best passage of each hit, in order. If there is room left, a second one from the same section. */
export function excerptsOfHits(index: FolderIndex, ranking: Ranking, hits: readonly Hit[], limit: number): Excerpts {
  const notes = new Map<FileId, (Note & NoteLines) | undefined>();
  const excerpts: Excerpt[] = [];
  const seconds: Excerpt[] = [];
  const waiting = [...hits];
  for (let hit = waiting[0]; hit && excerpts.length < limit; hit = waiting[0]) {
    waiting.shift();
    const { file } = hit;
    const sibling = hits.find((other) => other.file === file && other !== hit);
    const lineCount = Math.max(hit.end, sibling?.end ?? 0) + OPENING_LINES;
    const note = notes.get(file) ?? readIfStillThere(index, file, lineCount);
    notes.set(file, note);
    if (!note) continue;
    const [best, second] = passagesOf(note, hit, matchesIn(index, ranking, note.lines, hit), sibling);
    if (best) excerpts.push({ ...best, file, note });
    // The note earned this place by its name, and its other hit has the text.
    else if (sibling && waiting.includes(sibling)) waiting.unshift(...waiting.splice(waiting.indexOf(sibling), 1));
    if (second && !sibling) seconds.push({ ...second, file, note });
  }
  return { excerpts: [...excerpts, ...seconds].slice(0, limit), used: hits.length - waiting.length };
}

/** How each note begins. Those with nothing but properties take only the places that are left over. */
export function openingsOf(index: FolderIndex, files: readonly FileId[], limit: number): Excerpts {
  const written: Excerpt[] = [];
  const bare: Excerpt[] = [];
  let seen = 0;
  for (const file of files) {
    if (written.length === limit || bare.length >= limit + MAX_PASSED_OVER) break;
    seen++;
    const note = readIfStillThere(index, file);
    const opening = note && openingOf(note, note.lines.length);
    if (opening) (opening.start < note.bodyLine ? bare : written).push({ ...opening, file, note });
  }
  const excerpts = [...written, ...bare].slice(0, limit);
  return { excerpts, used: seen - (written.length + bare.length - excerpts.length) };
}

function passagesOf(note: NoteLines, hit: Hit, matches: readonly Match[], sibling?: Hit): Passage[] {
  const body: LineRange = { start: Math.max(hit.start, note.bodyLine), end: hit.end };
  if (hit.start > 1 || matches.some((match) => match.line >= body.start)) {
    return choosePassages(note, body, matches, MOST_FROM_A_NOTE);
  }
  // The match is in the note's properties or its name, so the text may run on past the first section.
  const end = sibling ? sibling.start - 1 : note.lines.length;
  if (matches.length > 0) return choosePassages(note, { start: 1, end }, matches, 1);
  if (sibling) return choosePassages(note, { start: body.start, end }, [], 1);
  const opening = openingOf(note, end);
  return opening ? [opening] : [];
}

/** A note that is all frontmatter opens with that. */
function openingOf(note: NoteLines, end: number): Passage | undefined {
  const from = (start: number) => choosePassages(note, { start, end }, [], 1)[0];
  return from(note.bodyLine) ?? from(1);
}

function matchesIn(index: FolderIndex, ranking: Ranking, lines: readonly string[], hit: Hit): Match[] {
  let line = hit.start;
  let lineStart = 0;
  const lineEnd = () => lineStart + (lines[line - 1]?.length ?? Infinity);
  return ranking.highlight(index, lines.slice(line - 1, hit.end).join('\n')).map(({ start, clause }) => {
    for (; start > lineEnd(); line++) lineStart = lineEnd() + 1;
    return { line, column: start - lineStart, clause };
  });
}

/** A note may go between the index's check of the disk and this read. */
function readIfStillThere(index: FolderIndex, file: FileId, lineCount?: number): (Note & NoteLines) | undefined {
  try {
    const note = readNote(index, file, lineCount);
    const isHeading = (line: number) => index.catalog.headingsOf(file).some((heading) => heading.line === line);
    return { ...note, bodyLine: bodyLineOf(note.lines.join('\n')), isHeading };
  } catch (error) {
    if (error instanceof NodeSearchError && error.code !== 'internal') return undefined;
    throw error;
  }
}
