// The terms that say most about some sections: often there, and seldom elsewhere.

import { SectionId, TermId } from '../ids';
import { prefetch } from '../memory/prefetch';
import { Vec } from '../memory/vec';
import { termRecords } from '../postings/postings';
import { sections, Token, terms, totals } from '../store/tables';
import { inverseFrequency } from './bm25';

/** After `chooseKeyTerms`, best first. */
export const keyTerms = new Vec<u32>();
export const keyWeights = new Vec<f32>();

/** By term. Zero between calls. */
const shares = new Vec<f32>();
/** In order of first occurrence, which settles ties without looking at ids. */
const seen = new Vec<u32>();

/** Spreads `weight` evenly over the section's words. */
export function weighSection(id: SectionId, weight: f32): void {
  shares.resize(terms.count);
  const section = sections.at(id);
  const share = weight / <f32>max<u32>(section.wordCount, 1);
  for (let at = section.start, end = section.end; at < end; at += 4) {
    const token = load<u32>(at);
    if (token === 0 || Token.isSpecial(token) || Token.isMarkup(token)) continue;
    const term = Token.term(token);
    if (shares.get(term) === 0) seen.push(term);
    shares.set(term, shares.get(term) + share);
  }
}

/** Picks from the sections weighed since the last call. A term of one section alone leads nowhere, and is passed over. */
export function chooseKeyTerms(count: u32): void {
  keyTerms.length = keyWeights.length = 0;
  for (let i: u32 = 0; i < seen.length; i++) prefetch(changetype<usize>(termRecords.at(seen.get(i))));
  for (let i: u32 = 0; i < seen.length; i++) {
    const term = seen.get(i);
    const sectionCount = termRecords.at(term).sectionCount;
    if (sectionCount > 1) {
      const rarity = inverseFrequency(sectionCount, totals.liveSections);
      offer(term, shares.get(term) * rarity * rarity, count);
    }
    shares.set(term, 0);
  }
  seen.length = 0;
}

function offer(term: TermId, weight: f32, count: u32): void {
  if (keyTerms.length === count && weight <= keyWeights.get(count - 1)) return;
  if (keyTerms.length < count) {
    keyTerms.push(0);
    keyWeights.push(0);
  }
  let place = keyTerms.length - 1;
  for (; place > 0 && keyWeights.get(place - 1) < weight; place--) {
    keyTerms.set(place, keyTerms.get(place - 1));
    keyWeights.set(place, keyWeights.get(place - 1));
  }
  keyTerms.set(place, term);
  keyWeights.set(place, weight);
}
