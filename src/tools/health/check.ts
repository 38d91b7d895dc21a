import type { Link } from '../../core/file-reader.js';
import type { LinkGraph } from '../../core/link-graph.js';
import type { FileId } from '../../core/records.js';
import { formatOf } from '../../formats/format.js';
import { addTo } from '../../support/groups.js';
import { lineAt } from '../../support/lines.js';
import { FileFlag } from '../../vault/catalog.js';
import { composedText, documentOf } from '../../vault/content.js';
import { filesOf } from '../../vault/scope.js';
import type { Caller } from '../../vault/sync/pacer.js';
import type { Vault } from '../../vault/vault.js';
import type { Workspace } from '../../vault/workspace.js';
import { FINDING_KINDS, type Finding, type FindingKind, PLACEHOLDER, type Problem } from './finding.js';
import { LinkChecker } from './link-checker.js';

export interface CheckOptions {
  /** Folders and notes; every root when empty. */
  readonly paths: readonly string[];
  readonly orphans: boolean;
}

export interface HealthReport {
  readonly notes: number;
  readonly total: number;
  readonly counts: Record<FindingKind, number>;
  /** By path, then line. */
  readonly findings: readonly Finding[];
  /** Notes that could not be read, and so were not checked. */
  readonly skipped: readonly { path: string; reason: string }[];
}

const NEEDS = { needs: 'notes' } as const;
const TEMPLATE_PATH = /templat|(?:^|\/)_?(?:modelos?|plantillas?|vorlagen?|mod[eè]les?)\//i;

export async function checkHealth(workspace: Workspace, options: CheckOptions, caller: Caller): Promise<HealthReport> {
  const chosen = await notesAt(workspace, options.paths, caller);
  const byPath = (a: { path: string }, b: { path: string }) => (a.path === b.path ? 0 : a.path < b.path ? -1 : 1);
  const findings = chosen
    .flatMap(([vault, notes]) => new VaultCheck(vault).run(notes, options.orphans))
    .sort((a, b) => byPath(a, b) || a.line - b.line);
  const skipped = chosen.flatMap(([vault, notes]) =>
    notes.flatMap((file) => {
      const skip = vault.catalog.skipOf(file);
      return skip ? [{ path: vault.displayPathOf(file), reason: skip.reason }] : [];
    }),
  );
  const counts = FINDING_KINDS.map((kind) => [kind, findings.filter((finding) => finding.kind === kind).length]);
  return {
    notes: chosen.flatMap(([vault, files]) => files.filter((file) => vault.catalog.isNote(file))).length,
    total: findings.length,
    counts: Object.fromEntries(counts),
    findings,
    skipped: skipped.sort(byPath),
  };
}

function isChecked({ catalog }: Vault, file: FileId): boolean {
  return catalog.isNote(file) || formatOf(catalog.pathOf(file)) === 'canvas';
}

/** Notes and canvases. */
async function notesAt(workspace: Workspace, paths: readonly string[], caller: Caller): Promise<[Vault, FileId[]][]> {
  const chosen = new Map<Vault, FileId[]>();
  for (const path of paths.length > 0 ? paths : [undefined]) {
    const place =
      path === undefined
        ? undefined
        : (workspace.guard.locate(path, false) ?? workspace.guard.locate(`${path}.md`, false));
    if (path !== undefined && place?.isFolder === false) {
      const { vault, file } = await workspace.openFile(path, caller, NEEDS);
      // A file that no walk reaches has no vault around it to check its links against.
      if (isChecked(vault, file) && vault.rules.onlyFile === undefined) addTo(chosen, vault, file);
      continue;
    }
    for (const { vault, files } of await workspace.openAll(path, caller, NEEDS)) {
      for (const file of filesOf(files)) if (isChecked(vault, file)) addTo(chosen, vault, file);
    }
  }
  return [...chosen].map(([vault, notes]) => [vault, [...new Set(notes)]]);
}

/** A note's links are judged in its whole vault, however little of that is being checked. */
class VaultCheck {
  private readonly checkers = new Map<string, { graph: LinkGraph; checker: LinkChecker }>();

  constructor(private readonly vault: Vault) {}

  run(notes: readonly FileId[], wantsOrphans: boolean): Finding[] {
    const findings = notes.flatMap((file) => [...this.frontmatterFindings(file), ...this.linkFindings(file)]);
    if (!wantsOrphans) return findings;
    const orphan: Problem = { kind: 'orphan', message: 'orphan: no note links here', suggestions: [] };
    return [...findings, ...this.orphansAmong(notes).map((file) => this.finding(file, 1, orphan))];
  }

  private around(file: FileId): { graph: LinkGraph; checker: LinkChecker } {
    const base = this.vault.homeOf(file);
    let found = this.checkers.get(base);
    if (!found) {
      const graph = this.vault.graphOf(base);
      found = { graph, checker: new LinkChecker(this.vault, graph) };
      this.checkers.set(base, found);
    }
    return found;
  }

  private frontmatterFindings(file: FileId): Finding[] {
    const error = this.vault.catalog.frontmatterErrorOf(file);
    if (!error) return [];
    // A template becomes valid YAML when it is filled in.
    if (TEMPLATE_PATH.test(this.vault.catalog.pathOf(file))) {
      const lines = composedText(this.vault, file).split('\n');
      if (lines.slice(1, error.line).some((line) => PLACEHOLDER.test(line))) return [];
    }
    const message = `bad frontmatter: ${error.message}`;
    return [this.finding(file, error.line, { kind: 'frontmatter', message, suggestions: [] })];
  }

  private linkFindings(file: FileId): Finding[] {
    const { checker } = this.around(file);
    const findings = new Map<string, Finding>();
    for (const link of this.vault.catalog.linksOf(file)) {
      const problem = checker.problemOf(link, file);
      if (!problem) continue;
      const line =
        documentOf(this.vault, file)?.sourceLines?.[link.line - 1] ?? (link.line || this.propertyLineOf(link, file));
      findings.set(`${line} ${problem.message}`, this.finding(file, line, problem));
    }
    return [...findings.values()];
  }

  /** The index keeps no line for a link in the frontmatter. */
  private propertyLineOf({ raw, target }: Link, file: FileId): number {
    const text = composedText(this.vault, file);
    const offset = [raw, target].map((part) => text.indexOf(part.normalize('NFC'))).find((at) => at >= 0);
    return lineAt(text, offset ?? 0);
  }

  private orphansAmong(notes: readonly FileId[]): FileId[] {
    // The graph knows nothing of another program's links, so those of every note have to be followed here.
    for (const source of this.vault.filesWith(FileFlag.Note)) {
      const { checker } = this.around(source);
      if (!checker.convention) continue;
      for (const link of this.vault.catalog.linksOf(source)) checker.problemOf(link, source);
      for (const file of checker.convention.alsoLinkedFrom(source)) if (file !== source) checker.linkedTo.add(file);
    }
    return notes.filter((file) => {
      const { graph, checker } = this.around(file);
      return this.vault.catalog.isNote(file) && graph.backlinksOf(file).length === 0 && !checker.linkedTo.has(file);
    });
  }

  private finding(file: FileId, line: number, problem: Problem): Finding {
    return { path: this.vault.displayPathOf(file), line, ...problem };
  }
}
