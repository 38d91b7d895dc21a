import type { FileId } from '../../core/records.js';
import { nameOf } from '../../guard/paths.js';
import { redact } from '../../guard/redact.js';
import { cutText, quote } from '../call/render.js';
import type { Reached } from '../graph/network.js';
import type { NodeResult } from './answer.js';
import { sectionOf } from './body.js';
import { FIELDS, MatchedIn } from './fields.js';
import type { ScoredFilter, SearchArea } from './filters.js';
import { addFrontmatter, firstMatchIn } from './frontmatter-view.js';
import { LinksView } from './links-view.js';
import type { QueryMatch } from './match.js';
import type { Request } from './request.js';
import { noteCut } from './trim.js';

const POINTS_WITHOUT_QUERY = 1;
const NEIGHBOUR_POINTS = 10;
const MAX_HEADINGS = 20;
const MAX_REASONS = 6;
const REASON_CHARS = 120;
const EVIDENCE_CHARS = 160;

/** A field that the query matched. `value` is the text that did; the body's is never given. */
interface Evidence {
  readonly field: string;
  readonly value?: string;
}

/** Builds the results of one page. */
export class ResultBuilder {
  readonly links: LinksView;
  private readonly filterPoints: number;
  private readonly filterReasons: string[];

  constructor(
    private readonly area: SearchArea,
    private readonly request: Request,
    private readonly filters: readonly ScoredFilter[],
    private readonly query: QueryMatch | undefined,
  ) {
    this.links = new LinksView(area, request);
    this.filterPoints = filters.reduce((sum, { points }) => sum + points, 0);
    const { path_filter } = request.args;
    this.filterReasons = [...filters.map(({ reason }) => reason), path_filter ? `path has ${quote(path_filter)}` : '']
      .filter(Boolean)
      .map((reason) => cutText(redact(reason), REASON_CHARS));
  }

  match(file: FileId): NodeResult {
    const { query, filters } = this;
    const evidence = query ? this.evidenceOf(file, query) : [];
    const fields = evidence.map(({ field }) => field);
    const matched = [...new Set([...fields, ...filters.map(({ label }) => label)])].sort();
    const result = this.note(file, (query?.pointsOf(file) ?? POINTS_WITHOUT_QUERY) + this.filterPoints, matched);
    if (query) result.relevance = query.relevanceOf(file);
    const lines = query?.bodyLinesOf(file);
    if (lines) result.section = sectionOf(this.area.vault, file, lines);

    const byQuery = fields.length > 0 ? `matched indexed fields: ${fields.sort().join(', ')}` : 'matched some words';
    this.explain(result, query ? [byQuery, ...this.filterReasons] : this.filterReasons, evidence);
    return result;
  }

  neighbour({ file, depth, via }: Reached): NodeResult {
    const result = this.note(file, NEIGHBOUR_POINTS - depth, [`expanded_${this.request.args.expand}:depth${depth}`]);
    const reason = depth === 1 ? 'one link away from a match' : `${depth} links away from a match`;
    this.explain(result, [reason], [{ field: 'expanded_from', value: this.area.network.pathOf(via) }]);
    return result;
  }

  private note(file: FileId, score: number, matched: string[]): NodeResult {
    const { catalog } = this.area.vault;
    const { output } = this.request;
    const path = this.area.network.pathOf(file);
    const error = catalog.frontmatterErrorOf(file);
    const title = catalog.titleOf(file);
    const result: NodeResult = { path, basename: nameOf(path), title, score, matched, frontmatter_ok: !error };
    if (error) result.frontmatter_error = `line ${error.line}: ${error.message}`;
    const skip = catalog.skipOf(file);
    if (skip) result.skipped = skip.reason;

    addFrontmatter(result, catalog.frontmatterOf(file), output);
    this.links.addTo(result, file);
    if (output.parts.has('headings')) {
      const headings = catalog.headingsOf(file);
      result.headings = headings.slice(0, MAX_HEADINGS).map((heading) => heading.title);
      if (headings.length > MAX_HEADINGS) noteCut(result, 'headings');
    }
    if (output.parts.has('stats')) {
      const { size, mtimeMs } = catalog.stampOf(file);
      result.size = size;
      result.mtime = Math.round(mtimeMs) / 1000;
    }
    return result;
  }

  private explain(result: NodeResult, reasons: readonly string[], evidence: readonly Evidence[]): void {
    const { parts, evidence_detail } = this.request.output;
    if (parts.has('why_read')) result.why_read = reasons.slice(0, MAX_REASONS);
    if (evidence_detail !== 'expanded') return;
    const byFilters = result.score > NEIGHBOUR_POINTS ? this.filters : [];
    result.evidence = [
      ...evidence.flatMap(({ field, value }) => (value === undefined ? [] : [{ field, value }])),
      ...byFilters
        .filter(({ parameter }) => parameter !== 'mode')
        .map(({ label, value }) => ({ field: label, value: redact(value) })),
    ].map(({ field, value }) => ({ field, value: field === 'expanded_from' ? value : cutText(value, EVIDENCE_CHARS) }));
  }

  private evidenceOf(file: FileId, query: QueryMatch): Evidence[] {
    const found = query.foundIn(file);
    const where = this.request.query?.where;
    const wantsValues = this.request.output.evidence_detail === 'expanded';
    return FIELDS.flatMap(({ bit, name, place }): Evidence[] => {
      if (!(found & bit) || !where?.has(place)) return [];
      if (bit === MatchedIn.Frontmatter) {
        const match = firstMatchIn(this.area.vault.catalog.frontmatterOf(file), query.test);
        return match ? [match] : query.isByTerms ? [] : [{ field: name }];
      }
      if (bit === MatchedIn.Body || !(query.isByTerms || wantsValues)) return [{ field: name }];
      // Words are ranked over a note's own text, which its backlinks are no part of.
      if (query.isByTerms && bit === MatchedIn.Incoming) return [];
      const texts = this.textsOf(file, bit);
      if (query.isByTerms && !query.test(texts.join('\n'))) return [];
      return [{ field: name, value: wantsValues ? texts.find(query.test) : undefined }];
    });
  }

  private textsOf(file: FileId, field: MatchedIn): string[] {
    const { vault, network } = this.area;
    const pathsOf = (files: FileId[]) => files.sort(network.byPath).map((other) => network.pathOf(other));
    switch (field) {
      case MatchedIn.Basename:
        return [nameOf(network.pathOf(file)), vault.catalog.stemOf(file), vault.catalog.titleOf(file)];
      case MatchedIn.Outgoing:
        return [
          ...vault.catalog.linksOf(file).flatMap(({ target, shown }) => [target, shown].filter(Boolean)),
          ...(this.query?.isByTerms ? [] : pathsOf(network.neighboursOf(file, 'outgoing'))),
        ];
      case MatchedIn.Incoming:
        return pathsOf(network.neighboursOf(file, 'incoming'));
      case MatchedIn.Headings:
        return vault.catalog.headingsOf(file).map((heading) => heading.title);
      default:
        return [network.pathOf(file)];
    }
  }
}
