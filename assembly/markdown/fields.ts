// Inline fields, by Dataview's rules: a line holds any number of `[key:: value]` and `(key:: value)`, or else it may be
// one `key:: value`. Positions here lie in a copy of the block in which code and comments are blanked out.

import { addPageName, NameRank } from '../graph/page-names';
import { CharKind, Fact, Field, FieldShape } from '../layout';
import {
  Ascii,
  byteAt,
  Char,
  findByte,
  findLiteral,
  peek,
  skipSpace,
  startsWith,
  startsWithAnyCase,
  trimEnd,
} from '../memory/bytes';
import { Vec } from '../memory/vec';
import { addEmphasis, addWholeName } from '../store/section-writer';
import { addFact } from '../store/tables';
import { codePointOf, decode, isEmoji, kindOf, widthOf, ZERO_WIDTH_JOINER } from '../text/unicode';
import { Block } from './blocks';
import { isLogseq } from './dialect';
import { addTagLink } from './links';

/** What stands for a hidden byte. A comment counts as white space, so it is trimmed off a value, and code is not. */
export const COMMENT: u32 = 0;
export const CODE: u32 = 0x7f;

/** Each unclosed bracket costs a search to the end of its line, so a line is given up after this many. */
const MAX_UNCLOSED: u32 = 8;
const MAX_KEY_BYTES: usize = 256;

/** Leads from a position in the copy to the note's own text. */
let toText: usize = 0;
let line: u32 = 0;
let itemLine: u32 = 0;
let mayNameNote = false;

export function scanFields(block: Block, visible: Vec<u8>, isTask: bool, isInFirstSection: bool): void {
  toText = block.from - visible.start;
  itemLine = block.itemLine;
  // Logseq takes a page's properties from the lines before its first bullet, or else from that bullet.
  mayNameNote = isInFirstSection && itemLine <= 1;
  line = block.line;
  for (let from = visible.start; from < visible.end; line++) {
    const to = findByte(from, visible.end, Char.LineFeed);
    const separator = findLiteral(from, to, '::');
    const isTaskLine = isTask && line === block.line;
    if (separator < to && !takeBracketed(from, separator, to) && !isTaskLine) takeWholeLine(from, separator, to);
    from = to + 1;
  }
}

function isBracket(byte: u32): bool {
  return byte === Char.OpenBracket || byte === Char.CloseBracket || byte === Char.OpenParen || byte === Char.CloseParen;
}

/** Returns whether the line has such a field. One inside another's value is part of that value. */
function takeBracketed(from: usize, separator: usize, to: usize): bool {
  let hasField = false;
  for (let unclosed: u32 = 0; separator < to && unclosed < MAX_UNCLOSED; separator = findLiteral(from, to, '::')) {
    const opener = findOpener(from, separator);
    from = separator + 2;
    if (opener === 0) continue;
    const closer = findCloser(from, to, byteAt(opener));
    if (closer === to) unclosed++;
    else {
      const shape = byteAt(opener) === Char.OpenBracket ? FieldShape.Brackets : FieldShape.Parentheses;
      addField(skipSpace(opener + 1, separator), trimEnd(opener, separator), from, closer, shape);
      hasField = true;
      from = closer + 1;
    }
  }
  return hasField;
}

/** The bracket before the key that ends at `separator`, or 0. A wikilink such as `[[std::vector]]` is no field. */
function findOpener(from: usize, separator: usize): usize {
  let key = separator;
  while (key > from && !isBracket(byteAt(key - 1))) key--;
  if (key === from || separator - key > MAX_KEY_BYTES || skipSpace(key, separator) === separator) return 0;
  const opener = key - 1;
  if (byteAt(opener) === Char.OpenParen) return opener;
  return byteAt(opener) === Char.OpenBracket && (opener === from || byteAt(opener - 1) !== Char.OpenBracket)
    ? opener
    : 0;
}

function findCloser(from: usize, to: usize, open: u32): usize {
  const close: u32 = open === Char.OpenBracket ? Char.CloseBracket : Char.CloseParen;
  let depth = 1;
  for (let at = from; at < to; at++) {
    const byte = byteAt(at);
    if (byte === Char.Backslash) at++;
    else if (byte === open) depth++;
    else if (byte === close && --depth === 0) return at;
  }
  return to;
}

function isEmphasis(byte: u32): bool {
  return byte === Char.Star || byte === Char.Underscore || byte === Char.Tilde;
}

/** The key is words, after any marks: those of a quote, of emphasis, or an emoji that adorns it. */
function takeWholeLine(from: usize, separator: usize, to: usize): void {
  let keyEnd = trimEnd(from, separator);
  while (keyEnd > from && isEmphasis(byteAt(keyEnd - 1))) keyEnd--;
  let key = from;
  let firstEmoji: usize = 0;
  while (key < keyEnd) {
    const char = decode(key, keyEnd);
    if (isBracket(byteAt(key)) || byteAt(key) === CODE) return;
    if (kindOf(char) > CharKind.Mark) {
      if (!isEmoji(codePointOf(char))) break;
      if (firstEmoji === 0) firstEmoji = key;
    }
    key += widthOf(char);
  }
  if (key >= keyEnd) key = firstEmoji;
  // An underscore that nothing closes belongs to the key.
  else if (byteAt(keyEnd) !== Char.Underscore) while (key > from && byteAt(key - 1) === Char.Underscore) key--;
  const value = separator + 2;
  if (key === 0 || !isKey(key, keyEnd, Ascii.isSpace(peek(value, to)))) return;
  addField(key, trimEnd(key, keyEnd), value, to, FieldShape.Line);
  if (isKeyNamed(key, keyEnd, 'tags')) addNames(Fact.Tag, value, to);
  else if (mayNameNote && isKeyNamed(key, keyEnd, 'alias')) addNames(Fact.Alias, value, to);
  else if (isLogseq && mayNameNote && isKeyNamed(key, keyEnd, 'title')) addName(Fact.Title, value, to);
  else if (isLogseq && isKeyNamed(key, keyEnd, 'id')) addBlockId(skipSpace(value, to), trimEnd(value, to));
}

function isKeyNamed(from: usize, to: usize, name: string): bool {
  return <i32>(to - from) === name.length && startsWithAnyCase(from, to, name);
}

const reference = new Vec<u8>();

/** Logseq's `id::`, which `((id))` refers to. */
function addBlockId(from: usize, to: usize): void {
  if (from >= to || to - from > MAX_KEY_BYTES) return;
  addFact(Fact.Block, from + toText, to + toText, line);
  reference.length = 0;
  for (let i = 0; i < 2; i++) reference.push(<u8>Char.OpenParen);
  reference.append(from, to);
  for (let i = 0; i < 2; i++) reference.push(<u8>Char.CloseParen);
  addPageName(reference.start, reference.end, NameRank.Title);
}

/** Logseq also has keys such as `logseq.color` and `public?`. They are one word, and a space follows their `::`. */
function isKey(from: usize, to: usize, isSpaced: bool): bool {
  if (to - from > MAX_KEY_BYTES) return false;
  const mayBeLogseq = isSpaced && findByte(from, to, Char.Space) === to;
  for (let at = from; at < to; ) {
    const byte = byteAt(at);
    const char = decode(at, to);
    const isJoiner =
      byte === Char.Underscore || byte === Char.Dash || byte === Char.Slash || codePointOf(char) === ZERO_WIDTH_JOINER;
    const isLogseqMark = mayBeLogseq && (byte === Char.Dot || byte === Char.Question);
    if (kindOf(char) === CharKind.Separator && !isJoiner && !isLogseqMark) return false;
    at += widthOf(char);
  }
  return true;
}

function addField(key: usize, keyEnd: usize, from: usize, to: usize, shape: FieldShape): void {
  const value = skipSpace(from, to);
  addFact(Fact.FieldKey, key + toText, keyEnd + toText, line, shape);
  addFact(Fact.FieldValue, value + toText, trimEnd(value, to) + toText, itemLine);
}

/** Logseq's `one, two words, [[with, comma]] [[next]]`, or a list as in YAML: `[one, "two words"]`. */
function addNames(kind: Fact, from: usize, to: usize): void {
  // A template's placeholder names nothing.
  if (findLiteral(from, to, '{{') < to || findLiteral(from, to, '<%') < to) return;
  from = skipSpace(from, to);
  to = trimEnd(from, to);
  if (isEnclosed(from, to, Char.OpenBracket, Char.CloseBracket) && !startsWith(from, to, '[[')) {
    from++;
    to--;
  }
  for (let at = skipSpace(from, to); at < to; at = skipSpace(at, to)) {
    if (startsWith(at, to, '#[[')) at++;
    if (startsWith(at, to, '[[')) {
      const closer = findLiteral(at, to, ']]');
      addName(kind, at + 2, findByte(at + 2, closer, Char.Pipe));
      at = closer + 2;
      continue;
    }
    // A `#tag` ends at a space, and the inline scanner has taken it.
    const isHashed = byteAt(at) === Char.Hash;
    let end = at;
    while (
      end < to &&
      byteAt(end) !== Char.Comma &&
      !(Ascii.isSpace(byteAt(end)) && (isHashed || opensName(end + 1, to)))
    )
      end++;
    if (!isHashed) addName(kind, at, end, kind === Fact.Tag);
    at = end + 1;
  }
}

function isEnclosed(from: usize, to: usize, opener: u32, closer: u32): bool {
  return from + 1 < to && byteAt(from) === opener && byteAt(to - 1) === closer;
}

function opensName(at: usize, to: usize): bool {
  return peek(at, to) === Char.Hash || startsWith(at, to, '[[');
}

/** `needsLink` is for a tag in which the inline scanner has seen no link. */
function addName(kind: Fact, from: usize, to: usize, needsLink: bool = false): void {
  let name = skipSpace(from, to);
  // Pasted text has no-break spaces.
  while (name < to && kindOf(decode(name, to)) === CharKind.Space) name += widthOf(decode(name, to));
  let end = trimEnd(name, to);
  if (isEnclosed(name, end, Char.Quote, Char.Quote)) {
    name++;
    end--;
  }
  if (name === end || end - name > MAX_KEY_BYTES || findByte(name, end, CODE) < end) return;
  addFact(kind, name + toText, end + toText, line);
  if (needsLink) addTagLink(name + toText, name + toText, end + toText, line, 0);
  if (kind === Fact.Tag) return;
  const field = kind === Fact.Title ? Field.Title : Field.Alias;
  addEmphasis(name + toText, end + toText, field);
  addWholeName(name + toText, end + toText, field);
  if (isLogseq) addPageName(name + toText, end + toText, kind === Fact.Title ? NameRank.Title : NameRank.Alias);
}
