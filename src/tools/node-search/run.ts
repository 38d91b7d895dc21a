import type { FileId } from '../../core/records.js';
import { redact } from '../../guard/redact.js';
import { countOf, filesOf } from '../../vault/scope.js';
import type { Call } from '../call/call.js';
import type { Network } from '../graph/network.js';
import type { NodeSearchAnswer } from './answer.js';
import type { SearchArea } from './filters.js';
import { nodeFiltersOf, searchAreaOf } from './filters.js';
import { type Envelope, fitAnswer } from './fit.js';
import { healthOf } from './graph-health.js';
import { whyEmpty } from './hints.js';
import { findMatches } from './match.js';
import { neighboursOfPage, pageOfMatches } from './page.js';
import { type Request, resolveRequest } from './request.js';
import { ResultBuilder } from './result.js';
import type { NodeSearchArguments } from './tool.js';

const networksInUse = new WeakSet<Network>();

export async function run(args: NodeSearchArguments, call: Call): Promise<NodeSearchAnswer> {
  const request = resolveRequest(args, call.settings.output);
  const options = { needs: 'notes', hidden: !args.exclude_defaults, rebuild: args.refresh } as const;
  const scope = await call.workspace.open(args.scope, call, options);
  const area = searchAreaOf(scope, args);
  const filters = nodeFiltersOf(request, area, call);
  const matches = await findMatches(area, filters, request.query, call.settings);
  const page = pageOfMatches(area, matches, args);
  const neighbours = neighboursOfPage(area, matches, page, args);

  const envelope = envelopeOf(request, area);
  if (matches.query?.isByTerms) envelope.match = 'terms';
  const builder = new ResultBuilder(area, request, filters, matches.query);
  const hints = page.length === 0 ? [whyEmpty(call, request, area, matches)] : [];
  // Valid in Python, but `C++` is seldom meant to match every "c".
  if (request.query?.pattern && /\w\+\+/.test(request.query.text)) {
    hints.push(`++ was read as a repeat; ${call.argument('query_regex', false)} matches it literally.`);
  }
  return fitAnswer(call, request, { envelope, builder, page, matchCount: matches.files.length, neighbours, hints });
}

function envelopeOf({ args, output, linkStates }: Request, area: SearchArea): Envelope {
  const { scope } = area;
  const envelope: Envelope = {
    success: true,
    root: scope.root,
    base: scope.inRoot(scope.folder) || '.',
    mode: args.mode,
    result_schema_version: `node_search.${output.output_mode}.v1`,
    output_mode: output.output_mode,
    exclude_defaults: args.exclude_defaults,
    exclude_path_filter: args.exclude_path_filter?.map(redact) ?? [],
    query: redact(args.query ?? ''),
    stats: statsOf(area),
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

function statsOf({ vault, scope, network }: SearchArea): Envelope['stats'] {
  const { clock, revisions } = vault.catalog;
  const isNew = (file: FileId) => (revisions[file] ?? 0) > vault.clockAtCallStart;
  const total = countOf(scope.notes);
  const parsed = clock === vault.clockAtCallStart ? 0 : filesOf(scope.notes).filter(isNew).length;
  const graph_reused = networksInUse.has(network);
  networksInUse.add(network);
  return { total, parsed, reused: total - parsed, graph_reused };
}
