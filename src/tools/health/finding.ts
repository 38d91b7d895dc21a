/** What is broken. These are reported unless a call asks for others. */
export const FAULT_KINDS = ['unresolved', 'missing_heading', 'missing_block', 'ambiguous', 'frontmatter'] as const;
export const FINDING_KINDS = [...FAULT_KINDS, 'orphan', 'unused_attachment'] as const;
export type FindingKind = (typeof FINDING_KINDS)[number];

export interface Problem {
  readonly kind: FindingKind;
  readonly message: string;
  /** The name, heading or block that a link asks for. */
  readonly target?: string;
  /** What to write in its place, the likeliest first. */
  readonly suggestions: readonly string[];
}

export interface Finding extends Problem {
  readonly path: string;
  readonly line: number;
}

/** What Obsidian's templates, Templater, QuickAdd, Liquid and editor snippets fill in later. */
export const PLACEHOLDER = /\{\{|<%|\{%|\$\{/;
