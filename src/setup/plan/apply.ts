import { accessSync, constants, mkdirSync, renameSync, rmdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { messageOf, NodeSearchError } from '../../support/errors.js';
import { type Change, type FileChange, readBytes, sameContent } from './changes.js';

type Undo = () => void;

function removeIfEmpty(folder: string): void {
  try {
    rmdirSync(folder);
  } catch {
    // It holds something of the person's, or is gone already.
  }
}

function makeFolder(folder: string, undo: Undo[]): void {
  if (statSync(folder, { throwIfNoEntry: false })) return;
  makeFolder(path.dirname(folder), undo);
  mkdirSync(folder);
  undo.push(() => removeIfEmpty(folder));
}

/** Writes through a symlink or a hard link, and keeps the mode and owner of a file that exists. */
function setContent(file: string, content: Buffer | null, mode?: number, fsync = true): void {
  if (content === null) {
    rmSync(file, { force: true });
    return;
  }
  mkdirSync(path.dirname(file), { recursive: true });
  // An atomic write is a rename, which would leave the file's other names with the old content.
  if ((statSync(file, { throwIfNoEntry: false })?.nlink ?? 1) > 1) writeFileSync(file, content);
  else writeFileAtomic.sync(file, content, { fsync, ...(mode !== undefined && { mode }) });
}

function changeFile({ path: file, before, after, newMode, partOf }: FileChange, undo: Undo[]): void {
  // The question may have waited for minutes, and the hosts write these files too.
  if (!sameContent(readBytes(file), before)) throw new Error('it was edited after the plan was made');
  // A rename would replace a file that its owner has made read-only.
  if (before) accessSync(file, constants.W_OK);
  const mode = before ? statSync(file).mode : undefined;
  makeFolder(path.dirname(file), undo);
  // A new copy of the package replaces nothing, and waiting for the disk after each of its files is most of a set-up's time.
  setContent(file, after, mode ?? newMode, before !== null || partOf === undefined);
  undo.push(() => setContent(file, before, mode));
}

function make(change: Change, undo: Undo[]): void {
  if (change.kind === 'file') changeFile(change, undo);
  else if (change.kind === 'prune') removeIfEmpty(change.path);
  else {
    makeFolder(path.dirname(change.to), undo);
    renameSync(change.path, change.to);
    undo.push(() => {
      mkdirSync(path.dirname(change.path), { recursive: true });
      renameSync(change.to, change.path);
    });
  }
}

/** Returns what could not be taken back. */
function takeBack(undo: readonly Undo[]): string[] {
  return undo.toReversed().flatMap((step) => {
    try {
      step();
      return [];
    } catch (error) {
      return [messageOf(error)];
    }
  });
}

/** Each file that has one name is replaced atomically, and when one change fails the earlier ones are taken back. */
export function applyChanges(changes: readonly Change[]): void {
  const undo: Undo[] = [];
  for (const change of changes) {
    try {
      make(change, undo);
    } catch (error) {
      const stuck = takeBack(undo);
      const outcome = stuck.length ? `Not all could be put back (${stuck.join('; ')}).` : 'Nothing was changed.';
      const message = `Cannot write ${change.path}: ${messageOf(error)}. ${outcome} Mend that and run the command again.`;
      throw new NodeSearchError('denied', message, { cause: error });
    }
  }
}
