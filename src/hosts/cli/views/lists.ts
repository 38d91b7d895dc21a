import { placeOf } from '../../../search/quote/citation.js';
import { megabytes } from '../../../support/limits.js';
import { counted } from '../../../support/text.js';
import type { FileEntry, FolderEntry, FoundFile, RecentNote, SearchHit, TagCount } from '../../../tools/answers.js';
import { describeMore } from '../../../tools/search/read-hit.js';
import { harmless, harmlessLine, paint } from '../terminal.js';
import { highlight, type Invocation, listView, localTime, showPath, wordsToShow } from './view.js';

// The commands that list their results, a line or so for each.

export function search(invocation: Invocation): Promise<void> {
  const { args, flags, json, show } = invocation;
  const words = wordsToShow(String(args.query));
  // Beside `read`, only `detail` gives every hit its passage and the words that matched.
  return show('search', { detail: !json && Boolean(args.read), ...args }, (list) => {
    const more = describeMore(
      list.results.reduce((sum, hit) => sum + ((hit.passage ?? hit).more_lines ?? 0), 0),
      0,
      invocation.naming.toolName('grep'),
    );
    const hints = [...(list.hints ?? []), ...more];
    return listView({ ...list, hints }, (hit) => hitLines(hit, words, flags.detail === true), invocation);
  });
}

export function find(invocation: Invocation): Promise<void> {
  const { args, show } = invocation;
  const words = wordsToShow(String(args.query));
  return show('find', args, (files) => listView(files, (file) => foundLine(file, words), invocation));
}

export async function ls(invocation: Invocation): Promise<void> {
  const { command, args, flags, json, show } = invocation;
  const foldersOnly = command.getOptionValue('folders') === true;
  const isPlain = !json && Object.keys(flags).every((flag) => flag === 'limit');
  // An offset alone turns the pages of the files.
  const pagingFlags = foldersOnly ? '--offset' : '--folders --offset';
  if (foldersOnly || isPlain)
    await show('list_folders', args, (folders) => listView(folders, folderLine, invocation, pagingFlags));
  if (!foldersOnly) await show('list_files', args, (files) => listView(files, fileLine, invocation));
}

export function tags(invocation: Invocation): Promise<void> {
  return invocation.show('list_tags', invocation.args, (counts) => listView(counts, tagLine, invocation));
}

export function recent(invocation: Invocation): Promise<void> {
  return invocation.show('recent_notes', invocation.args, (notes) => listView(notes, recentLine, invocation));
}

function size(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 1024 * 1024 ? `${Math.round(bytes / 1024)} KB` : megabytes(bytes);
}

function hitLines(hit: SearchHit, words: readonly string[], detail: boolean): string {
  const snippet = highlight(hit.passage?.text ?? hit.snippet ?? '', [...words, ...(hit.matched ?? [])]);
  const lines = [`${showPath(hit.path)}:${paint.place(harmlessLine(placeOf(hit.passage ?? hit)))}:${snippet}`];
  const facts = [
    hit.parent && `under ${hit.parent}`,
    ...(detail ? [hit.section, hit.score && `score ${hit.score}`, hit.modified && localTime(hit.modified)] : []),
    detail && hit.tags?.map((tag) => `#${tag}`).join(' '),
  ].filter(Boolean);
  if (facts.length > 0) lines.push(paint.dim(`  ${harmlessLine(facts.join(' | '))}`));
  if (hit.content) lines.push(harmless(hit.content.trimEnd()).replace(/^/gm, '  | '), '');
  return lines.join('\n');
}

function fileLine(file: FileEntry): string {
  return `${paint.dim(`${size(file.size).padStart(9)}  ${localTime(file.modified)}`)}  ${harmlessLine(file.path)}`;
}

function foundLine({ path, size, modified }: FoundFile, words: readonly string[]): string {
  return size !== undefined && modified ? fileLine({ path, size, modified }) : highlight(path, words);
}

function folderLine({ path, files, folders }: FolderEntry): string {
  const below = folders > 0 ? counted(folders, 'folder') : '';
  return `${paint.dim(`${counted(files, 'file').padStart(9)}  ${below.padEnd(16)}`)}  ${showPath(`${path}/`)}`;
}

function tagLine({ tag, count }: TagCount): string {
  return `${paint.dim(String(count).padStart(6))}  #${harmlessLine(tag)}`;
}

function recentLine({ path, modified, date }: RecentNote): string {
  return `${paint.dim(date?.padEnd(16) ?? localTime(modified))}  ${showPath(path)}`;
}
