import { messageOf, NodeSearchError } from './errors.js';

const SYNTAX = /[\\^$.|?*+()[\]{}]/;
const NON_ASCII = /[\u0080-\uffff]/;
const REPEAT = /([*+?]|\{(?:\d+|\d*,\d*)\})([?+]?)/y;
const FLAGS = /\?([aimsux]*)(?:-([imsx]+))?([:)])/y;
const GROUP_NAME = /\?P?<([\p{L}_][\p{L}\p{N}_]*)>/uy;
const CODE_POINT = /x([\da-fA-F]{2})|u([\da-fA-F]{4})|U([\da-fA-F]{8})|(0[0-7]{0,2}|[0-3][0-7]{2})/y;
const CONTROLS: Record<string, string> = { a: '\x07', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };
const UNICODE_SETS: Record<string, string> = { w: '\\p{L}\\p{M}\\p{N}_', d: '\\p{Nd}', s: '\\s' };
const ASCII_SETS: Record<string, string> = { w: '\\w', d: '\\d', s: ' \\t-\\r' };

/** Whether `query` means the same as a pattern and as a literal. */
export function isPlainWords(query: string): boolean {
  return !SYNTAX.test(query);
}

/** A pattern that ignores case. Run it under `withinTimeLimit`, on text in NFC. */
export interface Pattern {
  /** ASCII strings of which every match holds one, in some case. Undefined when none are known. */
  readonly literals: readonly string[] | undefined;
  test(text: string): boolean;
  /** Where the first match starts, or -1. */
  search(text: string): number;
}

/** From Python's dialect. */
export function compilePattern(pattern: string): Pattern {
  // V8 takes milliseconds to compile Unicode's `\w` and `\b`, and ASCII text does not need them.
  const ascii = toRegExp(pattern, 'a');
  let unicode: RegExp | undefined;
  const search = (text: string) => {
    if (!NON_ASCII.test(text)) return text.search(ascii);
    unicode ??= toRegExp(pattern, '');
    return text.search(unicode);
  };
  return { literals: requiredLiterals(ascii), search, test: (text) => search(text) >= 0 };
}

function toRegExp(pattern: string, flags: string): RegExp {
  try {
    return new RegExp(new Translator(pattern.normalize('NFC'), flags).translate(), 'iu');
  } catch (error) {
    // V8 quotes the translated source before its reason; the caller never wrote that.
    const reason = messageOf(error).replace(/^Invalid regular expression: .*: /s, '');
    throw new NodeSearchError(
      'invalid_argument',
      `${JSON.stringify(pattern.slice(0, 200))} is not a valid regular expression: ${reason.toLowerCase()}. ` +
        'Escape the special character with a backslash, or pass query_regex: false to match the text as it is.',
    );
  }
}

/** Recursive descent over Python's syntax. Groups come out named, so that helper groups shift no number. */
class Translator {
  private at = 0;
  private groups = 0;
  private helpers = 0;
  private readonly numberOfName = new Map<string, number>();

  constructor(
    private readonly source: string,
    private flags: string,
  ) {}

  translate(): string {
    const translated = this.alternatives();
    if (this.at < this.source.length) throw new Error('a ) has no (');
    return translated;
  }

  private alternatives(): string {
    let translated = '';
    for (this.skipComments(); this.at < this.source.length && this.source[this.at] !== ')'; this.skipComments()) {
      translated += this.take(/\|/y) ? '|' : this.repeated(this.atom());
    }
    return translated;
  }

  private skipComments(): void {
    while (this.take(/\(\?#[^)]*\)/y) || (this.flags.includes('x') && this.take(/\s+|#.*/y)));
  }

  private repeated(atom: string): string {
    this.skipComments();
    const [, count, manner] = this.take(REPEAT) ?? [];
    if (count === undefined) return atom;
    if (atom === '' || atom === '^') throw new Error('nothing to repeat');
    const repeated = `(?:${atom})${count.replace('{,', '{0,')}`;
    return manner === '+' ? this.atomic(repeated) : repeated + manner;
  }

  /** A lookahead is never backtracked into, so capturing in one and then consuming the capture is atomic. */
  private atomic(body: string): string {
    const name = `atomic${++this.helpers}`;
    return `(?=(?<${name}>${body}))\\k<${name}>`;
  }

  private atom(): string {
    if (this.take(REPEAT)) throw new Error('nothing to repeat');
    const character = this.next();
    if (character === '(') return this.group();
    if (character === '[') return this.characterClass();
    if (character === '\\') return this.escape();
    if (character === '.') return this.flags.includes('s') ? '[^]' : '[^\\n]';
    if (character === '^') return this.flags.includes('m') ? '(?<![^\\n])' : '^';
    if (character === '$') return this.flags.includes('m') ? '(?![^\\n])' : '(?=\\n?$)';
    return literal(character);
  }

  private group(): string {
    const kind = this.take(/\?(?:<?[=!]|>)/y)?.[0];
    if (kind) return kind === '?>' ? this.atomic(this.groupBody()) : `(${kind}${this.groupBody()})`;

    const referred = this.take(/\?P=([^)]*)\)/y)?.[1];
    if (referred !== undefined) return this.reference(this.numberOfName.get(referred));

    const flags = this.take(FLAGS);
    if (flags) return this.flagged(flags[1] ?? '', flags[2] ?? '', flags[3] === ':');

    const name = this.take(GROUP_NAME)?.[1];
    if (this.source[this.at] === '?') throw new Error('this kind of (?…) group is not supported');
    const number = ++this.groups;
    if (name) this.numberOfName.set(name, number);
    return `(?<group${number}>${this.groupBody()})`;
  }

  private flagged(added: string, removed: string, isScoped: boolean): string {
    if (removed.includes('i')) throw new Error('case is always ignored, so (?-i:…) is not supported');
    const outer = this.flags;
    this.flags = [...outer, ...added].filter((flag) => !removed.includes(flag)).join('');
    if (!isScoped) return '';
    const body = this.groupBody();
    this.flags = outer;
    return `(?:${body})`;
  }

  private groupBody(): string {
    const body = this.alternatives();
    if (!this.take(/\)/y)) throw new Error('a ( is never closed');
    return body;
  }

  private reference(group: number | undefined): string {
    if (group === undefined || group > this.groups) throw new Error('it refers to a group that it does not have');
    return `\\k<group${group}>`;
  }

  private escape(): string {
    const word = `[${this.set('w')}]`;
    if (this.take(/A/y)) return '^';
    if (this.take(/[Zz]/y)) return '$';
    if (this.take(/b/y)) return `(?:(?<=${word})(?!${word})|(?<!${word})(?=${word}))`;
    if (this.take(/B/y)) return `(?:(?<=${word})(?=${word})|(?<!${word})(?!${word}))`;
    const set = this.take(/[wdsWDS]/y)?.[0];
    if (set) return `[${set < 'a' ? '^' : ''}${this.set(set)}]`;
    const group = this.take(/(?![0-3][0-7]{2})[1-9]\d?/y)?.[0];
    return group ? this.reference(Number(group)) : literal(this.escapedCharacter());
  }

  private escapedCharacter(): string {
    const [code, byte, short, long, octal] = this.take(CODE_POINT) ?? [];
    if (code) return String.fromCodePoint(Number.parseInt(byte ?? short ?? long ?? code, octal ? 8 : 16));
    const character = this.next();
    if (character === '') throw new Error('it ends in a backslash');
    if (/[a-z\d]/i.test(character) && !CONTROLS[character]) throw new Error('it has an unknown escape');
    return CONTROLS[character] ?? character;
  }

  private characterClass(): string {
    const isNegated = this.take(/\^/y) !== null;
    let members = '';
    // `\W` and its like are complements, which a RegExp class cannot hold beside other members.
    const complements: string[] = [];
    do {
      const set = this.take(/\\([wdsWDS])/y)?.[1];
      if (set === undefined) members += this.classMember() + (this.take(/-(?!\])/y) ? `-${this.classMember()}` : '');
      else if (set < 'a') complements.push(`[^${this.set(set)}]`);
      else members += this.set(set);
    } while (!this.take(/\]/y));

    if (complements.length === 0) return `[${isNegated ? '^' : ''}${members}]`;
    const any = [`[${members}]`, ...complements].join('|');
    return `(?${isNegated ? '!' : '='}${any})[^]`;
  }

  private classMember(): string {
    const character = this.next();
    if (character === '') throw new Error('a [ is never closed');
    if (character !== '\\') return literal(character);
    return literal(this.take(/b/y) ? '\b' : this.escapedCharacter());
  }

  private set(letter: string): string {
    return (this.flags.includes('a') ? ASCII_SETS : UNICODE_SETS)[letter.toLowerCase()] ?? '';
  }

  /** One code point, or nothing at the end. */
  private next(): string {
    return this.take(/./suy)?.[0] ?? '';
  }

  private take(sticky: RegExp): RegExpExecArray | null {
    sticky.lastIndex = this.at;
    const match = sticky.exec(this.source);
    if (match) this.at = sticky.lastIndex;
    return match;
  }
}

function literal(character: string): string {
  return /[a-z\d]/i.test(character) ? character : `\\u{${character.codePointAt(0)?.toString(16)}}`;
}

/** One step through the source that `pattern.ts` writes: an atom or a bracket, and any repeat after it. */
const TOKEN =
  /(\\u\{[\da-f]+\}|\\k<\w+>|\[(?:\\.|[^\]\\])*\]|\(\?(?:<\w+>|<?[=!]|:)|.)(?:(\*|\?|\{0[,}][\d}]*|\+|\{[\d,]+\})\??)?/gy;
const OPTIONAL = /^(?:\*|\?|\{0)/;
const LOOKAROUND = /^\(\?<?[=!]/;
/** A shorter one is in too many strings to help, and each costs a scan. */
const SHORTEST = 3;
const MOST = 8;

/** Strings of which a match holds at least one. Undefined when nothing is known. */
type Literals = readonly string[] | undefined;

/** ASCII strings of which every match of a compiled pattern holds one, in some case; or undefined. */
function requiredLiterals(pattern: RegExp): Literals {
  return readGroup(pattern.source.matchAll(TOKEN)).literals;
}

/** Reads up to the closing bracket, which carries the group's repeat. */
function readGroup(tokens: Iterator<RegExpMatchArray>): { literals: Literals; repeat: string } {
  const branches: Literals[] = [];
  let best: Literals;
  let run = '';
  for (;;) {
    const [, token = ')', repeat = ''] = tokens.next().value ?? [];
    const character = repeat === '' ? characterOf(token) : undefined;
    if (character !== undefined) {
      run += character;
      continue;
    }
    best = rarer(best, [run]);
    run = '';
    if (token.startsWith('(')) {
      const group = readGroup(tokens);
      if (!LOOKAROUND.test(token) && !OPTIONAL.test(group.repeat)) best = rarer(best, group.literals);
    } else if (token === '|' || token === ')') {
      branches.push(best);
      best = undefined;
      const all = branches.flatMap((branch) => branch ?? []);
      if (token === ')')
        return { literals: branches.includes(undefined) || all.length > MOST ? undefined : all, repeat };
    }
  }
}

function characterOf(token: string): string | undefined {
  if (/^[a-z\d]$/i.test(token)) return token;
  const code = token.startsWith('\\u{') ? Number.parseInt(token.slice(3), 16) : 0;
  return code >= 0x20 && code < 0x7f ? String.fromCharCode(code) : undefined;
}

function rarer(best: Literals, other: Literals): Literals {
  const shortestOf = (literals: Literals) => (literals ? Math.min(...literals.map(({ length }) => length)) : 0);
  return shortestOf(other) >= Math.max(SHORTEST, shortestOf(best) + 1) ? other : best;
}
