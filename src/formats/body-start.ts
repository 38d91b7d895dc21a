const FRONTMATTER = /^---[ \t]*\n(?:[\s\S]*?\n)??(?:---|\.\.\.)[ \t]*(?:\n|$)/;

/** The offset at which a note's text goes on after its frontmatter. */
export function bodyOffsetOf(text: string): number {
  return FRONTMATTER.exec(text)?.[0].length ?? 0;
}

/** The number of a note's first line after its frontmatter. */
export function bodyStartOf(lines: readonly string[]): number {
  if (!/^---[ \t]*$/.test(lines[0] ?? '')) return 1;
  return lines.findIndex((line, index) => index > 0 && /^(?:---|\.\.\.)[ \t]*$/.test(line)) + 2;
}
