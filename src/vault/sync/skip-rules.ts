import type { Ignore } from 'ignore';
import { joinPath } from '../../guard/paths.js';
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

export function isNeverEntered(name: string, entersHidden = false): boolean {
  return name === 'node_modules' || (!entersHidden && (name.startsWith('.') || name === '__pycache__'));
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
