import type { Settings } from '../../config/settings.js';
import { Role } from '../../core/core.js';
import type { CoreQuery, FileScores, Hit, Span } from '../../core/ranker.js';
import { NodeSearchError } from '../../support/errors.js';
import { LIMITS } from '../../support/limits.js';
import type { FileMask } from '../scope.js';
import type { Vault } from '../vault.js';
import { type Lexicon, lexiconOf } from './lexicon.js';
import type { Item } from './parse.js';
import { type Finding, type Plan, type PlanOptions, planQuery } from './planner.js';

export interface RankedHit extends Hit {
  readonly vault: Vault;
}

/** How many of the best sections by BM25 are reordered. */
const WINDOW = 20;
const WINDOW_WITH_FEEDBACK = 30;
/** A few words say what they mean. A longer question is a description, which the best hits can fill out. */
const MIN_CLAUSES_FOR_FEEDBACK = 4;

export function checkQueryLength(query: string, parameter = 'query'): void {
  if (query.length <= LIMITS.queryChars) return;
  const size = `${parameter} has ${query.length} characters; the limit is ${LIMITS.queryChars}.`;
  throw new NodeSearchError('too_large', `${size} Keep the words that matter most.`);
}

/** A query, ready to run on some indexes until one of them changes. The one ranking of every tool. */
export class Ranking {
  private readonly plan: Plan;

  /** `items` come from `parseQuery`, or from `parseWords` where there are no operators. */
  static async of(
    vaults: readonly Vault[],
    items: readonly Item[],
    settings: Settings,
    options: PlanOptions,
  ): Promise<Ranking> {
    return new Ranking(vaults, items, await lexiconOf(settings), options);
  }

  constructor(
    private readonly vaults: readonly Vault[],
    items: readonly Item[],
    lexicon: Lexicon,
    options: PlanOptions,
  ) {
    const plan = planQuery(vaults, items, lexicon, options);
    this.plan = vaults.length > 1 ? { ...plan, queries: withSharedRarity(vaults, plan.queries) } : plan;
  }

  /** The words and phrases that decide the ranking, as typed. */
  get searched(): readonly string[] {
    return this.plan.searched;
  }

  get findings(): readonly Finding[] {
    return this.plan.findings;
  }

  /**
   * The best `wanted` sections, and how many there are with at most `perFile` from a file. There is a mask for each
   * vault; among equal scores, the file with the higher number in it comes first, then the first path.
   */
  top(masks: readonly FileMask[], wanted: number, perFile: number): { total: number; hits: RankedHit[] } {
    let total = 0;
    const hits: RankedHit[] = [];
    this.vaults.forEach((vault, v) => {
      const query = this.queryOf(vault);
      const sought = query.clauses.filter(({ role }) => role === Role.Optional || role === Role.Required).length;
      const usesFeedback = sought >= MIN_CLAUSES_FOR_FEEDBACK;
      const window = usesFeedback ? WINDOW_WITH_FEEDBACK : WINDOW;
      const filter = masks[v] ?? new Uint32Array(vault.catalog.paths.length);
      const found = vault.core.ranker.top(query, { filter, wanted, perFile, window, usesFeedback });
      total += found.total;
      for (const { file, score, start, end } of found.hits) hits.push({ vault, file, score, start, end });
    });
    // The sort is stable, so equal scores stay in the order of the roots.
    return { total, hits: this.vaults.length > 1 ? hits.sort((a, b) => b.score - a.score).slice(0, wanted) : hits };
  }

  /** Plain BM25 of every file in the mask, by its best section. */
  scoreFiles(vault: Vault, mask: FileMask): FileScores {
    return vault.core.ranker.scoreFiles(this.queryOf(vault), mask);
  }

  /** Where the query matches in some text of that vault. */
  highlight(vault: Vault, text: string): Span[] {
    return vault.core.ranker.highlight(this.queryOf(vault), text);
  }

  private queryOf(vault: Vault): CoreQuery {
    return this.plan.queries[this.vaults.indexOf(vault)] ?? { clauses: [] };
  }
}

/** A word that fills a small root may be rare in all roots together. Each query has the same clauses, but for a name. */
function withSharedRarity(vaults: readonly Vault[], queries: readonly CoreQuery[]): CoreQuery[] {
  const counts = vaults.map((vault, v) => queries[v]?.clauses.map((clause) => vault.core.ranker.count(clause)) ?? []);
  const elsewhere = (here: number, countIn: (vault: Vault, v: number) => number) =>
    vaults.reduce((sum, vault, v) => sum + (v === here ? 0 : countIn(vault, v)), 0);
  return queries.map((query, here) => ({
    ...query,
    sectionsElsewhere: elsewhere(here, (vault) => vault.core.sectionCount),
    clauses: query.clauses.map((clause, c) => ({
      ...clause,
      countElsewhere: elsewhere(here, (_, v) => counts[v]?.[c] ?? 0),
    })),
  }));
}
