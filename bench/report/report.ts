import { type Row, ratioText, rounded, targetText, verdictOf } from './row.js';

export interface Section {
  readonly title: string;
  readonly note: string;
  readonly rows: readonly Row[];
}

export interface Report {
  readonly command: string;
  readonly hardware: string;
  /** Node and the peers, with their versions. */
  readonly software: readonly string[];
  readonly vault: { readonly isSynthetic: boolean; readonly notes: number; readonly bytes: number };
  readonly repeats: number;
  readonly sections: readonly Section[];
}

const [START, END] = ['<!-- results:start -->', '<!-- results:end -->'];

export function vaultText({ vault }: Report): string {
  const kind = vault.isSynthetic ? 'synthetic notes' : 'notes';
  return `${rounded(vault.notes)} ${kind}, ${rounded(vault.bytes / 1e6)} MB`;
}

function lineOf(row: Row, above: Row | undefined): string {
  const figure = (value: number | undefined) => (value === undefined ? '' : `${rounded(value)} ${row.unit}`);
  const verdict = verdictOf(row) ?? '';
  const cells = [
    ...(row.work === above?.work ? ['', ''] : [row.work, figure(row.ours)]),
    row.against ?? '',
    figure(row.theirs),
    ratioText(row),
    targetText(row),
    verdict === 'short' ? '**short**' : verdict,
  ];
  return `| ${cells.join(' | ')} |`;
}

export function sectionMarkdown({ title, note, rows }: Section): string {
  return [
    `### ${title}\n\n${note}\n`,
    '| Work | Measured | Against | Its figure | Ratio | Target | Verdict |',
    '|---|--:|---|--:|--:|--:|---|',
    ...rows.map((row, index) => lineOf(row, rows[index - 1])),
    '',
  ].join('\n');
}

export function summaryMarkdown(report: Report): string {
  const verdicts = report.sections.flatMap(({ rows }) => rows.flatMap((row) => verdictOf(row) ?? []));
  const count = (wanted: string) => verdicts.filter((verdict) => verdict === wanted).length;
  const notRun = count('not run') > 0 ? `, ${count('not run')} not run` : '';
  return [
    `- Command: \`${report.command}\``,
    `- Vault: ${vaultText(report)}`,
    `- Hardware: ${report.hardware}`,
    `- Software: ${report.software.join(', ')}`,
    `- Targets: ${count('met')} met, ${count('short')} short${notRun}`,
    '',
  ].join('\n');
}

export function reportMarkdown(report: Report): string {
  return [summaryMarkdown(report), ...report.sections.map(sectionMarkdown)].join('\n');
}

export function reportJson(report: Report): string {
  const sections = report.sections.map((section) => ({
    ...section,
    rows: section.rows.map((row) => ({ ...row, verdict: verdictOf(row) })),
  }));
  return `${JSON.stringify({ ...report, sections }, null, 2)}\n`;
}

/** A page with `results` in place of whatever stood between its two markers. */
export function withResults(page: string, results: string): string {
  const [start, end] = [page.indexOf(START), page.indexOf(END)];
  if (start < 0 || end < start) throw new Error(`The page needs ${START} and then ${END} around its results.`);
  return `${page.slice(0, start)}${START}\n${results}${page.slice(end)}`;
}
