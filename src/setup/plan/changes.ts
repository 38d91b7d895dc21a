import { isUtf8 } from 'node:buffer';
import { lstatSync, readFileSync } from 'node:fs';
import { messageOf, NodeSearchError, systemCodeOf } from '../../support/errors.js';
import { counted } from '../../support/text.js';

/** A file's content before and after; null where it does not exist. */
export interface FileChange {
  readonly kind: 'file';
  readonly path: string;
  readonly before: Buffer | null;
  readonly after: Buffer | null;
  readonly purpose: string;
  /** The mode for a file that does not exist yet, where the usual one is too open. */
  readonly newMode?: number;
  /** Files of one folder that have the same value here are shown as one line of the plan. */
  readonly partOf?: string;
}

export type Change =
  | FileChange
  | { readonly kind: 'move'; readonly path: string; readonly to: string; readonly purpose: string }
  /** Removes a folder only if it is empty by then. */
  | { readonly kind: 'prune'; readonly path: string };

/** Making a plan reads files and writes none. */
export interface Plan {
  /** In the order in which they are made. */
  readonly changes: readonly Change[];
  /** What to know before saying yes. */
  readonly notes: readonly string[];
  /** What to do once the changes are made. */
  readonly nextSteps: readonly string[];
}

export function readBytes(file: string): Buffer | null {
  try {
    return readFileSync(file);
  } catch (error) {
    if (systemCodeOf(error) !== 'ENOENT') {
      throw new NodeSearchError('unreadable', `Cannot read ${file} (${messageOf(error)}). Make it a readable file.`);
    }
    if (lstatSync(file, { throwIfNoEntry: false })) {
      throw new NodeSearchError('unreadable', `${file} is a link to a file that is gone. Mend or delete the link.`);
    }
    return null;
  }
}

/** Refuses other encodings, which would not be written back as they were. A byte order mark is kept. */
export function readText(file: string): string | null {
  const bytes = readBytes(file);
  if (bytes && (!isUtf8(bytes) || bytes.includes(0))) {
    throw new NodeSearchError('invalid_config', `${file} is not UTF-8 text. Save it as UTF-8, then try again.`);
  }
  return bytes?.toString() ?? null;
}

/** The change that gives `file` this content, or none if it has it. Null deletes. */
export function changeTo(file: string, content: string | Buffer | null, purpose: string): FileChange[] {
  const before = readBytes(file);
  const after = typeof content === 'string' ? Buffer.from(content) : content;
  return sameContent(before, after) ? [] : [{ kind: 'file', path: file, before, after, purpose }];
}

export function sameContent(one: Buffer | null, other: Buffer | null): boolean {
  return one && other ? one.equals(other) : one === other;
}

export function lineEndOf(text: string): string {
  return text.includes('\r\n') ? '\r\n' : '\n';
}

function verbOf(files: readonly FileChange[]): string {
  if (files.every((file) => !file.before)) return 'create';
  return files.every((file) => !file.after) ? 'delete' : 'change';
}

/** Two lines for each file, or folder of ours, that the changes touch. */
export function describeChanges(changes: readonly Change[]): string[] {
  const files = changes.filter((change) => change.kind === 'file');
  const entry = (verb: string, target: string, purpose: string) => [
    `  ${verb.padEnd(6)}  ${target}`,
    `          ${purpose}`,
  ];
  return changes.flatMap((change) => {
    if (change.kind === 'prune') return [];
    if (change.kind === 'move') return entry('move', `${change.path} to ${change.to}`, change.purpose);
    if (change.partOf === undefined) return entry(verbOf([change]), change.path, change.purpose);
    const group = files.filter((file) => file.partOf === change.partOf);
    const count = counted(group.length, 'file');
    return group[0] === change ? entry(verbOf(group), `${change.partOf} (${count})`, change.purpose) : [];
  });
}
