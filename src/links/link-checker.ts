import { posix } from 'node:path';
import { Fact, LinkState } from '../core/core.js';
import type { Link } from '../core/file-reader.js';
import type { LinkGraph } from '../core/link-graph.js';
import type { FileId } from '../core/records.js';
import { pageNamesOfFile } from '../formats/page-names.js';
import { absoluteFrom, innerPath, joinPath, parentOf } from '../guard/paths.js';
import { realPathFinder } from '../guard/real-path.js';
import { isSecretPath } from '../guard/secret-files.js';
import { remembered } from '../support/collections.js';
import { FileFlag } from '../vault/catalog.js';
import { composedText } from '../vault/content.js';
import type { FolderIndex } from '../vault/folder-index.js';
import type { FolderStamps } from '../vault/sync/folder-stamps.js';
import { Anchors } from './anchors.js';
import { PLACEHOLDER, type Problem } from './finding.js';
import { linkNameOf, repairsUnder } from './repairs.js';
import { Trash } from './trash.js';

const MAX_CANDIDATES = 10;
/** Fragments that a browser or a forge follows in any page. */
const BUILT_IN_FRAGMENT = /^(?:top|readme|L\d+(?:-L?\d+)?|:~:.*)$/;
/** `[[...]]` stands for text that was left out. */
const ELLIPSIS = /^(?:\.{3,}|…)$/;
const FOOTNOTE = /^\[\^.*\]$/;
/** Dendron's own anchors: any heading, the note's two ends, and a property. */
const DENDRON_ANCHOR = /^(?:\*|\^begin|\^end|>.*)?$/;

/** The headings and `^blocks` that a link needs. Dendron's range `from,1:#to` has two, and a number of lines to skip. */
function anchorsIn({ subpath, isDendron }: Link): string[] {
  if (!isDendron) return subpath === '' ? [] : [subpath];
  const anchors = subpath.split(':#').map((anchor) => anchor.replace(/(?:,\d+)?:?$/, '').trim());
  return anchors.filter((anchor) => !DENDRON_ANCHOR.test(anchor));
}

/** Checks the links of one graph. */
export class LinkChecker {
  /** By an ambiguous target: the paths that it fits, in order. */
  private readonly fitting = new Map<string, Set<string>>();
  private readonly trash: Trash;
  private readonly realPathOf = realPathFinder();

  /** `looks` is told what on the disk the verdicts rest on. */
  constructor(
    private readonly index: FolderIndex,
    private readonly graph: LinkGraph,
    private readonly looks?: FolderStamps,
  ) {
    this.trash = new Trash(index, graph.base);
  }

  problemOf(link: Link, source: FileId): Problem | undefined {
    const state = this.graph.stateOf(link.id);
    const file = this.graph.targetOf(link.id);
    if (file === undefined) return this.isFileless(link, source) ? undefined : this.unresolved(link, source);
    if (state === LinkState.Ambiguous) return this.ambiguous(link, source, file);
    for (const anchor of anchorsIn(link)) {
      const problem = this.missingAnchor(link, file, anchor);
      if (problem) return problem;
    }
    return undefined;
  }

  /** Whether the link leads to no indexed file, and is not broken for all that. */
  isFileless(link: Link, source: FileId): boolean {
    if (this.graph.targetOf(link.id) !== undefined) return false;
    if (this.graph.stateOf(link.id) === LinkState.Fileless) return true;
    return PLACEHOLDER.test(link.target) || ELLIPSIS.test(link.target) || this.mayBeOnDisk(link, source);
  }

  private unresolved(link: Link, source: FileId): Problem {
    const { target } = link;
    const suggest = () =>
      repairsUnder(this.index, this.graph.base)
        .suggest(target)
        .map((file) => (link.isMarkdown ? this.pathFrom(source, file) : this.linkTextOf(file)));
    const deleted = this.trash.find(target);
    const cause = deleted === undefined ? '' : `: it is in the trash, as ${this.index.display(deleted)}`;
    return { kind: 'unresolved', message: `unresolved link ${link.raw}${cause}`, target, suggest };
  }

  /**
   * A path may lead to what no index holds, such as a folder or a hidden file. Where the guard would refuse it, the link
   * is taken on trust, so that a finding never tells what exists there.
   */
  private mayBeOnDisk({ target, isMarkdown }: Link, source: FileId): boolean {
    if (!isMarkdown && !target.includes('/')) return false;
    const { top, catalog } = this.index;
    const path = isMarkdown ? target.replace(/\?.*/s, '') : target;
    const folders = [
      ...(path.startsWith('/') ? [] : [parentOf(catalog.pathOf(source))]),
      ...(/^\.\.?\//.test(path) ? [] : [this.graph.base]),
    ];
    // Obsidian follows no link to a folder.
    const takesAnyEntry = (isMarkdown && !this.graph.isObsidian) || /[^/]\.\w+$/.test(path);
    const endings = takesAnyEntry ? ['', '.md'] : ['.md'];
    const mayExist = (lexical: string) => this.mayExistInRoots(lexical) ?? (isMarkdown || !this.graph.isObsidian);
    return folders.some((folder) =>
      endings.some((ending) => mayExist(absoluteFrom(joinPath(top, folder), `./${path}${ending}`))),
    );
  }

  /** Undefined for a path that leads out of the roots. Many links share a path, and each look takes several system calls. */
  private readonly mayExistInRoots = remembered((lexical: string): boolean | undefined => {
    const { guard } = this.index.rules;
    const { real, exists, isDangling } = this.realPathOf(lexical);
    if (real !== lexical || isDangling) this.looks?.addDetour(lexical, real);
    if (guard.rootOf(real) === undefined) return undefined;
    this.looks?.addFolderOf(real);
    return exists || [lexical, real].some((end) => guard.isExcluded(end) || isSecretPath(end, false));
  });

  private ambiguous(link: Link, source: FileId, bestGuess: FileId): Problem {
    const best = this.pathInBase(bestGuess);
    let fitting = this.fitting.get(link.target);
    // Only a relative path fits other files from another folder.
    if (!fitting?.has(best)) {
      fitting = new Set(
        this.graph
          .candidatesOf(link.id, source)
          .map((file) => this.pathInBase(file))
          .sort(),
      );
      this.fitting.set(link.target, fitting);
    }
    const paths = new Set([best]);
    for (const path of fitting) if (paths.add(path).size === MAX_CANDIDATES) break;
    return {
      kind: 'ambiguous',
      message: `ambiguous link ${link.raw} fits ${fitting.size} files`,
      target: link.target,
      suggest: () => [...paths].map((path) => (link.isMarkdown ? path : this.fullNameOf(path))),
    };
  }

  private missingAnchor(link: Link, file: FileId, anchor: string): Problem | undefined {
    if (!this.hasKnownAnchors(file) || PLACEHOLDER.test(anchor) || FOOTNOTE.test(anchor)) return undefined;
    const anchors = this.anchorsOf(file);
    const where = `in ${this.pathInBase(file)}`;
    const block = /(?:^|#)\^([^#]*)$/.exec(anchor)?.[1];
    if (block !== undefined) {
      if (anchors.hasBlock(block) || (!this.graph.isObsidian && anchors.endsLineWithId(block))) return undefined;
      const suggest = () => anchors.blocks.near(block).map((id) => `^${id}`);
      return { kind: 'missing_block', message: `no block ^${block} ${where}`, target: anchor, suggest };
    }
    const heading = anchors.missingHeading(anchor);
    if (heading === undefined) return undefined;
    // Only a wikilink in an Obsidian vault is sure to be followed by Obsidian alone.
    if (link.isMarkdown || !this.graph.isObsidian) {
      if (anchors.hasSlug(anchor) || (link.isMarkdown && BUILT_IN_FRAGMENT.test(anchor))) return undefined;
      if (anchors.declares(anchor)) return undefined;
    }
    const suggest = () => anchors.headings.near(heading);
    return { kind: 'missing_heading', message: `no heading "${heading}" ${where}`, target: anchor, suggest };
  }

  /** `#page=3` of a PDF, a view of a base and a frame of a drawing are not headings. */
  private hasKnownAnchors(file: FileId): boolean {
    const { catalog } = this.index;
    if (!catalog.isNote(file) || catalog.has(file, FileFlag.Skipped)) return false;
    return !/\.excalidraw\.md$/i.test(catalog.pathOf(file)) && !('excalidraw-plugin' in catalog.frontmatterOf(file));
  }

  private readonly anchorsOf = remembered((file: FileId): Anchors => {
    const { catalog } = this.index;
    return new Anchors(
      catalog.headingsOf(file).map(({ title }) => title),
      catalog.blocksOf(file).map(({ id }) => id),
      () => composedText(this.index, file),
    );
  });

  /** The shortest text that a wikilink to `file` can have. */
  private readonly linkTextOf = remembered((file: FileId): string => {
    const path = this.pathInBase(file);
    const [only, twin] = this.index.core.resolver.filesNamed(linkNameOf(path), this.graph.base);
    return only === file && twin === undefined ? linkNameOf(path) : this.fullNameOf(path);
  });

  /** What tells the file at this path in the base from all others, in a wikilink. Logseq follows no path. */
  private fullNameOf(path: string): string {
    const { catalog } = this.index;
    const file = catalog.idOf(joinPath(this.graph.base, path));
    const isPage = file !== undefined && catalog.has(file, FileFlag.Logseq);
    const pageName = isPage ? (catalog.textsOf(file, Fact.Title)[0] ?? pageNamesOfFile(path)[0]) : undefined;
    return pageName ?? path.replace(/\.md$/i, '');
  }

  private pathFrom(source: FileId, file: FileId): string {
    const { catalog } = this.index;
    return posix.relative(`/${parentOf(catalog.pathOf(source))}`, `/${catalog.pathOf(file)}`);
  }

  private pathInBase(file: FileId): string {
    const path = this.index.catalog.pathOf(file);
    return this.graph.base === '' ? path : (innerPath(this.graph.base, path) ?? path);
  }
}
