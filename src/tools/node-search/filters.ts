import type { FileId } from '../../core/records.js';
import type { Condition } from '../../support/conditions.js';
import { matchTag } from '../../vault/matching.js';
import { quote } from '../call/render.js';
import type { Network } from '../graph/network.js';
import { Found, matchFields } from './fields.js';
import { type LinkStateName, literalQuery, type Request } from './request.js';
import type { Territory } from './territory.js';

/** One condition of a call, other than its query. */
export interface Filter {
  /** Its entry in `matched`. */
  readonly label: string;
  /** The parameter that it came from, and its value there. */
  readonly parameter: string;
  readonly value: string;
  /** For `why_read`. */
  readonly reason: string;
  readonly points: number;
  keeps(file: FileId): boolean;
}

const FRONTMATTER_POINTS = 40;
const LINK_STATE_POINTS = 35;
const TAG_POINTS = 30;
const LINK_POINTS = 25;

/** Cheap ones first: each sees only the notes that those before it kept. */
export function filtersOf(request: Request, territory: Territory): Filter[] {
  const { vault, network } = territory;
  // The points go to the parameter, however many values it lists.
  const tags = request.tags.map((tag, index): Filter => {
    const tagged = matchTag(vault, tag);
    const points = index === 0 ? TAG_POINTS : 0;
    const keeps = (file: FileId) => tagged[file] !== 0;
    return { label: 'tags', parameter: 'tags', value: tag, reason: `tagged #${tag}`, points, keeps };
  });
  const linking = (parameter: string, verb: string, bit: Found) => (value: string, index: number) => {
    const found = matchFields(territory, literalQuery(value, ['links']));
    const points = index === 0 ? LINK_POINTS : 0;
    const keeps = (file: FileId) => ((found[file] ?? 0) & bit) !== 0;
    return { label: parameter, parameter, value, reason: `${verb} ${quote(value)}`, points, keeps };
  };
  const meeting = (parameter: string) => (condition: Condition) => ({
    label: `${parameter}.${condition.key}`,
    parameter,
    value: condition.text,
    reason: `frontmatter has ${condition.text}`,
    points: FRONTMATTER_POINTS,
    keeps: (file: FileId) => condition.holds(vault.catalog.frontmatterOf(file)),
  });
  return [
    ...tags,
    ...request.linkStates.map((state) => linkStateFilter(state, network)),
    ...request.linksTo.map(linking('has_links_to', 'links to', Found.Outgoing)),
    ...request.linkedFrom.map(linking('linked_from', 'linked from', Found.Incoming)),
    ...request.exactValues.map(meeting('frontmatter')),
    ...request.props.map(meeting('prop')),
    ...modeFilters(request, territory),
  ];
}

function linkStateFilter(state: LinkStateName, network: Network): Filter {
  const { unresolvedCounts, ambiguousCounts } = network.graph;
  const filter = (reason: string, keeps: Filter['keeps']): Filter => {
    const label = `link_state.${state}`;
    return { label, parameter: 'link_state', value: state, reason, points: LINK_STATE_POINTS, keeps };
  };
  switch (state) {
    case 'orphan':
    case 'no_backlinks':
      return filter('has no backlinks', (file) => network.incomingCount(file) === 0);
    case 'unresolved':
    case 'dangling':
      return filter('has unresolved links', (file) => unresolvedCounts[file] !== 0);
    case 'ambiguous':
      return filter('has ambiguous links', (file) => ambiguousCounts[file] !== 0);
    case 'has_outgoing':
      return filter('has outgoing links', (file) => network.outgoingCount(file) > 0);
    case 'has_incoming':
      return filter('has backlinks', (file) => network.incomingCount(file) > 0);
  }
}

/** A mode narrows only a call that has no filter of the mode's own kind. */
function modeFilters(request: Request, { vault, network }: Territory): Filter[] {
  const { mode } = request.args;
  const lacks = (...lists: (readonly unknown[])[]) => lists.every((list) => list.length === 0);
  const filter = (applies: boolean, reason: string, keeps: Filter['keeps']): Filter[] => {
    const named = { label: `mode.${mode}`, parameter: 'mode', value: mode, points: 0 };
    return [applies ? { ...named, reason, keeps } : { ...named, reason: '', keeps: () => true }];
  };
  const { unresolvedCounts, ambiguousCounts } = network.graph;
  switch (mode) {
    case 'auto':
      return [];
    case 'topic_context':
      return filter(!request.isSpecific, '', () => false);
    case 'graph_health':
      return filter(
        lacks(request.linkStates),
        'has no backlinks, or a bad link',
        (file) => network.incomingCount(file) === 0 || unresolvedCounts[file] !== 0 || ambiguousCounts[file] !== 0,
      );
    case 'metadata':
      return filter(
        !request.query && lacks(request.exactValues, request.props, request.tags),
        'has frontmatter',
        (file) => Object.keys(vault.catalog.frontmatterOf(file)).length > 0,
      );
    case 'link_neighborhood':
      return filter(
        lacks(request.linkStates, request.linksTo, request.linkedFrom),
        'has links',
        (file) => network.incomingCount(file) + network.outgoingCount(file) > 0,
      );
  }
}
