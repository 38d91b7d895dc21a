// A vault that is not Obsidian's has links that only its own program can follow. They are not broken.

import type { Link } from '../../core/file-reader.js';
import type { LinkGraph } from '../../core/link-graph.js';
import type { FileId } from '../../core/records.js';
import { joinPath } from '../../guard/paths.js';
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
  if (graph.isObsidian) return undefined;
  const { catalog, tree } = vault;
  const fileAt = (name: string) => catalog.idOf(joinPath(graph.base, name));
  const hasFolder = (name: string) => tree.folders.has(joinPath(graph.base, name));

  const root = fileAt('root.md');
  const hasDendronRoot = root !== undefined && ['id', 'desc'].every((key) => key in catalog.frontmatterOf(root));
  if (hasDendronRoot || fileAt('dendron.yml') !== undefined) return new Dendron(vault, graph);
  return hasFolder('pages') && (hasFolder('journals') || hasFolder('logseq')) ? new Logseq(vault, graph) : undefined;
}
