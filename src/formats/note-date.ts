import type { Day } from '../support/day.js';
import { findDay } from '../values/date.js';
import { compileDailyNoteFormat, type DayReader } from './daily-note-format.js';

/** The day in a root-relative path. The file's name outranks its folders, and the vault's format the usual ones. */
export function dayOfPath(path: string, dailyNoteFormat?: string): Day | undefined {
  if (!/\d/.test(path)) return undefined;
  const name = path.slice(path.lastIndexOf('/') + 1);
  const readFormat = dailyNoteFormat ? readerOf(dailyNoteFormat) : undefined;
  if (dailyNoteFormat?.includes('/')) return readFormat?.(path) ?? firstDayIn(name) ?? firstDayIn(path);
  return readFormat?.(name) ?? firstDayIn(name) ?? readFormat?.(path) ?? firstDayIn(path);
}

function firstDayIn(text: string): Day | undefined {
  return findDay(text)?.date.day;
}

/** A vault asks about all its paths in a row, so remembering one format is enough. */
let lastFormat: { readonly format: string; readonly read: DayReader } | undefined;

function readerOf(format: string): DayReader {
  if (lastFormat?.format !== format) lastFormat = { format, read: compileDailyNoteFormat(format) };
  return lastFormat.read;
}
