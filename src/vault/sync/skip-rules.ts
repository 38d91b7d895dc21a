import type { Ignore } from 'ignore';
import { joinPath, nameOf, parentOf } from '../../guard/paths.js';
import { readRegularFile } from '../../guard/read-file.js';
import { decodeText } from '../../support/encoding.js';
import { compilePatterns, isTame } from '../../support/ignore-patterns.js';
import { LIMITS } from '../../support/limits.js';

/** Build output and system folders. Inside a root their Markdown is still read: people keep notes in `Windows`. */
const MACHINE_FOLDERS = new Set([
  'dist',
  'build',
  'target',
  'venv',
  'site-packages',
  'bower_components',
  'appdata',
  'windows',
  'program files',
  'program files (x86)',
  'programdata',
  '$recycle.bin',
  'system volume information',
]);

export function isMachineFolder(name: string): boolean {
  return MACHINE_FOLDERS.has(name.toLowerCase());
}

/** Logseq's copies of earlier versions of its pages. */
const BACKUP_FOLDER = /(?:^|\/)logseq\/(?:bak|version-files)$/i;

/** For the last folder of an inner path. */
export function isNeverEntered(path: string, entersHidden = false): boolean {
  const name = nameOf(path);
  if (name === 'node_modules' || name === '__MACOSX' || BACKUP_FOLDER.test(path)) return true;
  return !entersHidden && (name.startsWith('.') || name === '__pycache__');
}

/** Whether the walk stops at this inner path, or on the way there. */
export function isPassedBy(path: string, entersHidden = false): boolean {
  for (let at = path; at !== ''; at = parentOf(at)) if (isNeverEntered(at, entersHidden)) return true;
  return false;
}

/** The attributes that macOS keeps beside a file, the lock files of office programs, and the records of file managers. */
const LITTER =
  /^(?:\._|~\$.*\.(?:do[ct]|xl[st]|p[op]t|rtf|od[tsp])\w?$|\.~lock\..*#$|(?:\.DS_Store|Thumbs\.db|desktop\.ini)$)/i;

export function isLitter(name: string): boolean {
  return LITTER.test(name);
}

/** A `.gitignore`, and those of the folders above it. */
export interface GitIgnores {
  readonly folder: string;
  readonly patterns: Ignore;
  readonly outer: GitIgnores | undefined;
}

export function withGitIgnoreOf(top: string, folder: string, outer?: GitIgnores): GitIgnores | undefined {
  try {
    const { bytes } = readRegularFile(joinPath(joinPath(top, folder), '.gitignore'), LIMITS.textBytes);
    const lines = ((bytes && decodeText(bytes)) ?? '').split(/\r\n?|\n/).filter(isTame);
    return { folder, patterns: compilePatterns(lines), outer };
  } catch {
    // An unreadable .gitignore ignores nothing, as in git.
    return outer;
  }
}

/** The nearest `.gitignore` with an opinion decides. */
export function isGitIgnored(ignores: GitIgnores | undefined, path: string, isFolder: boolean): boolean {
  for (let level = ignores; level; level = level.outer) {
    const relative = level.folder === '' ? path : path.slice(level.folder.length + 1);
    const { ignored, unignored } = level.patterns.test(isFolder ? `${relative}/` : relative);
    if (ignored || unignored) return ignored;
  }
  return false;
}
