import type { VaultFacts } from '../measured-vault.js';
import { MIN_JUDGED_MB } from '../targets.js';
import { type Circumstances, circumstancesMarkdown, verdictText, withVerdicts } from './report.js';
import { type Row, ratioText, rounded, targetText } from './row.js';

export interface VaultRows {
  readonly vault: VaultFacts;
  /** Every vault has the same works in the same order. */
  readonly rows: readonly Row[];
}

export interface Comparison extends Circumstances {
  readonly vaults: readonly VaultRows[];
}

const LEGEND =
  "A cell has the ratio, node-search's own figure and the verdict. " +
  `A vault under ${MIN_JUDGED_MB} MB gets no verdict.`;

const labelOf = ({ name, shape }: VaultFacts) => (shape ? `\`${name}\`` : name.replaceAll('|', '\\|'));

const lineOf = (cells: readonly string[]) => `| ${cells.join(' | ')} |`;

function cellOf(row: Row | undefined): string {
  if (!row) return '';
  return [ratioText(row), `${rounded(row.ours)} ${row.unit}`, verdictText(row)].filter(Boolean).join('<br>');
}

/** The target of the last vault, which is the usual one, and then any that differs from it. */
function targetsCell(vaults: readonly VaultRows[], place: number): string {
  const targets = vaults.map(({ vault, rows }) => {
    const row = rows[place];
    return { vault, text: row ? targetText(row) : '' };
  });
  const usual = targets.at(-1)?.text;
  const others = targets.filter(({ text }) => text !== usual);
  return [usual, ...others.map(({ vault, text }) => `${text} on ${labelOf(vault)}`)].join('; ');
}

/** One table, with a line for each work and a column for each vault. */
export function comparisonMarkdown(comparison: Comparison): string {
  const { vaults } = comparison;
  const sizeOf = ({ shape, notes, bytes }: VaultFacts) =>
    `${shape ? 'synthetic' : 'real'}<br>${rounded(notes)} notes<br>${rounded(bytes / 1e6)} MB`;
  return [
    circumstancesMarkdown(
      comparison,
      vaults.flatMap(({ rows }) => rows),
    ),
    `${LEGEND}\n`,
    lineOf(['Work', 'Against', 'Target', ...vaults.map(({ vault }) => labelOf(vault))]),
    `|---|---|---|${'--:|'.repeat(vaults.length)}`,
    lineOf(['The vault', '', '', ...vaults.map(({ vault }) => sizeOf(vault))]),
    ...(vaults[0]?.rows ?? []).map(({ work, against = '' }, place) =>
      lineOf([work, against, targetsCell(vaults, place), ...vaults.map(({ rows }) => cellOf(rows[place]))]),
    ),
    '',
  ].join('\n');
}

export function comparisonJson(comparison: Comparison): string {
  return `${JSON.stringify({ ...comparison, vaults: comparison.vaults.map(withVerdicts) }, null, 2)}\n`;
}
