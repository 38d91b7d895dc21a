import { stem as stemEnglish } from 'porter2';
import type { Settings, StemmingLanguage } from '../../config/settings.js';
import type { Vocabulary, Word } from '../../core/vocabulary.js';
import { foldAccents } from '../../support/text.js';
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

/** A synonym: one word or several. */
type Entry = readonly Word[];

const tokenizedGroups = new WeakMap<Lexicon, readonly (readonly Entry[])[]>();

/** The settings' groups of synonyms. A word belongs to a group in any of its inflections. */
export class Thesaurus {
  private readonly groups: readonly (readonly Entry[])[];

  constructor(
    private readonly lexicon: Lexicon,
    tokenizer: Vocabulary,
  ) {
    this.groups =
      tokenizedGroups.get(lexicon) ??
      lexicon.synonyms.map((group) => group.map((text) => tokenizer.split(text)).filter((entry) => entry.length > 0));
    tokenizedGroups.set(lexicon, this.groups);
  }

  /** The single words that may stand for this one. */
  wordsFor(word: Word): Word[] {
    const groups = this.groups.filter((group) => group.some((entry) => this.startsAt([word], 0, entry)));
    return groups.flat().flatMap((entry) => (entry.length === 1 ? entry : []));
  }

  /** The synonyms that `wordsFor` cannot give, because they or what they stand for are several words. */
  phrasesFor(query: readonly Word[]): Entry[] {
    return this.groups.flatMap((group) => {
      const said = group.filter((entry) => query.some((_, at) => this.startsAt(query, at, entry)));
      const saysOneWord = said.some((entry) => entry.length === 1);
      return said.length === 0
        ? []
        : group.filter((entry) => !said.includes(entry) && (entry.length > 1 || !saysOneWord));
    });
  }

  private startsAt(query: readonly Word[], at: number, entry: Entry): boolean {
    return entry.every((word, i) => {
      const typed = query[at + i];
      if (!typed || typed.folded[0] !== word.folded[0]) return false;
      const stems = this.lexicon.stemsOf(word);
      return typed.folded === word.folded || this.lexicon.hasStemAmong(typed, stems);
    });
  }
}
