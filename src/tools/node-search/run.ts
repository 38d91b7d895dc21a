import { redact } from '../../guard/redact.js';
import type { Call } from '../call/call.js';
import type { Network } from '../graph/network.js';
import type { NodeSearchAnswer } from './answer.js';
import { filtersOf } from './filters.js';
import { type Envelope, fitAnswer } from './fit.js';
import { whyEmpty } from './hints.js';
import { findMatches } from './match.js';
import { neighboursOfPage, pageOfMatches } from './page.js';
import { type Request, resolveRequest } from './request.js';
import { ResultBuilder } from './result.js';
import { Territory } from './territory.js';
import type { NodeSearchArguments } from './tool.js';

const networksInUse = new WeakSet<Network>();

export async function run(args: NodeSearchArguments, call: Call): Promise<NodeSearchAnswer> {
  const request = resolveRequest(args, call.settings.output);
  const options = { needs: 'notes', hidden: !args.exclude_defaults, rebuild: args.refresh } as const;
  const territory = Territory.of(await call.workspace.open(args.scope, call, options), args);

  const filters = filtersOf(request, territory);
  const matches = await findMatches(territory, filters, request.query, call.settings);
  const page = pageOfMatches(territory, matches, args);
  const neighbours = neighboursOfPage(territory, matches, page, args);

  const envelope = envelopeOf(request, territory);
  if (matches.query?.isByTerms) envelope.match = 'terms';
  const builder = new ResultBuilder(territory, request, filters, matches.query);
  const hints = page.length === 0 ? [whyEmpty(call, request, territory, matches)] : [];
  // Valid in Python, but `C++` is seldom meant to match every "c".
  if (request.query?.pattern && /\w\+\+/.test(request.query.text)) {
    hints.push(`++ was read as a repeat; ${call.argument('query_regex', false)} matches it literally.`);
  }
  return fitAnswer(call, request, { envelope, builder, page, matchCount: matches.files.length, neighbours, hints });
}

function envelopeOf({ args, output, linkStates }: Request, territory: Territory): Envelope {
  const { scope } = territory;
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
    stats: statsOf(territory),
  };
  if (output.output_mode === 'compact') {
    envelope.frontmatter_preset = output.frontmatter_preset;
    envelope.frontmatter_fields_used = output.frontmatter_fields;
    envelope.link_detail = output.link_detail;
    envelope.evidence_detail = output.evidence_detail;
  }
  if (args.mode === 'graph_health' || linkStates.length > 0) envelope.graph_health_summary = territory.healthSummary;
  return envelope;
}

function statsOf({ vault, notes, network }: Territory): Envelope['stats'] {
  const { clock, revisions } = vault.catalog;
  const isNew = (file: number) => (revisions[file] ?? 0) > vault.clockAtCallStart;
  const parsed = clock === vault.clockAtCallStart ? 0 : notes.filter(isNew).length;
  const graph_reused = networksInUse.has(network);
  networksInUse.add(network);
  return { total: notes.length, parsed, reused: notes.length - parsed, graph_reused };
}
