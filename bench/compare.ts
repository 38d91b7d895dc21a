import { Contest } from './contest.js';
import { SHAPE_NAMES } from './data/vault.js';
import { start } from './groups/commands.js';
import { coldIndexRows } from './groups/engines.js';
import { searchRows } from './groups/tools.js';
import { copiedVault, syntheticVault } from './measured-vault.js';
import type { VaultRows } from './report/comparison.js';
import { vaultText } from './report/report.js';
import { withExemptions } from './targets.js';

/** Measures only the rows whose targets hold on every vault: on each shape, and then on each of `folders`. */
export async function compareVaults(folders: readonly string[], repeats: number, notes?: number): Promise<VaultRows[]> {
  // Copied first, so that a slip in a name does not show only after minutes of measuring.
  const copies = folders.map(copiedVault);
  const vaults = [...SHAPE_NAMES.map((shape) => syntheticVault(shape, notes)), ...copies];
  const measured: VaultRows[] = [];
  for (const vault of vaults) {
    console.error(`Measuring ${vault.facts.name}: ${vaultText(vault.facts)}`);
    const contest = new Contest(vault, repeats, false);
    const rows = [...(await coldIndexRows(contest)), ...(await start.measure(contest)), ...(await searchRows(contest))];
    measured.push({ vault: vault.facts, rows: withExemptions(rows, vault.facts) });
  }
  return measured;
}
