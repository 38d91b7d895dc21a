import { stem as stemEnglish } from 'porter2';
import type { Settings, StemmingLanguage } from '../../config/settings.js';
import type { Word } from '../../core/vocabulary.js';
import { foldAccents } from '../../support/fold.js';
import { stopWordsOf } from './stop-words.js';

type Stemmer = (word: string) => string;

/** Snowball keeps `ação` and `ações` apart, and knows neither without its accents. */
function withNasalEndings(stemmer: Stemmer): Stemmer {
  return (word) => stemmer(word.replace(/(?:ões|oes|ães|ãos|ao)$/, 'ão').replace(/cão$/, 'ção'));
}

const STEMMERS: Record<StemmingLanguage, () => Promise<Stemmer>> = {
  en: async () => stemEnglish,
  pt: async () => withNasalEndings((await import('@orama/stemmers/portuguese')).stemmer),
  es: async () => (await import('@orama/stemmers/spanish')).stemmer,
  fr: async () => (await import('@orama/stemmers/french')).stemmer,
  de: async () => (await import('@orama/stemmers/german')).stemmer,
  it: async () => (await import('@orama/stemmers/italian')).stemmer,
  ru: async () => (await import('@orama/stemmers/russian')).stemmer,
};

/** What the settings' languages know about words. It is applied to queries only, so an index does not depend on it. */
export class Lexicon {
  private readonly stopWords: ReadonlySet<string>;

  constructor(
    private readonly stemmers: readonly Stemmer[],
    readonly synonyms: Settings['synonyms'],
    languages: readonly StemmingLanguage[],
  ) {
    this.stopWords = stopWordsOf(languages);
  }

  isStopWord(word: Word): boolean {
    return this.stopWords.has(word.folded);
  }

  /** Folded. Stemmers need the accents, and people leave them out, so both forms are stemmed, in every language. */
  stemsOf({ folded, spelling }: Word): string[] {
    const stems = this.stemmers.map((stem) => foldAccents(stem(folded)));
    if (spelling === folded) return stems;
    const accented = spelling.normalize('NFKC');
    return [...stems, ...this.stemmers.map((stem) => foldAccents(stem(accented)))];
  }
}

const lexicons = new WeakMap<Settings, Promise<Lexicon>>();

export function lexiconOf(settings: Settings): Promise<Lexicon> {
  const { stemming, synonyms } = settings;
  const lexicon =
    lexicons.get(settings) ??
    Promise.all(stemming.map((language) => STEMMERS[language]())).then(
      (stemmers) => new Lexicon(stemmers, synonyms, stemming),
    );
  lexicons.set(settings, lexicon);
  return lexicon;
}
