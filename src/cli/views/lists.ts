import type { FileEntry, FolderEntry, FoundFile, RecentNote, SearchHit, TagCount } from '../../library/answers.js';
import { megabytes } from '../../support/limits.js';
import { counted } from '../../support/wording.js';
import { placeOf } from '../../tools/search/preview.js';
import { harmless, harmlessLine, paint } from '../terminal.js';
import { highlight } from './highlight.js';

// One result of each list, as a person reads it.

export function showPath(path: string): string {
  return paint.path(harmlessLine(path));
}

/** `2026-03-04 09:30`, in the local time zone. */
export function localTime(iso: string): string {
  const time = new Date(iso);
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace('T', ' ');
}

function size(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 1024 * 1024 ? `${Math.round(bytes / 1024)} KB` : megabytes(bytes);
}

export function hitLines(hit: SearchHit, words: readonly string[], detail: boolean): string {
  const snippet = highlight(hit.snippet ?? '', [...words, ...(hit.matched ?? [])]);
  const lines = [`${showPath(hit.path)}:${paint.place(harmlessLine(placeOf(hit)))}:${snippet}`];
  const facts = [
    hit.parent && `under ${hit.parent}`,
    ...(detail ? [hit.section, hit.score && `score ${hit.score}`, hit.modified && localTime(hit.modified)] : []),
    detail && hit.tags?.map((tag) => `#${tag}`).join(' '),
  ].filter(Boolean);
  if (facts.length > 0) lines.push(paint.dim(`  ${harmlessLine(facts.join(' | '))}`));
  if (hit.content) lines.push(harmless(hit.content.trimEnd()).replace(/^/gm, '  | '), '');
  return lines.join('\n');
}

export function fileLine(file: FileEntry): string {
  return `${paint.dim(`${size(file.size).padStart(9)}  ${localTime(file.modified)}`)}  ${harmlessLine(file.path)}`;
}

export function foundLine({ path, size, modified }: FoundFile, words: readonly string[]): string {
  return size !== undefined && modified ? fileLine({ path, size, modified }) : highlight(path, words);
}

export function folderLine({ path, files, folders }: FolderEntry): string {
  const below = folders > 0 ? counted(folders, 'folder') : '';
  return `${paint.dim(`${counted(files, 'file').padStart(9)}  ${below.padEnd(16)}`)}  ${showPath(`${path}/`)}`;
}

export function tagLine({ tag, count }: TagCount): string {
  return `${paint.dim(String(count).padStart(6))}  #${harmlessLine(tag)}`;
}

export function recentLine({ path, modified }: RecentNote): string {
  return `${paint.dim(localTime(modified))}  ${showPath(path)}`;
}
