import type { Link } from '../../core/file-reader.js';
import type { LinkGraph } from '../../core/link-graph.js';
import type { FileId } from '../../core/records.js';
import { formatOf } from '../../formats/format.js';
import { addTo } from '../../support/collections.js';
import { lineAt } from '../../support/lines.js';
import { FileFlag } from '../../vault/catalog.js';
import { composedText, documentOf } from '../../vault/content.js';
import type { FolderIndex } from '../../vault/folder-index.js';
import { filesOf } from '../../vault/scope.js';
import type { Caller } from '../../vault/sync/pacer.js';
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
    .flatMap(([index, notes]) => new IndexCheck(index).run(notes, options.orphans))
    .sort((a, b) => byPath(a, b) || a.line - b.line);
  const skipped = chosen.flatMap(([index, notes]) =>
    notes.flatMap((file) => {
      const skip = index.catalog.skipOf(file);
      return skip ? [{ path: index.displayPathOf(file), reason: skip.reason }] : [];
    }),
  );
  const counts = FINDING_KINDS.map((kind) => [kind, findings.filter((finding) => finding.kind === kind).length]);
  return {
    notes: chosen.flatMap(([index, files]) => files.filter((file) => index.catalog.isNote(file))).length,
    total: findings.length,
    counts: Object.fromEntries(counts),
    findings,
    skipped: skipped.sort(byPath),
  };
}

function isChecked({ catalog }: FolderIndex, file: FileId): boolean {
  return catalog.isNote(file) || formatOf(catalog.pathOf(file)) === 'canvas';
}

/** Notes and canvases. */
async function notesAt(
  workspace: Workspace,
  paths: readonly string[],
  caller: Caller,
): Promise<[FolderIndex, FileId[]][]> {
  const chosen = new Map<FolderIndex, FileId[]>();
  for (const path of paths.length > 0 ? paths : [undefined]) {
    const place =
      path === undefined
        ? undefined
        : (workspace.guard.locate(path, false) ?? workspace.guard.locate(`${path}.md`, false));
    if (path !== undefined && place?.isFolder === false) {
      const { index, file } = await workspace.openFile(path, caller, NEEDS);
      // A file that no walk reaches has no vault around it to check its links against.
      if (isChecked(index, file) && index.rules.onlyFile === undefined) addTo(chosen, index, file);
      continue;
    }
    for (const { index, files } of await workspace.openAll(path, caller, NEEDS)) {
      for (const file of filesOf(files)) if (isChecked(index, file)) addTo(chosen, index, file);
    }
  }
  return [...chosen].map(([index, notes]) => [index, [...new Set(notes)]]);
}

/** A note's links are judged in its whole vault, however little of that is being checked. */
class IndexCheck {
  private readonly checkers = new Map<string, { graph: LinkGraph; checker: LinkChecker }>();

  constructor(private readonly index: FolderIndex) {}

  run(notes: readonly FileId[], wantsOrphans: boolean): Finding[] {
    const findings = notes.flatMap((file) => [...this.frontmatterFindings(file), ...this.linkFindings(file)]);
    if (!wantsOrphans) return findings;
    const orphan: Problem = { kind: 'orphan', message: 'orphan: no note links here', suggestions: [] };
    return [...findings, ...this.orphansAmong(notes).map((file) => this.finding(file, 1, orphan))];
  }

  private around(file: FileId): { graph: LinkGraph; checker: LinkChecker } {
    const base = this.index.homeOf(file);
    let found = this.checkers.get(base);
    if (!found) {
      const graph = this.index.graphOf(base);
      found = { graph, checker: new LinkChecker(this.index, graph) };
      this.checkers.set(base, found);
    }
    return found;
  }

  private frontmatterFindings(file: FileId): Finding[] {
    const error = this.index.catalog.frontmatterErrorOf(file);
    if (!error) return [];
    // A template becomes valid YAML when it is filled in.
    if (TEMPLATE_PATH.test(this.index.catalog.pathOf(file))) {
      const lines = composedText(this.index, file).split('\n');
      if (lines.slice(1, error.line).some((line) => PLACEHOLDER.test(line))) return [];
    }
    const message = `bad frontmatter: ${error.message}`;
    return [this.finding(file, error.line, { kind: 'frontmatter', message, suggestions: [] })];
  }

  private linkFindings(file: FileId): Finding[] {
    const { checker } = this.around(file);
    const findings = new Map<string, Finding>();
    for (const link of this.index.catalog.linksOf(file)) {
      const problem = checker.problemOf(link, file);
      if (!problem) continue;
      const line =
        documentOf(this.index, file)?.sourceLines?.[link.line - 1] ?? (link.line || this.propertyLineOf(link, file));
      findings.set(`${line} ${problem.message}`, this.finding(file, line, problem));
    }
    return [...findings.values()];
  }

  /** The index keeps no line for a link in the frontmatter. */
  private propertyLineOf({ raw, target }: Link, file: FileId): number {
    const text = composedText(this.index, file);
    const offset = [raw, target].map((part) => text.indexOf(part.normalize('NFC'))).find((at) => at >= 0);
    return lineAt(text, offset ?? 0);
  }

  private orphansAmong(notes: readonly FileId[]): FileId[] {
    // The graph knows nothing of another program's links, so those of every note have to be followed here.
    for (const source of this.index.filesWith(FileFlag.Note)) {
      const { checker } = this.around(source);
      if (!checker.convention) continue;
      for (const link of this.index.catalog.linksOf(source)) checker.problemOf(link, source);
      for (const file of checker.convention.alsoLinkedFrom(source)) if (file !== source) checker.linkedTo.add(file);
    }
    return notes.filter((file) => {
      const { graph, checker } = this.around(file);
      return this.index.catalog.isNote(file) && graph.backlinksOf(file).length === 0 && !checker.linkedTo.has(file);
    });
  }

  private finding(file: FileId, line: number, problem: Problem): Finding {
    return { path: this.index.displayPathOf(file), line, ...problem };
  }
}
