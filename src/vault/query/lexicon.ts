import type { Settings } from '../../config/settings.js';
import type { Word } from '../../core/vocabulary.js';
import { foldAccents } from '../../support/text.js';
import type { FolderIndex } from '../folder-index.js';
import { ARABIC, detectLanguages, HEBREW, LANGUAGES, type Languages } from './languages.js';
import { STEMMERS, type Stemmer } from './stemmers.js';
import { stopWordsOf } from './stop-words.js';

/** A word's stem in one language. Stems of different languages are never compared. */
export interface Stem {
  readonly text: string;
  readonly stemmer: Stemmer;
  /** How much of it all its words start with. */
  readonly firmLength: number;
}

/** What some languages know about words. It is applied to queries only, so an index does not depend on it. */
export class Lexicon {
  private readonly stopWords: ReadonlySet<string>;

  /** `stemmers` are those of `languages.stemmed`. Lexicons with the same `key` give the same forms. */
  constructor(
    readonly key: string,
    private readonly languages: Languages,
    private readonly stemmers: readonly Stemmer[],
    readonly synonyms: Settings['synonyms'],
  ) {
    this.stopWords = stopWordsOf(languages.main);
  }

  isStopWord({ folded, spelling }: Word): boolean {
    return this.stopWords.has(folded) || (spelling !== folded && this.stopWords.has(spelling.normalize()));
  }

  /** Whether the word may be of a language that joins words into longer ones. */
  joinsWords({ folded }: Word): boolean {
    return this.languages.main.some((code) => LANGUAGES[code].joinsWords && LANGUAGES[code].script.test(folded));
  }

  stemsOf(word: Word): Stem[] {
    return this.languages.stemmed.flatMap((code, i) => {
      const stemmer = this.stemmers[i];
      if (!stemmer || !LANGUAGES[code].script.test(word.folded)) return [];
      return stemsBy(stemmer, word).map((text) => {
        // Its last letter may be its own: in English a vowel (`happi`, `hope` of `hoping`), elsewhere any (`cheval` of `chevaux`).
        const isFirm = code === 'en' && !/(?:[eiy]|bl)$/.test(text);
        return { text, stemmer, firmLength: isFirm ? text.length : text.length - 1 };
      });
    });
  }

  hasStemAmong(word: Word, stems: readonly Stem[]): boolean {
    return stems.some(({ text, stemmer }) => stemsBy(stemmer, word).includes(text));
  }
}

/**
 * Folded. Stemmers need the accents, and people leave them out, so both forms are stemmed. Arabic and Hebrew vowels and
 * letter forms tell a stemmer nothing.
 */
function stemsBy(stemmer: Stemmer, { folded, spelling }: Word): string[] {
  const fold = (stem: string) => (folded.startsWith(stem) ? stem : foldAccents(stem));
  const plain = fold(stemmer(folded));
  if (spelling === folded || ARABIC.test(folded) || HEBREW.test(folded)) return [plain];
  const accented = fold(stemmer(spelling.normalize('NFKC')));
  return accented === plain ? [plain] : [plain, accented];
}

const lexicons = new WeakMap<Settings, Map<string, Promise<Lexicon>>>();

/** For searching these indexes for `text`. Unless the settings name the languages, they are chosen from those two. */
export function lexiconOf(settings: Settings, indexes: readonly FolderIndex[] = [], text = ''): Promise<Lexicon> {
  const { stemming, detectsLanguages, synonyms } = settings;
  const languages = detectsLanguages ? detectLanguages(stemming, indexes, text) : { stemmed: stemming, main: stemming };
  const key = `${languages.stemmed} ${languages.main}`;
  const known = lexicons.get(settings) ?? new Map<string, Promise<Lexicon>>();
  const lexicon =
    known.get(key) ??
    Promise.all(languages.stemmed.map((language) => STEMMERS[language]())).then(
      (stemmers) => new Lexicon(key, languages, stemmers, synonyms),
    );
  lexicons.set(settings, known.set(key, lexicon));
  return lexicon;
}
