import { Role } from '../../../assembly/layout.js';

/** A run of the query without white space, or what stood between quotes. */
export interface Item {
  readonly text: string;
  readonly role: Role.Optional | Role.Required | Role.Excluded;
  readonly isQuoted: boolean;
  /** It ended in `*`. */
  readonly isPrefix: boolean;
}

export interface QueryFilter {
  readonly kind: 'tag' | 'path';
  readonly value: string;
  readonly isNegated: boolean;
}

export interface ParsedQuery {
  readonly items: readonly Item[];
  readonly filters: readonly QueryFilter[];
}

/** A sign, a filter's name, and then a closed quotation or a run. A quotation stops at the next mark, which keeps this linear. */
const PIECE =
  /([+-](?![+\-\s]))?(?:(tag|path):(?=[^\s"“”]|["“][^"“”]+["”]))?(?:["“]([^"“”]*)["”]|(\(+(?=["“])|\S+))/giu;
/** Punctuation that parts two words. Any other (`KB-207`, `app/x.py`) may join them into one. */
const BETWEEN_WORDS = /[,;!?()[\]{}<>|"“”‘’'`«»—…，。、；：！？（）「」『』【】]+|\.\.+|--+/u;

/** Never fails: what is not an operator is words. */
export function parseQuery(query: string): ParsedQuery {
  const items: Item[] = [];
  const filters: QueryFilter[] = [];
  for (const [, sign, kind, quoted, run = ''] of query.matchAll(PIECE)) {
    if (kind !== undefined) {
      filters.push({
        kind: kind.toLowerCase() === 'tag' ? 'tag' : 'path',
        value: quoted ?? run,
        isNegated: sign === '-',
      });
    } else if (quoted !== undefined) {
      items.push({ text: quoted, role: sign === '-' ? Role.Excluded : Role.Required, isQuoted: true, isPrefix: false });
    } else {
      // `-5` is a number.
      const excludes = sign === '-' && !/^\d/.test(run);
      const role = excludes ? Role.Excluded : sign === '+' ? Role.Required : Role.Optional;
      for (const text of withoutClitic(run).split(BETWEEN_WORDS)) {
        // `**bold**` is no prefix.
        if (text !== '')
          items.push({ text, role, isQuoted: false, isPrefix: text.endsWith('*') && !text.startsWith('*') });
      }
    }
  }
  return { items, filters };
}

/** The words of plain text, with no operators. */
export function parseWords(text: string): Item[] {
  return text
    .split(/\s+/)
    .flatMap((run) => withoutClitic(run).split(BETWEEN_WORDS))
    .filter((word) => word !== '')
    .map((word) => ({ text: word, role: Role.Optional, isQuoted: false, isPrefix: false }));
}

/** `Ana's` is about Ana. */
function withoutClitic(run: string): string {
  return run.replace(/(?<=\p{L})['’](?:s|d|m|t|ll|re|ve)(?![\p{L}\p{N}])/giu, '');
}
