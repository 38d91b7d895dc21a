import { type Random, times } from './random.js';
import { ENGLISH } from './spellings/english.js';
import type { Spelling } from './spellings/spelling.js';

/** A text comes back to its own subject's words, whatever their frequency elsewhere. */
const TOPIC_SHARE = 0.15;
/** With this offset the commonest content word is about one word in 200, as in English. */
const CONTENT_OFFSET = 12;

export const capitalized = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** Text with the statistics of a language: Zipf frequencies, common words short, and stop words at the head. */
export class Language {
  private readonly vocabulary: readonly string[];

  constructor(
    private readonly random: Random,
    private readonly spelling: Spelling = ENGLISH,
    vocabularySize = 60_000,
  ) {
    const { stopWords, commonWords = [] } = spelling;
    const words = new Set([...stopWords, ...commonWords]);
    while (words.size < stopWords.length + vocabularySize) words.add(spelling.coin(random, words.size));
    this.vocabulary = [...words].slice(stopWords.length);
  }

  contentWord(): string {
    return this.random.zipf(this.vocabulary, CONTENT_OFFSET);
  }

  /** The words that one text is about. */
  topic(): string[] {
    return times(12, () => this.contentWord());
  }

  words(count: number, topic: readonly string[]): string[] {
    const { random } = this;
    const { stopWords, stopWordShare, endings, inflectedShare } = this.spelling;
    return times(count, () => {
      if (random.chance(stopWordShare)) return random.zipf(stopWords, 2);
      const word = random.chance(TOPIC_SHARE) ? random.zipf(topic) : this.contentWord();
      return random.chance(inflectedShare) ? word + random.zipf(endings) : word;
    });
  }

  /** A title or a heading: a word of the topic, and up to `more` others. */
  heading(topic: readonly string[], more = 3): string {
    const { random } = this;
    return capitalized([random.zipf(topic), ...this.words(random.between(0, more), topic)].join(this.spelling.space));
  }

  /** `inset`, such as a link or a foreign term, stands among the words of the first clause. */
  sentence(topic: readonly string[], inset?: string): string {
    const { random } = this;
    const { space, comma, fullStop } = this.spelling;
    const clause = () => this.words(random.between(5, 14), topic);
    const first = clause();
    if (inset) first.splice(random.between(1, first.length), 0, inset);
    return `${capitalized(first.join(space))}${random.chance(0.4) ? comma + clause().join(space) : ''}${fullStop}`;
  }

  paragraph(count: number, sentence: () => string): string {
    return times(count, sentence).join(this.spelling.space);
  }
}
