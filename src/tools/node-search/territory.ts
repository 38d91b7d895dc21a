import { LinkState } from '../../core/core.js';
import type { FileId } from '../../core/records.js';
import { caseless } from '../../guard/paths.js';
import { type FileMask, filesOf, type Scope } from '../../vault/scope.js';
import type { Vault } from '../../vault/vault.js';
import { Network } from '../graph/network.js';
import type { GraphHealthSummary } from './answer.js';
import type { NodeSearchArguments } from './tool.js';

const TOP_TARGETS = 10;

function pathKey(text: string): string {
  return caseless(text.replaceAll('\\', '/'));
}

/** The notes that a call may return, going by their paths alone. Kept until the index changes. */
export class Territory {
  readonly vault: Vault;
  readonly network: Network;
  /** The scope's notes, before any filter. */
  readonly notes: readonly FileId[];
  /** Those that are not excluded: where neighbours may lie. */
  readonly reachable: FileMask;
  /** Those of them that pass `path_filter`: where matches may lie. */
  readonly candidates: Uint32Array;
  private health: GraphHealthSummary | undefined;

  static of(scope: Scope, args: NodeSearchArguments): Territory {
    const required = pathKey(args.path_filter ?? '');
    const excluded = (args.exclude_path_filter ?? []).filter((text) => /[^\s/]/.test(text)).map(pathKey);
    const key = JSON.stringify([scope.root, scope.folder, required, excluded]);
    return scope.vault.memo(`territory ${key}`, () => new Territory(scope, required, excluded));
  }

  private constructor(
    readonly scope: Scope,
    required: string,
    excluded: readonly string[],
  ) {
    this.vault = scope.vault;
    this.network = Network.of(scope);
    this.notes = filesOf(scope.notes);
    const pathOf = (file: FileId) => this.network.caselessPaths[file] ?? '';
    const parts = excluded.map((text) => (/^\/|\/$/.test(text) ? `/${text.replace(/^\.?\/|\/$/g, '')}/` : text));
    const isExcluded = (file: FileId) => parts.some((part) => `/${pathOf(file)}/`.includes(part));
    this.reachable = parts.length > 0 ? scope.notes.map((is, file) => (is && !isExcluded(file) ? 1 : 0)) : scope.notes;
    this.candidates = new Uint32Array(
      this.notes.filter((file) => this.reachable[file] && pathOf(file).includes(required)),
    );
  }

  get healthSummary(): GraphHealthSummary {
    this.health ??= this.summarize();
    return this.health;
  }

  private summarize(): GraphHealthSummary {
    const { network, candidates } = this;
    const { unresolvedCounts, ambiguousCounts } = network.graph;
    const linkedTo = candidates.filter((file) => network.incomingCount(file) > 0).length;
    const withUnresolved = candidates.filter((file) => unresolvedCounts[file]);
    return {
      orphan_count: candidates.length - linkedTo,
      unresolved_node_count: withUnresolved.length,
      ambiguous_link_count: candidates.reduce((sum, file) => sum + (ambiguousCounts[file] ?? 0), 0),
      has_outgoing_count: candidates.filter((file) => network.outgoingCount(file) > 0).length,
      has_incoming_count: linkedTo,
      top_unresolved_targets: this.commonestUnresolved(withUnresolved),
    };
  }

  private commonestUnresolved(files: Uint32Array): string[] {
    const { graph, firstLinks, linkEnds } = this.network;
    const tallies = new Map<string, { key: string; name: string; count: number }>();
    for (const file of files) {
      for (let link = firstLinks[file] ?? 0; link < (linkEnds[file] ?? 0); link++) {
        if (graph.stateOf(link) !== LinkState.Unresolved) continue;
        const name = this.vault.core.reader.link(link).target;
        const key = caseless(name);
        const tally = tallies.get(key) ?? { key, name, count: 0 };
        tallies.set(key, tally);
        tally.count++;
        // Of several spellings, the one shown must not depend on which file came first.
        if (name < tally.name) tally.name = name;
      }
    }
    return [...tallies.values()]
      .sort((a, b) => b.count - a.count || (a.key < b.key ? -1 : 1))
      .slice(0, TOP_TARGETS)
      .map(({ name }) => name);
  }
}
