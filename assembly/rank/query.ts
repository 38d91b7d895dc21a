// A query is clauses. A clause is one word, or the words of a phrase. A word is the terms that may stand for it.

import { TermId } from '../ids';
import { ALL_FIELDS, Role } from '../layout';
import { Table, Vec } from '../memory/vec';
import { terms } from '../store/tables';

@unmanaged
export class Clause {
  role: Role;
  /** How often the query says it. */
  weight: f32;
  /** Its section frequency in the other indexes that the query runs on. */
  countElsewhere: u32;
  firstWord: u32;
  wordEnd: u32;
  /** Set by scoring: the weight times the inverse section frequency. */
  importance: f32;

  @inline get isPhrase(): bool {
    return this.wordEnd - this.firstWord > 1;
  }

  /** Whether its matches are what the searcher asked to see. */
  @inline get isSought(): bool {
    return this.role !== Role.Excluded && this.role !== Role.Name;
  }
}

@unmanaged
export class Word {
  firstForm: u32;
  formEnd: u32;
}

/** A term over its weight. Within a word, strong forms come before weak ones. */
export class Form {
  @inline static term(form: u32): TermId {
    return form >> 8;
  }

  @inline static weight(form: u32): u32 {
    return form & 0xff;
  }
}

export const clauses = new Table<Clause>();
export const words = new Table<Word>();
export const forms = new Vec<u32>();
/** With these, a word is as rare in each index as in all together, so their scores can be compared. */
export let sectionsElsewhere: u32 = 0;
/** Tells one loaded query from the next. */
export let queryCount: u32 = 0;
/** Only occurrences in these fields count. */
export let fields: u32 = ALL_FIELDS;

/** By term: one more than the first sought one-word clause that has it as a form, or 0. */
export const clauseOfTerm = new Vec<u16>();

/** `encoded` is, for each clause: role, weight, count elsewhere, word count; and for each of its words: form count, forms. */
export function loadQuery(encoded: Vec<u32>, wantedFields: u32, otherSections: u32): void {
  // The last query's terms may have been renumbered since, but the marks are still where it put them.
  for (let i: u32 = 0; i < forms.length; i++) clauseOfTerm.set(Form.term(forms.get(i)), 0);
  clauseOfTerm.resize(terms.count);
  clauses.length = words.length = forms.length = 0;
  fields = wantedFields;
  sectionsElsewhere = otherSections;
  queryCount++;
  for (let at: u32 = 0; at < encoded.length; ) {
    const clause = clauses.add();
    clause.role = encoded.get(at++);
    clause.weight = <f32>encoded.get(at++);
    clause.countElsewhere = encoded.get(at++);
    clause.firstWord = words.length;
    for (let remaining = encoded.get(at++); remaining > 0; remaining--) {
      const count = encoded.get(at++);
      const word = words.add();
      word.firstForm = forms.length;
      forms.append(encoded.address(at), encoded.address(at + count));
      word.formEnd = forms.length;
      at += count;
    }
    clause.wordEnd = words.length;
    if (clause.isSought && !clause.isPhrase) markTerms(words.at(clause.firstWord), clauses.length);
  }
}

function markTerms(word: Word, mark: u32): void {
  for (let i = word.firstForm; i < word.formEnd; i++) {
    const term = Form.term(forms.get(i));
    if (clauseOfTerm.get(term) === 0) clauseOfTerm.set(term, <u16>mark);
  }
}

export function hasForm(word: Word, term: TermId): bool {
  for (let i = word.firstForm; i < word.formEnd; i++) if (Form.term(forms.get(i)) === term) return true;
  return false;
}
