import { LinkState } from '../../core/core.js';
import type { FileId } from '../../core/records.js';
import { caseless } from '../../guard/paths.js';
import { commonestTexts } from '../../support/order.js';
import type { Scope } from '../../vault/scope.js';
import { filesOf } from '../../vault/scope.js';
import { defineView } from '../../vault/views.js';
import type { GraphHealthSummary } from './answer.js';
import type { PathArguments, SearchArea } from './filters.js';
import { searchAreaOf } from './filters.js';

const TOP_TARGETS = 10;

const summaryOf = defineView('links', (scope: Scope, _base: string, required: string, ...excluded: string[]) =>
  summarize(searchAreaOf(scope, { path_filter: required, exclude_path_filter: excluded })),
);

export function healthOf({ scope, network }: SearchArea, args: PathArguments): GraphHealthSummary {
  // The graph's base is part of the key, because an edit that changes no link can still move the scope's home.
  return summaryOf(scope, network.graph.base, args.path_filter ?? '', ...(args.exclude_path_filter ?? []));
}

function summarize(area: SearchArea): GraphHealthSummary {
  const { network } = area;
  const { unresolvedCounts, ambiguousCounts } = network.graph;
  const notes = filesOf(area.candidates);
  const linkedTo = notes.filter((file) => network.incomingCount(file) > 0).length;
  const withUnresolved = notes.filter((file) => unresolvedCounts[file]);
  return {
    orphan_count: notes.length - linkedTo,
    unresolved_node_count: withUnresolved.length,
    ambiguous_link_count: notes.reduce((sum, file) => sum + (ambiguousCounts[file] ?? 0), 0),
    has_outgoing_count: notes.filter((file) => network.outgoingCount(file) > 0).length,
    has_incoming_count: linkedTo,
    top_unresolved_targets: commonestUnresolved(area, withUnresolved),
  };
}

function commonestUnresolved({ vault, network }: SearchArea, files: readonly FileId[]): string[] {
  const { graph, firstLinks, linkEnds } = network;
  const targets: string[] = [];
  for (const file of files) {
    for (let link = firstLinks[file] ?? 0; link < (linkEnds[file] ?? 0); link++) {
      if (graph.stateOf(link) === LinkState.Unresolved) targets.push(vault.core.reader.link(link).target);
    }
  }
  // Of several spellings the first in order is shown, so that the answer does not depend on which file came first.
  const spellings = [...new Set(targets)].sort();
  return commonestTexts(targets.map(caseless), TOP_TARGETS).map(
    (key) => spellings.find((spelling) => caseless(spelling) === key) ?? key,
  );
}
