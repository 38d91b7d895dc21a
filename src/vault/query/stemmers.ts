// A stemmer for each language. Each is a file of its own in `dist/`, and is loaded by the first query that needs it.

import { stem as stemEnglish } from 'porter2';
import type { StemmingLanguage } from '../../config/settings.js';
import { foldAccents } from '../../support/text.js';

export type Stemmer = (word: string) => string;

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

/**
 * Takes off the longest ending that leaves three letters. The endings are folded, as the tokenizer gives them.
 * What these scripts put before a word is left to `prefixes.ts`, because forms are looked up by how they start.
 */
function withoutEndings(endings: string): Stemmer {
  const pattern = new RegExp(`(?<=...)(?:${endings.replaceAll(' ', '|')})$`);
  return (word) => word.replace(pattern, '');
}

const from = async (module: Promise<{ stemmer: Stemmer }>) => (await module).stemmer;

export const STEMMERS: Record<StemmingLanguage, () => Promise<Stemmer>> = {
  en: async () => stemEnglish,
  pt: async () => withPortuguesePlurals(await from(import('@orama/stemmers/portuguese'))),
  es: async () => withLastLetter(await from(import('@orama/stemmers/spanish')), 'z', 'c'),
  fr: async () => withLastLetter(await from(import('@orama/stemmers/french')), 'f', 'v'),
  de: () => from(import('@orama/stemmers/german')),
  it: () => from(import('@orama/stemmers/italian')),
  nl: async () => withLastLetter(withLastLetter(await from(import('@orama/stemmers/dutch')), 'z', 's'), 'v', 'f'),
  sv: () => from(import('@orama/stemmers/swedish')),
  da: () => from(import('@orama/stemmers/danish')),
  no: () => from(import('@orama/stemmers/norwegian')),
  fi: () => from(import('@orama/stemmers/finnish')),
  hu: () => from(import('@orama/stemmers/hungarian')),
  ro: () => from(import('@orama/stemmers/romanian')),
  tr: () => from(import('@orama/stemmers/turkish')),
  id: () => from(import('@orama/stemmers/indonesian')),
  ga: () => from(import('@orama/stemmers/irish')),
  lt: () => from(import('@orama/stemmers/lithuanian')),
  sr: () => from(import('@orama/stemmers/serbian')),
  ru: () => from(import('@orama/stemmers/russian')),
  uk: () => from(import('@orama/stemmers/ukrainian')),
  bg: () => from(import('@orama/stemmers/bulgarian')),
  el: () => from(import('@orama/stemmers/greek')),
  hy: () => from(import('@orama/stemmers/armenian')),
  hi: () => from(import('@orama/stemmers/indian')),
  ne: () => from(import('@orama/stemmers/nepali')),
  ta: () => from(import('@orama/stemmers/tamil')),
  ar: async () => withoutEndings('ه ي ا ك ات ان ون ين يه ها هم نا ته تي تك تها تهم تنا تان تين اته اتها'),
  fa: async () => withoutEndings('ه ي ها هاي هايي هها ههاي ههايي هاش ان ات هايش هايم'),
  he: async () => withoutEndings('ה ת י ו ימ ות יו יה נו תי תו ית יימ יות יהמ'),
};
