// A vault that is not Obsidian's has links that only its own program can follow. They are not broken.

import type { Link } from '../../core/file-reader.js';
import type { LinkGraph } from '../../core/link-graph.js';
import type { FileId } from '../../core/records.js';
import { programAt } from '../../vault/homes.js';
import type { Vault } from '../../vault/vault.js';
import { Dendron } from './dendron.js';
import { Logseq } from './logseq.js';

/** What a link means under a convention. */
export interface Reading {
  readonly target: string;
  /** Absent when there is no such note. */
  readonly file?: FileId;
  /** Headings, and `^blocks`. */
  readonly anchors: readonly string[];
}

export interface Convention {
  /** `elsewhere`: it points at nothing that this vault could hold. Undefined: Obsidian's reading stands. */
  read(link: Link, source: FileId): Reading | 'elsewhere' | undefined;
  /** The notes that this one refers to in ways that the index does not count as links. */
  alsoLinkedFrom(file: FileId): FileId[];
}

export function conventionOf(vault: Vault, graph: LinkGraph): Convention | undefined {
  const program = programAt(vault, graph.base);
  if (program === 'dendron') return new Dendron(vault, graph);
  return program === 'logseq' ? new Logseq(vault, graph) : undefined;
}
