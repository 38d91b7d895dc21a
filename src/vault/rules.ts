import type { Guard } from '../guard/guard.js';

/** What one index covers, and how it is kept. */
export interface VaultRules {
  /** The real path of its top folder. */
  readonly top: string;
  readonly guard: Guard;
  readonly isInsideRoot: boolean;
  /** Whose content is indexed. Other files are known by name. */
  readonly reads: 'nothing' | 'notes' | 'everything';
  /** Enters dot-folders and `__pycache__` too. */
  readonly entersHidden?: boolean;
  /** 1 is the top folder's own entries. */
  readonly maxDepth?: number;
  /** The name of the only file to index. */
  readonly onlyFile?: string;
  readonly maxFiles: number;
  /** Past this many folders, changes are found by stat. */
  readonly maxWatchers: number;
  readonly maxMemoryBytes?: number;
}
