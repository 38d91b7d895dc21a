import { Ascii, byteAt, Char, Lanes, peek, skipSpace } from '../memory/bytes';

/** CommonMark's own bound, which keeps a text of opening parentheses linear. */
const MAX_PAREN_DEPTH = 32;

/** Where a Markdown link points, as it is written. */
export class Destination {
  from: usize = 0;
  to: usize = 0;

  /** Reads a destination and an optional title. Returns the position after them and any white space, or 0. */
  parse(at: usize, end: usize): usize {
    at = skipSpace(at, end);
    const after = peek(at, end) === Char.Less ? this.parseBracketed(at + 1, end) : this.parseBare(at, end);
    if (after === 0) return 0;
    const title = skipSpace(after, end);
    const opener = peek(title, end);
    const hasTitle =
      title > after && (opener === Char.Quote || opener === Char.Apostrophe || opener === Char.OpenParen);
    return hasTitle ? skipTitle(title, end) : title;
  }

  private parseBracketed(from: usize, end: usize): usize {
    for (let at = from; at < end; at++) {
      const byte = byteAt(at);
      if (byte === Char.Less || byte === Char.LineFeed) break;
      if (byte === Char.Backslash) at++;
      else if (byte === Char.Greater) {
        this.from = from;
        this.to = at;
        return at + 1;
      }
    }
    return 0;
  }

  private parseBare(from: usize, end: usize): usize {
    let depth = 0;
    let at = findSyntax(from, end);
    for (; at < end && !Ascii.isSpace(byteAt(at)); at = findSyntax(at + 1, end)) {
      const byte = byteAt(at);
      if (byte === Char.Backslash && Ascii.isPunctuation(peek(at + 1, end))) at++;
      else if (byte === Char.OpenParen && ++depth > MAX_PAREN_DEPTH) return 0;
      else if (byte === Char.CloseParen) {
        if (depth === 0) break;
        depth--;
      }
    }
    this.from = from;
    this.to = at;
    return depth === 0 ? at : 0;
  }
}

function findSyntax(from: usize, end: usize): usize {
  for (let at = from; at < end; at += 16) {
    const bytes = v128.load(at);
    const marks = v128.or(Lanes.inRange(bytes, Char.OpenParen, 2), Lanes.equal(bytes, Char.Backslash)); // ( ) \
    const found = i8x16.bitmask(v128.or(marks, Lanes.inRange(bytes, 0, Char.Space + 1)));
    if (found !== 0) return min(at + ctz(found), end);
  }
  return end;
}

function skipTitle(from: usize, end: usize): usize {
  const opener = byteAt(from);
  const closer = opener === Char.OpenParen ? <u32>Char.CloseParen : opener;
  for (let at = from + 1; at < end; at++) {
    const byte = byteAt(at);
    if (byte === closer) return skipSpace(at + 1, end);
    if (byte === opener) break;
    if (byte === Char.Backslash) at++;
  }
  return 0;
}

export const destination = new Destination();
