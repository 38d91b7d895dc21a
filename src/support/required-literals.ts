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
export function requiredLiterals(pattern: RegExp): Literals {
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
