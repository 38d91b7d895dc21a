// The terms of one index that may stand for one query word, each with its weight.

import { FULL_WEIGHT, MIN_STRONG_WEIGHT, type Namespace } from '../../core/core.js';
import { type Form, formOf } from '../../core/ranker.js';
import type { Term, Vocabulary, Word } from '../../core/vocabulary.js';
import type { FolderIndex } from '../folder-index.js';
import { defineView } from '../views.js';
import type { Lexicon } from './lexicon.js';

/** Nearly the word itself: of two equal sections, the one with the very word comes first. */
const INFLECTION_WEIGHT = 14;
const SYNONYM_WEIGHT = MIN_STRONG_WEIGHT;
const LONGER_WORD_WEIGHT = 2;

/** A shorter word starts, or lies inside, too many others to mean them. */
const MIN_FRAGMENT_CHARS = 3;
const MIN_CHARS_FOR_ONE_TYPO = 4;
const MIN_CHARS_FOR_TWO_TYPOS = 7;
const MIN_ROOT_CHARS = 2;
const MAX_KNOWN_WORDS = 4096;

export interface Reach {
  readonly inflections: boolean;
  /** Words that start with it: not at all, at a low weight, or as equals. */
  readonly longerWords: 'none' | 'weak' | 'strong';
}

export const WORD_ITSELF: Reach = { inflections: false, longerWords: 'none' };
export const INFLECTED: Reach = { inflections: true, longerWords: 'none' };

const HAS_DIGIT = /\d/;

/** People ask for the same words again, and the common ones have the most forms. An index has only one lexicon. */
const knownFormsOf = defineView('text', (_: FolderIndex) => new Map<string, readonly Form[]>());

/** A finder is void once its index changes. */
export class FormFinder {
  private readonly known: Map<string, readonly Form[]>;
  private readonly vocabulary: Vocabulary;

  constructor(
    index: FolderIndex,
    private readonly lexicon: Lexicon,
  ) {
    this.known = knownFormsOf(index);
    this.vocabulary = index.core.vocabulary;
  }

  /** Strong forms first. `synonyms` are other words that count for it. */
  formsOf(word: Word, reach: Reach, synonyms: readonly Word[] = []): readonly Form[] {
    if (synonyms.length > 0) return this.findForms(word, reach, synonyms);
    const key = `${word.spelling} ${reach.inflections} ${reach.longerWords}`;
    let forms = this.known.get(key);
    if (!forms) {
      if (this.known.size === MAX_KNOWN_WORDS) this.known.clear();
      forms = this.findForms(word, reach, synonyms);
      this.known.set(key, forms);
    }
    return forms;
  }

  private findForms(word: Word, reach: Reach, synonyms: readonly Word[]): Form[] {
    const weights = this.weigh(word, reach);
    for (const synonym of synonyms) {
      for (const term of this.weigh(synonym, INFLECTED).keys())
        weights.set(term, Math.max(weights.get(term) ?? 0, SYNONYM_WEIGHT));
    }
    const strong: Form[] = [];
    const weak: Form[] = [];
    for (const [term, weight] of weights) (weight >= MIN_STRONG_WEIGHT ? strong : weak).push(formOf(term, weight));
    return weak.length === 0 ? strong : strong.concat(weak);
  }

  formsIn(spaces: readonly Namespace[], folded: string): Form[] {
    return spaces
      .flatMap((space) => this.vocabulary.findIn(space, folded) ?? [])
      .map((term) => formOf(term, FULL_WEIGHT));
  }

  inside({ folded }: Word): Term[] {
    return folded.length >= MIN_FRAGMENT_CHARS ? this.vocabulary.containing(folded) : [];
  }

  /** Another digit makes another number or ticket, not a typo. */
  withTypos({ folded }: Word, typos: 1 | 2): Term[] {
    const isLongEnough = folded.length >= (typos === 1 ? MIN_CHARS_FOR_ONE_TYPO : MIN_CHARS_FOR_TWO_TYPOS);
    return isLongEnough && !HAS_DIGIT.test(folded) ? this.vocabulary.nearestTo(folded, typos) : [];
  }

  /**
   * Inflections start alike, so they are found among the word's neighbours in the sorted vocabulary,
   * and only those few are ever stemmed.
   */
  private weigh(word: Word, reach: Reach): Map<number, number> {
    const { folded } = word;
    const inflects = reach.inflections && folded.length >= MIN_FRAGMENT_CHARS && !HAS_DIGIT.test(folded);
    const takesLonger =
      reach.longerWords === 'strong' || (reach.longerWords === 'weak' && folded.length >= MIN_FRAGMENT_CHARS);
    if (!inflects && !takesLonger)
      return new Map(this.vocabulary.spellingsOf(folded).map(({ id }) => [id, FULL_WEIGHT]));

    const stems = inflects ? this.lexicon.stemsOf(word) : [];
    const root = rootOf(folded, stems, this.lexicon);
    let neighbours = this.vocabulary.startingWith(root);
    // The vault may spell the word with accents that the query left out, and those give other stems.
    for (const term of inflects ? neighbours : []) {
      if (term.folded === folded && term.spelling !== word.spelling) stems.push(...this.lexicon.stemsOf(term));
    }
    const widerRoot = rootOf(folded, stems, this.lexicon);
    if (widerRoot !== root) neighbours = this.vocabulary.startingWith(widerRoot);

    const weights = new Map<number, number>();
    const longerWeight = reach.longerWords === 'strong' ? FULL_WEIGHT : LONGER_WORD_WEIGHT;
    for (const term of neighbours) {
      if (term.folded === folded) {
        weights.set(term.id, FULL_WEIGHT);
        continue;
      }
      const isLonger = takesLonger && term.folded.startsWith(folded);
      const isInflection = inflects && this.lexicon.hasStemAmong(term, stems);
      const weight = Math.max(isInflection ? INFLECTION_WEIGHT : 0, isLonger ? longerWeight : 0);
      if (weight > 0) weights.set(term.id, weight);
    }
    return weights;
  }
}

/** What every word with one of these stems starts with. */
function rootOf(folded: string, stems: readonly string[], lexicon: Lexicon): string {
  let length = folded.length;
  for (const stem of stems) {
    const firm = lexicon.firmLengthOf(stem);
    let shared = 0;
    while (shared < firm && stem[shared] === folded[shared]) shared++;
    length = Math.min(length, shared);
  }
  return folded.slice(0, Math.max(length, MIN_ROOT_CHARS));
}
