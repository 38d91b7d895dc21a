import { byteAt, Char, findByte, skipSpace, startsWith } from '../memory/bytes';

function isFence(from: usize, lineEnd: usize, marks: string): bool {
  return startsWith(from, lineEnd, marks) && skipSpace(from + 3, lineEnd) === lineEnd;
}

/** Where the properties begin, or 0 when the first line is neither YAML's `---` nor TOML's `+++`. */
export function frontmatterStart(from: usize, to: usize): usize {
  const lineEnd = findByte(from, to, Char.LineFeed);
  return lineEnd < to && (isFence(from, lineEnd, '---') || isFence(from, lineEnd, '+++')) ? lineEnd + 1 : 0;
}

/** Where the closing line begins, or 0 when there is none. */
export function frontmatterEnd(from: usize, start: usize, to: usize): usize {
  const isToml = byteAt(from) === Char.Plus;
  for (let at = start; at < to; ) {
    const lineEnd = findByte(at, to, Char.LineFeed);
    if (isToml ? isFence(at, lineEnd, '+++') : isFence(at, lineEnd, '---') || isFence(at, lineEnd, '...')) return at;
    at = lineEnd + 1;
  }
  return 0;
}

/** The first line after the frontmatter, or `from` when there is none. */
export function bodyStart(from: usize, to: usize): usize {
  const start = frontmatterStart(from, to);
  const end: usize = start === 0 ? 0 : frontmatterEnd(from, start, to);
  return end === 0 ? from : min(findByte(end, to, Char.LineFeed) + 1, to);
}
