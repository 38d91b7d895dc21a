import { LinkState } from '../../core/core.js';
import type { FileId, LinkId } from '../../core/records.js';
import { compareCodePoints, firstInOrder } from '../../support/order.js';
import { repairsUnder } from '../health/repairs.js';
import type { NodeLink, NodeLinks, NodeResult } from './answer.js';
import type { SearchArea } from './filters.js';
import type { Request } from './request.js';
import { type IsSought, keepSought, noteCut } from './trim.js';

const MAX_LINKS = 80;
const MAX_CANDIDATES = 10;

/** Writes a note's links into its result. Objects are built only for the links that are shown. */
export class LinksView {
  private readonly soughtStates = new Set<LinkState>();

  constructor(
    private readonly area: SearchArea,
    private readonly request: Request,
  ) {
    const { linkStates, args } = request;
    const seeksAnyBad = args.mode === 'graph_health' && linkStates.length === 0;
    if (seeksAnyBad || linkStates.includes('ambiguous')) this.soughtStates.add(LinkState.Ambiguous);
    if (seeksAnyBad || linkStates.includes('unresolved') || linkStates.includes('dangling')) {
      this.soughtStates.add(LinkState.Unresolved);
    }
  }

  readonly isSought: IsSought = ({ resolved, ambiguous }) =>
    !resolved && this.soughtStates.has(ambiguous ? LinkState.Ambiguous : LinkState.Unresolved);

  addTo(result: NodeResult, file: FileId): void {
    const { parts } = this.request.output;
    const { network } = this.area;
    if (parts.has('link_counts')) result.links = this.counted(file);
    if (parts.has('outgoing_links')) result.outgoing_links = this.outgoing(file, MAX_LINKS);
    if (parts.has('incoming_links')) result.incoming_links = this.incoming(file, MAX_LINKS);

    const hasMoreOut = network.outgoingCount(file) > MAX_LINKS;
    const hasMoreIn = network.incomingCount(file) > MAX_LINKS;
    if (result.links?.outgoing && (hasMoreOut || hasMoreIn)) noteCut(result, 'links');
    if (result.outgoing_links && hasMoreOut) noteCut(result, 'outgoing_links');
    if (result.incoming_links && hasMoreIn) noteCut(result, 'incoming_links');
  }

  private counted(file: FileId): NodeLinks {
    const { network } = this.area;
    const { link_detail, link_sample_limit } = this.request.output;
    const outgoing = network.outgoingCount(file);
    const unresolved = network.graph.unresolvedCounts[file] ?? 0;
    const ambiguous = network.graph.ambiguousCounts[file] ?? 0;
    const links: NodeLinks = {
      incoming_count: network.incomingCount(file),
      outgoing_count: outgoing,
      resolved_count: outgoing - unresolved - ambiguous,
      unresolved_count: unresolved,
      ambiguous_count: ambiguous,
    };
    if (link_detail === 'samples') {
      links.incoming_samples = this.incoming(file, link_sample_limit);
      links.outgoing_samples = this.outgoing(file, link_sample_limit);
    } else if (link_detail === 'full') {
      links.incoming = this.incoming(file, MAX_LINKS);
      links.outgoing = this.outgoing(file, MAX_LINKS);
    }
    return links;
  }

  /** In code point order, as the Python plugin lists them. */
  private incoming(file: FileId, count: number): string[] {
    const { network } = this.area;
    const paths = Array.from(network.graph.backlinksOf(file), (source) => network.pathOf(source));
    return firstInOrder(paths, count, compareCodePoints);
  }

  private outgoing(file: FileId, count: number): NodeLink[] {
    const { network } = this.area;
    const first = network.firstLinks[file] ?? 0;
    const ids = Array.from({ length: network.outgoingCount(file) }, (_, index) => first + index);
    const shown = keepSought(ids, count, (id) => this.soughtStates.has(network.graph.stateOf(id)));
    return shown.map((id) => this.link(id, file));
  }

  private link(id: LinkId, source: FileId): NodeLink {
    const { vault, network } = this.area;
    const { graph } = network;
    const { raw, target, shown, subpath, isEmbed } = vault.core.reader.link(id);
    const leadsTo = graph.targetOf(id);
    const ambiguous = graph.stateOf(id) === LinkState.Ambiguous;
    const path = leadsTo === undefined ? null : network.pathOf(leadsTo);
    const link: NodeLink = {
      raw,
      target,
      alias: shown || null,
      heading: subpath || null,
      embed: isEmbed,
      resolved_path: ambiguous ? null : path,
      resolved: path !== null && !ambiguous,
      ambiguous,
    };
    if (path === null) {
      const suggested = repairsUnder(vault, graph.base).suggest(target);
      if (suggested.length > 0) link.suggestions = suggested.map((file) => network.pathOf(file));
    } else if (ambiguous) {
      const candidates = firstInOrder(graph.candidatesOf(id, source), MAX_CANDIDATES, network.byPath);
      link.candidates = candidates.map((file) => network.pathOf(file));
      link.best_guess = path;
    }
    return link;
  }
}
