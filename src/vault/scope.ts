import type { LinkGraph } from '../core/link-graph.js';
import type { FileId } from '../core/records.js';
import { innerPath, isWithin, joinPath } from '../guard/paths.js';
import { withinTimeLimit } from '../support/time-limit.js';
import { FileFlag } from './catalog.js';
import { compileIgnoreFilter } from './sync/obsidian.js';
import type { Vault } from './vault.js';

/** By file id: 0 for a file that is left out. A mask that a scope gives out is shared: `slice()` it before narrowing. */
export type FileMask = Uint32Array;

type PathTest = (inner: string) => boolean;

const IGNORE_FILTERS = 'userIgnoreFilters in .obsidian/app.json';

/** A folder that a call looks at, in the index that holds it. */
export class Scope {
  constructor(
    readonly vault: Vault,
    /** Its inner path in the vault; empty for the top. */
    readonly folder: string,
    /** The real path of the root that holds it. Outside the roots, the folder itself. */
    readonly root: string,
  ) {}

  get real(): string {
    return joinPath(this.vault.top, this.folder);
  }

  /** The files that searches and listings see here, at any depth. */
  get files(): FileMask {
    return this.vault.memo(`files ${this.folder}`, () => this.findFiles());
  }

  /** Those of `files` that are Markdown. */
  get notes(): FileMask {
    return this.vault.memo(`notes ${this.folder}`, () => {
      const { files } = this;
      const notes = new Uint32Array(files.length);
      for (const file of this.vault.filesWith(FileFlag.Note)) notes[file] = files[file] ?? 0;
      return notes;
    });
  }

  /** The documents here whose text is not searchable yet. */
  get pending(): FileId[] {
    return this.vault.pending.filter((file) => this.files[file]);
  }

  /** The graph of the Obsidian vault that holds the folder, looking no higher than the root; else the folder's own. */
  get graph(): LinkGraph {
    const ceiling = innerPath(this.vault.top, this.vault.rules.guard.enclosingVault ?? this.root) ?? '';
    return this.vault.graphOf(this.vault.obsidianVaultOf(this.folder, ceiling) ?? this.folder);
  }

  /** An inner path of the vault, relative to `root`; absolute if it lies above that and no enclosing vault holds it. */
  inRoot(inner: string): string {
    if (this.root === this.vault.top) return inner;
    const real = joinPath(this.vault.top, inner);
    return innerPath(this.root, real) ?? this.vault.rules.guard.pathThroughParent(real) ?? real;
  }

  /** Whether Obsidian's "Excluded files" hide this inner path here. A folder's path ends in a slash. */
  ignoreTest(): PathTest | undefined {
    return this.vault.memo(`ignores ${this.folder}`, () => this.compileIgnoreTest());
  }

  private compileIgnoreTest(): PathTest | undefined {
    let tests: PathTest[] = [];
    for (const [home, { ignoreFilters }] of this.vault.tree.obsidianVaults) {
      const offset = home === '' ? 0 : home.length + 1;
      for (const matches of ignoreFilters.map(compileIgnoreFilter)) {
        tests.push((inner) => inner.length > offset && isWithin(home, inner) && matches(inner.slice(offset)));
      }
    }
    if (tests.length > 0 && this.folder !== '') {
      // A folder that the call names is searched, whatever hides it.
      tests = withinTimeLimit(IGNORE_FILTERS, () => tests.filter((test) => !test(`${this.folder}/`)));
    }
    return tests.length === 0 ? undefined : (inner) => tests.some((test) => test(inner));
  }

  private findFiles(): FileMask {
    const { catalog } = this.vault;
    const mask = new Uint32Array(catalog.paths.length);
    catalog.paths.forEach((path, file) => {
      if (path !== '' && isWithin(this.folder, path)) mask[file] = 1;
    });
    for (const file of this.vault.filesWith(FileFlag.Unlisted)) mask[file] = 0;
    const isIgnored = this.ignoreTest();
    if (!isIgnored) return mask;
    return withinTimeLimit(IGNORE_FILTERS, () =>
      mask.map((is, file) => (is && !isIgnored(catalog.pathOf(file)) ? 1 : 0)),
    );
  }
}

/** The ids of the files in a mask. */
export function filesOf(mask: FileMask): FileId[] {
  const files: FileId[] = [];
  for (let file = 0; file < mask.length; file++) if (mask[file]) files.push(file);
  return files;
}
