import type { Call } from '../../call/call.js';
import { Fact } from '../../core/core.js';
import { maskOf } from '../../core/file-reader.js';
import type { FileId } from '../../core/records.js';
import { quote } from '../../guard/quote.js';
import { redact } from '../../guard/redact.js';
import type { Network, Reached } from '../../links/network.js';
import { inCloudHints } from '../../search/select/gaps.js';
import { hintsOnUnknownKeys, passesWithoutKey, showsFields, testOf } from '../../search/select/properties.js';
import { allNotes, type FileSet, sizeOf } from '../../search/select/select.js';
import { commonestTexts, firstInOrder } from '../../support/collections.js';
import { cutText } from '../../support/cut.js';
import { NameList } from '../../support/near-names.js';
import { counted, didYouMean, foldCase } from '../../support/text.js';
import { distinctTexts } from '../../vault/matching.js';
import { filesOf, type Scope } from '../../vault/scope.js';
import { defineView } from '../../vault/views.js';
import type { GraphHealthSummary, NodeSearchAnswer } from './answer.js';
import { nodeFiltersOf, type PathArguments, type ScoredFilter, type SearchArea, searchAreaOf } from './filters.js';
import { type Envelope, fitAnswer } from './fit.js';
import { findMatches, type Matches } from './match.js';
import { type Query, type Request, resolveRequest } from './request.js';
import { ResultBuilder } from './result.js';
import type { NodeSearchArguments } from './tool.js';

const networksInUse = new WeakSet<Network>();

export async function run(args: NodeSearchArguments, call: Call): Promise<NodeSearchAnswer> {
  const request = resolveRequest(args, call.settings.output);
  const options = { needs: 'notes', hidden: !args.exclude_defaults, rebuild: args.refresh } as const;
  const scope = await call.workspace.open(args.scope, call, options);
  const area = searchAreaOf(scope, args);
  const filters = nodeFiltersOf(request, area, call);
  const matches = findMatches(area, filters, request.query, call.settings);
  const page = pageOfMatches(area, matches, args);
  const neighbours = neighboursOfPage(area, matches, page, args);

  const envelope = envelopeOf(request, area, call);
  if (matches.query?.isByTerms) envelope.match = 'terms';
  const builder = new ResultBuilder(area, request, filters, matches.query, showsFields(call));
  const hints = page.length === 0 ? [whyEmpty(call, request, area, matches)] : [];
  hints.push(...hintsOnUnknownKeys(request.props.map(testOf).filter(passesWithoutKey), allNotes([scope]), call));
  hints.push(...inCloudHints([{ scope, mask: scope.notes }]));
  // Valid in Python, but `C++` is seldom meant to match every "c".
  if (request.query?.pattern && /\w\+\+/.test(request.query.text)) {
    hints.push(`++ was read as a repeat; ${call.argument('query_regex', false)} matches it literally.`);
  }
  return fitAnswer(call, request, { envelope, builder, page, matchCount: matches.files.length, neighbours, hints });
}

function envelopeOf({ args, output, linkStates }: Request, area: SearchArea, call: Call): Envelope {
  const { scope } = area;
  const envelope: Envelope = {
    root: scope.root,
    base: scope.inRoot(scope.folder) || '.',
    mode: args.mode,
    result_schema_version: `node_search.${output.output_mode}.v1`,
    output_mode: output.output_mode,
    exclude_defaults: args.exclude_defaults,
    exclude_path_filter: args.exclude_path_filter?.map(redact) ?? [],
    query: redact(args.query ?? ''),
    stats: statsOf(area, call),
  };
  if (output.output_mode === 'compact') {
    envelope.frontmatter_preset = output.frontmatter_preset;
    envelope.frontmatter_fields_used = output.frontmatter_fields;
    envelope.link_detail = output.link_detail;
    envelope.evidence_detail = output.evidence_detail;
  }
  if (args.mode === 'graph_health' || linkStates.length > 0) envelope.graph_health_summary = healthOf(area, args);
  return envelope;
}

function statsOf({ index, scope, network }: SearchArea, call: Call): Envelope['stats'] {
  const { clock, revisions } = index.catalog;
  const isNew = (file: FileId) => (revisions[file] ?? 0) > index.clockAtCallStart;
  const total = scope.noteCount;
  const parsed = clock === index.clockAtCallStart ? 0 : filesOf(scope.notes).filter(isNew).length;
  const graph_reused = networksInUse.has(network);
  if (!call.isWarmUp) networksInUse.add(network);
  return { total, parsed, reused: total - parsed, graph_reused };
}

/** Filters give every match the same points, so only the query's decide. */
function pageOfMatches({ network }: SearchArea, { files, query }: Matches, args: NodeSearchArguments): FileId[] {
  const order = query
    ? (a: FileId, b: FileId) =>
        query.pointsOf(b) - query.pointsOf(a) || query.relevanceOf(b) - query.relevanceOf(a) || network.byPath(a, b)
    : network.byPath;
  return firstInOrder(files, args.offset + args.limit, order).slice(args.offset);
}

/** Nearest first. A match is never a neighbour: it has its own place, on this page or another. */
function neighboursOfPage(
  { network, reachable }: SearchArea,
  matches: Matches,
  page: readonly FileId[],
  { depth, expand }: NodeSearchArguments,
): Reached[] {
  if (depth === 0) return [];
  const isMatch = new Uint8Array(reachable.length);
  for (const file of matches.files) isMatch[file] = 1;
  const levels: Reached[][] = [];
  for (const level of network.levelsFrom(page, expand, (file) => reachable[file] !== 0)) {
    if (levels.push(level.filter(({ file }) => !isMatch[file])) === depth) break;
  }
  return levels.flat();
}

const TOP_TARGETS = 10;

const summaryOf = defineView('links', (scope: Scope, _version: number, required: string, ...excluded: string[]) =>
  summarize(searchAreaOf(scope, { path_filter: required, exclude_path_filter: excluded })),
);

function healthOf({ scope, unresolved }: SearchArea, args: PathArguments): GraphHealthSummary {
  // What is unresolved can change while no link does: with a hidden file, or with an edit that moves the scope's home.
  return summaryOf(scope, unresolved.version, args.path_filter ?? '', ...(args.exclude_path_filter ?? []));
}

function summarize(area: SearchArea): GraphHealthSummary {
  const { network, unresolved } = area;
  const { ambiguousCounts } = network.graph;
  const notes = filesOf(area.candidates);
  const linkedTo = notes.filter((file) => network.incomingCount(file) > 0).length;
  const withUnresolved = notes.filter((file) => unresolved.in(file).size > 0);
  return {
    orphan_count: notes.length - linkedTo,
    unresolved_node_count: withUnresolved.length,
    ambiguous_link_count: notes.reduce((sum, file) => sum + (ambiguousCounts[file] ?? 0), 0),
    has_outgoing_count: notes.filter((file) => network.outgoingCount(file) > 0).length,
    has_incoming_count: linkedTo,
    top_unresolved_targets: commonestUnresolved(area, withUnresolved),
  };
}

function commonestUnresolved({ index, unresolved }: SearchArea, files: readonly FileId[]): string[] {
  const targets = files.flatMap((file) => [...unresolved.in(file)].map((id) => index.core.reader.link(id).target));
  // Of several spellings the first in order is shown, so that the answer does not depend on which file came first.
  const spellings = [...new Set(targets)].sort();
  return commonestTexts(targets.map(foldCase), TOP_TARGETS).map(
    (key) => spellings.find((spelling) => foldCase(spelling) === key) ?? key,
  );
}

const HINT_CHARS = 360;

/** Why a page has no results: which condition emptied it, and what to try. */
function whyEmpty(call: Call, request: Request, area: SearchArea, matches: Matches): string {
  return cutText(redact(causeOf(call, request, area, matches)), HINT_CHARS);
}

function causeOf(call: Call, { args, query }: Request, area: SearchArea, { files, emptiedBy }: Matches): string {
  if (files.length > 0)
    return `${call.argument('offset', args.offset)} is past the last of ${counted(files.length, 'match', 'matches')}.`;
  const { noteCount } = area.scope;
  if (!emptiedBy) {
    if (noteCount === 0) return `There are no Markdown notes in ${call.argument('scope', args.scope)}.`;
    return area.reachable.some(Boolean)
      ? `${call.argument('path_filter', args.path_filter)} is in the path of none of the notes in scope.`
      : `${call.argument('exclude_path_filter')} drops all ${noteCount} notes in scope.`;
  }
  const { filter, before } = emptiedBy;
  const left = sizeOf(before);
  const [notes, pass] = left === 1 ? ['nothing in the one note', 'passes'] : [`none of the ${left} notes`, 'pass'];
  const among = `${notes} ${left === noteCount ? 'in scope' : `that ${pass} the other filters`}`;
  if (!filter && query) {
    const fields = [...query.where].join(', ');
    return `${call.argument('query')} ${quote(query.text)} matches ${among}, in ${fields}.${queryAdvice(call, query, area)}`;
  }
  if (!filter || filter.label === 'mode.topic_context')
    return `${call.argument('mode', args.mode)} needs a query or a filter.`;
  return `${call.argument(filter.parameter)} ${filter.value} holds for ${among}.${filterAdvice(filter, before, area)}`;
}

function nearNamesHint(wanted: string, names: NameList): string {
  const near = names.near(wanted);
  return near.length === 0 || near.includes(wanted) ? '' : ` ${didYouMean(near, '')}`;
}

const noteNamesOf = defineView(
  'paths',
  ({ index, notes }: Scope) => new NameList(filesOf(notes).map((file) => index.catalog.stemOf(file))),
);

function queryAdvice(call: Call, query: Query, { scope }: SearchArea): string {
  if (query.pattern) return ` It was read as a pattern; ${call.argument('query_regex', false)} matches it literally.`;
  const body = query.where.has('body') ? '' : ` ${call.argument('where', 'body')} looks in the text.`;
  return nearNamesHint(query.text, noteNamesOf(scope)) + body;
}

/** The shared hint about a tag points to `list_tags`, which a host that offers only this tool does not have. */
function filterAdvice({ parameter, value, explain }: ScoredFilter, before: FileSet, { index }: SearchArea): string {
  if (parameter === 'tags') return nearNamesHint(value, new NameList(distinctTexts(index, maskOf(Fact.Tag)).texts));
  return explain ? ` ${explain(before)}` : '';
}
