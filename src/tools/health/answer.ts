import type { List } from '../answers.js';
import type { Finding, FindingKind } from './finding.js';

export type { Finding as LinkFinding };

export interface LinkReport extends List<Finding> {
  /** How many notes were checked. */
  notes: number;
  /** The findings of each kind that was asked for, on all pages together. */
  counts: Partial<Record<FindingKind, number>>;
}
