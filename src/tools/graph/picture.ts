import type { FileId } from '../../core/records.js';
import type { FileRef } from '../../vault/file-lookup.js';
import { Scope } from '../../vault/scope.js';
import { type Direction, Network, type Reached } from './network.js';

export interface PictureNode {
  readonly path: string;
  readonly title: string;
  /** Links from the first node. */
  readonly depth: number;
  /** The node by which it was reached. */
  readonly parent?: string;
}

/** A few notes and the links among them. The first node is the one that was asked about. */
export interface Picture {
  readonly nodes: readonly PictureNode[];
  readonly edges: readonly { readonly from: string; readonly to: string }[];
  /** Within the depth, but past the limit. */
  readonly omitted_nodes: number;
  readonly omitted_edges: number;
}

export interface Reach {
  readonly depth: number;
  readonly direction: Direction;
  /** Most nodes. */
  readonly limit: number;
}

/** Past this a drawing is a tangle, and Mermaid refuses more than 500 edges. */
const EDGES_PER_NODE = 4;

/** The notes around one note, in the graph of the vault that holds it. */
export class Surroundings {
  private readonly network: Network;
  private readonly scope: Scope;

  constructor(private readonly start: FileRef) {
    const { vault, file } = start;
    this.scope = new Scope(vault, vault.homeOf(file), vault.top);
    this.network = Network.of(this.scope);
  }

  /** The nearest notes come first. */
  neighbourhood({ depth, direction, limit }: Reach): Picture {
    const levels: Reached[][] = [];
    for (const level of this.network.levelsFrom([this.start.file], direction, (file) => this.isShown(file))) {
      if (levels.push(level) >= depth) break;
    }
    const reached = levels.flat();
    return this.pictureOf(reached.slice(0, limit - 1), Math.max(0, reached.length - (limit - 1)));
  }

  /** A shortest chain; of several, the one whose paths come first. Undefined when there is none. */
  chainTo(end: FileRef, direction: Direction): Picture | undefined {
    if (end.vault !== this.start.vault) return undefined;
    const steps = new Map<FileId, Reached>();
    const mayEnter = (file: FileId) => file === end.file || this.isShown(file);
    for (const level of this.network.levelsFrom([this.start.file], direction, mayEnter)) {
      for (const step of level) steps.set(step.file, step);
      if (steps.has(end.file) || end.file === this.start.file) break;
    }
    const chain: Reached[] = [];
    for (let step = steps.get(end.file); step; step = steps.get(step.via)) chain.push(step);
    return chain.length > 0 || end.file === this.start.file ? this.pictureOf(chain.reverse(), 0) : undefined;
  }

  private isShown(file: FileId): boolean {
    const { scope } = this;
    return Boolean(scope.notes[file] || (scope.files[file] && /\.canvas$/i.test(this.network.pathOf(file))));
  }

  private pictureOf(reached: readonly Reached[], omittedNodes: number): Picture {
    const { vault, file: first } = this.start;
    const parents = new Map(reached.map(({ file, via }) => [file, via]));
    const files = [first, ...parents.keys()];
    const links = files.flatMap((from) =>
      [...new Set(this.network.neighboursOf(from, 'outgoing'))]
        .filter((to) => to === first || parents.has(to))
        .sort(this.network.byPath)
        .map((to) => ({ from, to, isBranch: parents.get(to) === from || parents.get(from) === to })),
    );
    // The links by which notes were reached are kept before any other.
    const kept = links.sort((a, b) => Number(b.isBranch) - Number(a.isBranch)).slice(0, EDGES_PER_NODE * files.length);
    const node = (file: FileId, depth: number) => ({
      path: vault.displayPathOf(file),
      title: vault.catalog.titleOf(file),
      depth,
    });
    return {
      nodes: [
        node(first, 0),
        ...reached.map(({ file, depth, via }) => ({ ...node(file, depth), parent: vault.displayPathOf(via) })),
      ],
      edges: kept.map(({ from, to }) => ({ from: vault.displayPathOf(from), to: vault.displayPathOf(to) })),
      omitted_nodes: omittedNodes,
      omitted_edges: links.length - kept.length,
    };
  }
}
