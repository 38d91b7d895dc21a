import { statSync } from 'node:fs';
import type { Settings } from '../config/settings.js';
import { compileExclusions, type ExclusionTest, foldForExclusion } from '../support/ignore-patterns.js';
import { innerPath, joinPath } from './paths.js';
import { realPathOf } from './real-path.js';

/** A place on disk, and the path below a root by which the patterns know it. Both are folded. */
type Base = readonly [place: string, knownAs: string];

/** What `excluded_folders` and `excluded_patterns` hide under these roots, with the symlinks as they are now. */
export class Exclusions {
  readonly isEmpty: boolean;
  private readonly folders: readonly string[];
  private readonly patterns: readonly string[];
  private readonly bases: readonly Base[];
  private readonly matches: ExclusionTest | undefined;

  constructor(roots: readonly string[], settings: Pick<Settings, 'excludedFolders' | 'excludedPatterns'>) {
    const { excludedFolders, excludedPatterns: patterns } = settings;
    this.isEmpty = excludedFolders.length + patterns.length === 0;
    this.folders = roots.flatMap((root) => excludedFolders.flatMap((folder) => bothSpellings(root, folder)));
    this.patterns = patterns;
    this.matches = patterns.length > 0 ? compileExclusions(patterns) : undefined;
    // What a pattern names outright may be a symlink, and then its target is meant too.
    const named = [...new Set(patterns.map(literalStartOf))].filter(Boolean);
    this.bases = roots.flatMap((root): Base[] => [
      [foldForExclusion(root), ''],
      ...named.flatMap((inner): Base[] => {
        const [lexical, real] = bothSpellings(root, inner);
        return real === lexical ? [] : [[real, foldForExclusion(inner)]];
      }),
    ]);
  }

  /** Changes whenever something else would be hidden. */
  get fingerprint(): unknown {
    return [this.folders, this.patterns, this.bases];
  }

  /** Without `isFolder` the disk is asked, if the answer depends on it. What is not there counts as a folder. */
  hide(absolute: string, isFolder?: boolean): boolean {
    if (this.isEmpty) return false;
    const folded = foldForExclusion(absolute);
    if (this.folders.some((folder) => innerPath(folder, folded) !== undefined)) return true;
    if (isFolder !== undefined) return this.isMatched(folded, isFolder);
    const [asFile, asFolder] = [this.isMatched(folded, false), this.isMatched(folded, true)];
    return asFile !== asFolder && isFile(absolute) ? asFile : asFolder;
  }

  private isMatched(folded: string, isFolder: boolean): boolean {
    return this.bases.some(([place, knownAs]) => {
      const inner = innerPath(place, folded);
      return inner !== undefined && this.matches?.(joinPath(knownAs, inner), isFolder);
    });
  }
}

function bothSpellings(root: string, inner: string): [lexical: string, real: string] {
  const named = joinPath(root, inner);
  return [foldForExclusion(named), foldForExclusion(realPathOf(named).real)];
}

/** The segments before the first wildcard: `Work/HR` of `Work/HR/*.pdf`. */
function literalStartOf(pattern: string): string {
  const segments = pattern.startsWith('!') ? [] : pattern.split('/').filter(Boolean);
  const wild = segments.findIndex((segment) => /[*?[]/.test(segment.replace(/\\./g, '')));
  const literal = wild === -1 ? segments : segments.slice(0, wild);
  return literal.join('/').replace(/\\(.)/g, '$1');
}

function isFile(absolute: string): boolean {
  try {
    return !statSync(absolute).isDirectory();
  } catch {
    return false;
  }
}
