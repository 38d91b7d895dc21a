// What the notes of several shapes are made of.
import type { Language } from '../language.js';
import { type Random, times } from '../random.js';

export interface NoteFile {
  /** Relative to the vault, with slashes. */
  readonly path: string;
  readonly text: string;
}

const LAST_DAY = Date.UTC(2025, 11, 31);
const DAY_MS = 86_400_000;
const HEX = '0123456789abcdef';
const BASE_64 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';

export const daysBack = (count: number) => new Date(LAST_DAY - count * DAY_MS).toISOString().slice(0, 10);

export const slugOf = (name: string) => name.toLowerCase().replace(/[^a-z0-9]+/g, '-');

/** Parts that are `false` are left out, so that a chance can stand in the list. */
export const linesOf = (...parts: (string | false)[]) => parts.filter((part) => part !== false).join('\n');

export function noteText(frontmatter: string, blocks: readonly (string | false)[]): string {
  return `---\n${frontmatter}\n---\n\n${blocks.filter(Boolean).join('\n\n')}\n`;
}

/** `count` plans whose names differ by more than case, as they must on macOS and Windows. */
export function withDistinctNames<Plan extends { readonly name: string }>(
  count: number,
  plan: (index: number) => Plan,
): Plan[] {
  const byName = new Map<string, Plan>();
  while (byName.size < count) {
    const made = plan(byName.size);
    if (!byName.has(made.name.toLowerCase())) byName.set(made.name.toLowerCase(), made);
  }
  return [...byName.values()];
}

/** Addresses and code in Latin letters. Their ids are words that an index meets only once. */
export class WebText {
  private readonly hosts: readonly string[];

  constructor(
    private readonly random: Random,
    private readonly english: Language,
  ) {
    this.hosts = times(400, () => `${random.zipf(['www', 'blog', 'forum', 'docs'])}.${english.contentWord()}.example`);
  }

  url(): string {
    const { random, english } = this;
    const slug = () => times(random.between(2, 7), () => english.contentWord()).join('-');
    const number = (digits: number) => random.characters('1234567890', digits);
    const ending = random.pick([
      () => `t/${slug()}/${number(5)}`,
      () => `channels/686053708261228577/${number(18)}/${number(18)}`,
      () => `watch?v=${random.characters(BASE_64, 11)}&list=${random.characters(BASE_64, 34)}`,
      () => `${english.contentWord()}/${slug()}/commit/${random.characters(HEX, 40)}`,
      () => `${daysBack(random.between(0, 2000)).replaceAll('-', '/')}/${slug()}.html?utm_source=feed`,
      () => `s/${random.characters(BASE_64, 22)}`,
    ]);
    return `https://${random.zipf(this.hosts, 2)}/${ending()}`;
  }

  imageUrl(): string {
    const { random } = this;
    return `https://images.example.net/${random.between(2019, 2025)}/${random.characters(HEX, 32)}.png`;
  }

  codeBlock(): string {
    const { random, english } = this;
    const word = () => english.contentWord();
    const line = () => `const ${word()} = ${word()}.${word()}("${word()}", ${random.between(0, 999)});`;
    return linesOf('```js', ...times(random.between(1, 7), line), '```');
  }
}
