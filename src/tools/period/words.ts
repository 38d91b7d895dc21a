export interface Word {
  /** In lower case, without accents or the punctuation around it. Empty for a quoted phrase. */
  readonly text: string;
  readonly capitalised: boolean;
  /** Where it stands in the query, with that punctuation. */
  readonly start: number;
  readonly end: number;
}

const CHUNK = /["“][^"“”]*["”]|[^\s,;"“]+/g;
const OPENERS = '([¿';
const CLOSERS = ')].:!?';

/** An operator stays on its word (`-today`, `tag:today`), which is then no word of the grammar. */
export function wordsOf(query: string): Word[] {
  return Array.from(query.matchAll(CHUNK), ({ 0: chunk, index }) => {
    const bare = /^["“]/.test(chunk) ? '' : withoutPunctuation(chunk);
    const lower = bare.toLowerCase();
    const text = lower.normalize('NFD').replace(/\p{M}|['’]s$/gu, '');
    return { text, capitalised: bare[0] !== lower[0], start: index, end: index + chunk.length };
  });
}

function withoutPunctuation(chunk: string): string {
  let start = 0;
  let end = chunk.length;
  while (start < end && OPENERS.includes(chunk.charAt(start))) start++;
  while (start < end && CLOSERS.includes(chunk.charAt(end - 1))) end--;
  return chunk.slice(start, end);
}

/** A place in a list of words. Each `take` moves on only when it succeeds. */
export class Cursor {
  at = 0;
  readonly #words: readonly Word[];

  constructor(words: readonly Word[]) {
    this.#words = words;
  }

  get word(): Word | undefined {
    return this.#words[this.at];
  }

  sees(choices: ReadonlySet<string>): boolean {
    return choices.has(this.word?.text ?? '');
  }

  take(choices: ReadonlySet<string>): boolean {
    const seen = this.sees(choices);
    if (seen) this.at++;
    return seen;
  }

  takePhrase(phrase: readonly string[]): boolean {
    const seen = phrase.every((text, index) => this.#words[this.at + index]?.text === text);
    if (seen) this.at += phrase.length;
    return seen;
  }

  takeValue<T>(read: (text: string) => T | undefined): T | undefined {
    const value = this.word && read(this.word.text);
    if (value !== undefined) this.at++;
    return value;
  }

  /** Runs a rule, and goes back to where it started if the rule finds nothing. */
  attempt<T>(rule: () => T | undefined): T | undefined {
    const start = this.at;
    const value = rule();
    if (value === undefined) this.at = start;
    return value;
  }
}
