import { stem as stemEnglish } from 'porter2';
import type { Settings, StemmingLanguage } from '../../config/settings.js';
import type { Word } from '../../core/vocabulary.js';
import { foldAccents } from '../../support/fold.js';
import { stopWordsOf } from './stop-words.js';

type Stemmer = (word: string) => string;

/** Snowball keeps `ações`, `viagens` and `papéis` from their singulars, and knows no `ação` without its accents. */
function withPortuguesePlurals(stemmer: Stemmer): Stemmer {
  return (word) =>
    stemmer(
      word
        .replace(/(?:ões|oes|ães|ãos|ao)$/, 'ão')
        .replace(/cão$/, 'ção')
        .replace(/ns$/, 'm')
        .replace(/(?<=..)([aeoéó])is$/, (_, vowel: string) => `${foldAccents(vowel)}l`),
    );
}

/** For a last consonant that changes before an ending: `luz` and `luces`, `actif` and `active`. */
function withLastLetter(stemmer: Stemmer, letter: string, beforeEnding: string): Stemmer {
  return (word) => {
    const stem = stemmer(word);
    return stem.endsWith(letter) ? stem.slice(0, -1) + beforeEnding : stem;
  };
}

const STEMMERS: Record<StemmingLanguage, () => Promise<Stemmer>> = {
  en: async () => stemEnglish,
  pt: async () => withPortuguesePlurals((await import('@orama/stemmers/portuguese')).stemmer),
  es: async () => withLastLetter((await import('@orama/stemmers/spanish')).stemmer, 'z', 'c'),
  fr: async () => withLastLetter((await import('@orama/stemmers/french')).stemmer, 'f', 'v'),
  de: async () => (await import('@orama/stemmers/german')).stemmer,
  it: async () => (await import('@orama/stemmers/italian')).stemmer,
  ru: async () => (await import('@orama/stemmers/russian')).stemmer,
};

/** What the settings' languages know about words. It is applied to queries only, so an index does not depend on it. */
export class Lexicon {
  private readonly stopWords: ReadonlySet<string>;
  private readonly isEnglishOnly: boolean;

  constructor(
    private readonly stemmers: readonly Stemmer[],
    readonly synonyms: Settings['synonyms'],
    languages: readonly StemmingLanguage[],
  ) {
    this.stopWords = stopWordsOf(languages);
    this.isEnglishOnly = languages.length > 0 && languages.every((language) => language === 'en');
  }

  isStopWord(word: Word): boolean {
    return this.stopWords.has(word.folded);
  }

  /**
   * How much of a stem all its words start with. Its last letter may be its own: in English a vowel (`happi`, `hope` of
   * `hoping`), and elsewhere any (`cheval` of `chevaux`).
   */
  firmLengthOf(stem: string): number {
    return this.isEnglishOnly && !/(?:[eiy]|bl)$/.test(stem) ? stem.length : stem.length - 1;
  }

  /** Folded. Stemmers need the accents, and people leave them out, so both forms are stemmed, in every language. */
  stemsOf({ folded, spelling }: Word): string[] {
    const stems = this.stemmers.map((stem) => foldAccents(stem(folded)));
    if (spelling === folded) return stems;
    const accented = spelling.normalize('NFKC');
    return [...stems, ...this.stemmers.map((stem) => foldAccents(stem(accented)))];
  }

  /** Asked of every neighbour of a query word, so the usual case allocates nothing. */
  hasStemAmong(word: Word, stems: readonly string[]): boolean {
    if (this.isEnglishOnly && word.spelling === word.folded) return stems.includes(stemEnglish(word.folded));
    return this.stemsOf(word).some((stem) => stems.includes(stem));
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
