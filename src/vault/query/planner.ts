// Turns a query's items into clauses for each index. Whether a word "matches nothing" is judged over all of them.

import { ALL_FIELDS, FULL_WEIGHT, Namespace, Role } from '../../core/core.js';
import { type Clause, type CoreQuery, type Form, formOf } from '../../core/ranker.js';
import type { Term, TypedWord, Vocabulary, Word } from '../../core/vocabulary.js';
import type { FolderIndex } from '../folder-index.js';
import { FormFinder, INFLECTED, type Reach, WORD_ITSELF } from './forms.js';
import { type Lexicon, Thesaurus } from './lexicon.js';
import { type Item, parseWords } from './parse.js';
import { isUnspaced, segmentsOf } from './unspaced.js';

export interface PlanOptions {
  /** `exact`: whole words. `inflected`: and their inflections. `wide`: and longer words, then fragments and typos. */
  readonly matching: 'exact' | 'inflected' | 'wide';
  readonly synonyms?: boolean;
  /** Other wordings of the query. They are plain words, which add evidence and never constrain. */
  readonly also?: readonly string[];
  /** A mask of `Field`s; all when absent. */
  readonly fields?: number;
  /** Also match the names of folders, or the keys of frontmatter. */
  readonly namespaces?: readonly Namespace[];
}

/** What became of a piece of the query that does not stand anywhere as it was typed, or that the answer is `weak`. */
export interface Finding {
  readonly text: string;
  readonly kind: 'nowhere' | 'inside' | 'typo' | 'parts' | 'weak';
  /** The words that were searched in its place. */
  readonly instead: readonly string[];
}

export interface Plan {
  /** One for each index, in their order. */
  readonly queries: readonly CoreQuery[];
  /** The words and phrases that decide the ranking, as typed: no stop words, no exclusions. */
  readonly searched: readonly string[];
  readonly findings: readonly Finding[];
}

/** For each index, for each word, its forms. */
type Words = readonly (readonly (readonly Form[])[])[];

interface Draft {
  readonly role: Role;
  count: number;
  readonly words: Words;
}

const MAX_NAMED_INSTEAD = 3;
const MAX_NAME_CHARS = 256;
/** A synonym of several words is a clause of its own, and usually far rarer than what was typed. */
const TYPED_OVER_SYNONYM_PHRASE = 4;
/** Each of these costs a scan of the vocabulary. A longer list of unknown words is a pasted text, not a slip. */
const MAX_GUESSED_WORDS = 12;

export function planQuery(
  indexes: readonly FolderIndex[],
  items: readonly Item[],
  lexicon: Lexicon,
  options: PlanOptions,
): Plan {
  const [first] = indexes;
  if (!first) return { queries: [], searched: [], findings: [] };
  return new Planner(indexes, first.core.vocabulary, lexicon, options).plan(items);
}

class Planner {
  private readonly finders: FormFinder[];
  private readonly thesaurus: Thesaurus | undefined;
  private readonly drafts = new Map<string, Draft>();
  private readonly searched: string[] = [];
  private readonly findings: Finding[] = [];

  constructor(
    private readonly indexes: readonly FolderIndex[],
    private readonly tokenizer: Vocabulary,
    private readonly lexicon: Lexicon,
    private readonly options: PlanOptions,
  ) {
    this.finders = indexes.map((index) => new FormFinder(index, lexicon));
    this.thesaurus = options.synonyms && options.matching !== 'exact' ? new Thesaurus(lexicon, tokenizer) : undefined;
  }

  plan(items: readonly Item[]): Plan {
    const typed = items
      .map((item) => ({ item, words: this.tokenizer.split(item.text) }))
      .filter(({ words }) => words.length > 0);
    const sought = typed.filter(({ item }) => item.role !== Role.Excluded);
    const isShouted = items.every((item) => item.text === item.text.toUpperCase());
    const isNoise = ({ item, words: [word, second] }: (typeof typed)[number]) =>
      item.role === Role.Optional &&
      !item.isPrefix &&
      !second &&
      !!word &&
      this.lexicon.isStopWord(word) &&
      (isShouted || !isAcronym(item.text));
    const dropsNoise = !sought.every((entry) => entry.item.isClitic || isNoise(entry));
    for (const entry of typed)
      if (!entry.item.isClitic && !(dropsNoise && isNoise(entry))) this.addItem(entry.item, entry.words);
    if (sought.length > 0) this.addWordings();

    const soughtWords = sought.flatMap(({ words }) => words);
    const synonymPhrases = this.thesaurus?.phrasesFor(soughtWords) ?? [];
    if (synonymPhrases.length > 0) for (const draft of this.drafts.values()) draft.count *= TYPED_OVER_SYNONYM_PHRASE;
    for (const phrase of synonymPhrases) this.add(Role.Optional, phrase, this.phraseWords(phrase, INFLECTED));
    const name = this.tokenizer.foldName(sought.map(({ item }) => item.text).join(' '));
    const queries = this.finders.map((finder, v) => {
      const clauses: Clause[] = [];
      for (const { role, count, words } of this.drafts.values()) clauses.push({ role, count, words: words[v] ?? [] });
      const named = name.length <= MAX_NAME_CHARS ? finder.formsIn([Namespace.WholeName], name) : [];
      if (named.length > 0) clauses.push({ role: Role.Name, count: 1, words: [named] });
      return { clauses, fields: this.options.fields ?? ALL_FIELDS };
    });
    return { queries, searched: this.searched, findings: this.findings };
  }

  private addWordings(): void {
    for (const item of (this.options.also ?? []).flatMap(parseWords)) {
      const words = this.tokenizer.split(item.text);
      if (item.isClitic || words.every((word) => this.lexicon.isStopWord(word))) continue;
      this.add(Role.Optional, words, this.phraseWords(words, INFLECTED));
    }
  }

  private addItem({ text, role, isQuoted, isPrefix }: Item, words: readonly TypedWord[]): void {
    if (role !== Role.Excluded && !this.searched.includes(text)) this.searched.push(text);
    const [word] = words;
    if (isQuoted) {
      const phrase = this.phraseWords(words, WORD_ITSELF);
      if (role === Role.Required && !this.occurs(phrase)) this.find(`"${text}"`, 'nowhere');
      this.add(role, words, phrase, 'quoted');
    } else if (word && words.length === 1) this.addWord(text, word, role, isPrefix);
    else this.addCompound(text, words, role, isPrefix);
  }

  private addWord(text: string, word: Word & Partial<TypedWord>, role: Role, isPrefix = false): void {
    const { matching, namespaces } = this.options;
    const isWide = matching === 'wide' && role !== Role.Excluded;
    const reach: Reach = {
      inflections: matching !== 'exact',
      longerWords: isPrefix ? 'strong' : isWide ? 'weak' : 'none',
    };
    const synonyms = role === Role.Excluded ? undefined : this.thesaurus?.wordsFor(word);
    let forms = this.finders.map((finder) => {
      const found = finder.formsOf(word, reach, synonyms);
      return namespaces ? [...finder.formsIn(namespaces, word.folded), ...found] : found;
    });
    if (role !== Role.Excluded && forms.every((found) => found.length === 0)) {
      const { parts = [] } = word;
      if (isWide && parts.length > 1 && parts.every((part) => this.occurs(this.phraseWords([part], INFLECTED)))) {
        this.addCompound(text, parts, role, false);
        return;
      }
      const guessed =
        isWide && !isPrefix && this.findings.length < MAX_GUESSED_WORDS ? this.guessForms(text, word) : undefined;
      if (guessed) forms = guessed;
      else this.find(text, 'nowhere');
    }
    this.add(
      role,
      [word],
      forms.map((found) => [found]),
      isPrefix ? 'prefix' : '',
    );
  }

  /** Tries a word that matches nothing inside other words, then with one typo, then with two. */
  private guessForms(text: string, word: Word): Form[][] | undefined {
    const attempts: [Finding['kind'], (finder: FormFinder) => Term[]][] = [
      ['inside', (finder) => finder.inside(word)],
      ['typo', (finder) => finder.withTypos(word, 1)],
      ['typo', (finder) => finder.withTypos(word, 2)],
    ];
    for (const [kind, attempt] of attempts) {
      const terms = this.finders.map(attempt);
      const spellings = [...new Set(terms.flat().map((term) => term.spelling.normalize()))];
      if (spellings.length === 0) continue;
      this.find(text, kind, spellings.sort((a, b) => a.length - b.length).slice(0, MAX_NAMED_INSTEAD));
      return terms.map((found) => found.map((term) => formOf(term.id, FULL_WEIGHT)));
    }
    return undefined;
  }

  /** `KB-207`, `app/x.py`, `图书馆`: whole wherever it stands whole, and by its parts only if it stands nowhere. */
  private addCompound(text: string, words: readonly Word[], role: Role, isPrefix: boolean): void {
    const isExact = this.options.matching === 'exact';
    const hasNoSpaces = words.some(isUnspaced);
    const reach: Reach = { inflections: !isExact && !hasNoSpaces, longerWords: isPrefix ? 'strong' : 'none' };
    const whole = this.phraseWords(words, reach);
    const parts = hasNoSpaces ? [] : words.filter((word) => !this.lexicon.isStopWord(word));
    const occurs = role === Role.Excluded || this.occurs(whole);
    if (occurs || isExact) {
      if (!occurs) this.find(text, 'nowhere');
      this.add(role, words, whole, isPrefix ? 'prefix' : '');
      if (role !== Role.Optional || isExact) return;
      for (const part of parts) this.add(Role.Bonus, [part], this.phraseWords([part], INFLECTED));
    }
    // `e-mail` is also written `email`.
    const joined = words.map((word) => word.folded).join('');
    const asOneWord =
      hasNoSpaces || (occurs && role !== Role.Optional)
        ? []
        : this.phraseWords([{ folded: joined, spelling: joined }], INFLECTED);
    const occursJoined = this.occurs(asOneWord);
    if (occursJoined) this.add(role, words, asOneWord, 'joined');
    if (occurs || occursJoined) return;

    const occursAlone = (piece: readonly Word[]) => this.occurs(this.phraseWords(piece, WORD_ITSELF));
    const pieces = hasNoSpaces
      ? segmentsOf(words, occursAlone)
      : (parts.length > 0 ? parts : words).map((part) => [part]);
    const spell = (piece: readonly Word[]) =>
      piece
        .map((word) => word.spelling)
        .join('')
        .normalize();
    this.find(text, pieces.length > 0 ? 'parts' : 'nowhere', pieces.map(spell));
    if (pieces.length === 0) this.add(role, words, whole);
    for (const piece of pieces) {
      if (piece[0] && piece.length === 1) this.addWord(spell(piece), piece[0], role);
      else this.add(role, piece, this.phraseWords(piece, WORD_ITSELF));
    }
  }

  /** Only the last word is inflected or extended. */
  private phraseWords(words: readonly Word[], lastReach: Reach): Words {
    return this.finders.map((finder) =>
      words.map((word, i) => finder.formsOf(word, i === words.length - 1 ? lastReach : WORD_ITSELF)),
    );
  }

  private occurs(words: Words): boolean {
    return words.some(
      (phrase, v) =>
        phrase.every((forms) => forms.length > 0) &&
        (phrase.length === 1 ||
          (this.indexes[v]?.core.ranker.count({ role: Role.Optional, count: 1, words: phrase }) ?? 0) > 0),
    );
  }

  /** A word that the query repeats counts as often as it is said. */
  private add(role: Role, typed: readonly Word[], words: Words, variety = ''): void {
    const key = `${role} ${variety} ${typed.map((word) => word.folded).join(' ')}`;
    const earlier = this.drafts.get(key);
    if (earlier) earlier.count++;
    else this.drafts.set(key, { role, count: 1, words });
  }

  private find(text: string, kind: Finding['kind'], instead: readonly string[] = []): void {
    if (!this.findings.some((finding) => finding.text === text)) this.findings.push({ text, kind, instead });
  }
}

/** `IT` and `WHO` are not `it` and `who`. `AND` and `OR` are other engines' operators. */
function isAcronym(text: string): boolean {
  return /^\p{Lu}{2,}$/u.test(text) && !/^(?:AND|OR|NOT)$/.test(text);
}
