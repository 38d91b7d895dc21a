// Turns words into tokens. They wait in a batch: recent short ones are answered from one small table without a branch,
// and the others go to the dictionary together. New terms get their ids in the order of the text.

import { Dictionary, Lookup } from '../memory/dictionary';
import { Table, Vec } from '../memory/vec';
import { terms, tokens } from './tables';

const RECENT_WORDS: u32 = 1 << 12;
/** An entry of `recent` is a term padded with zeros to this length, and then its id. */
const MAX_RECENT_BYTES: u32 = 12;
const HEAD_BYTES: u32 = 16;
const BATCH_WORDS: u32 = 512;

@unmanaged
class WaitingWord {
  /** The start of its term, padded with zeros. */
  head: v128;
  hash: u32;
  length: u32;
  /** Its token, which has no term yet. */
  index: u32;
  /** For a term that is longer than its head: where it lies in `longTerms`. */
  offset: u32;
}

const recent = new Vec<v128>();
const longTerms = new Vec<u8>();
const lookups = new Table<Lookup>();
const WAITING = memory.data(512 * 32, 16);
const MISSES = memory.data(512 * 4, 4);
let waitingCount: u32 = 0;

export class WordBatch {
  /** Call when term ids change. */
  static forgetRecent(): void {
    recent.length = 0;
  }

  static begin(): void {
    if (recent.length === 0) recent.resize(RECENT_WORDS);
  }

  /** Appends `token` with the term's id in it; that part may be filled in as late as `flush`. */
  @inline static add(term: usize, termEnd: usize, token: u32): void {
    const length = <u32>(termEnd - term);
    const word = WordBatch.at(waitingCount);
    word.head = Dictionary.padded(term, min(length, HEAD_BYTES));
    word.length = length;
    word.index = tokens.length;
    if (length > HEAD_BYTES) {
      word.offset = longTerms.length;
      longTerms.append(term, termEnd);
    }
    tokens.push(token);
    if (++waitingCount === BATCH_WORDS) WordBatch.flush();
  }

  static flush(): void {
    const missCount = WordBatch.answerRecent();
    lookups.setLength(missCount);
    for (let i: u32 = 0; i < missCount; i++) {
      const word = WordBatch.missAt(i);
      const lookup = lookups.at(i);
      const isLong = word.length > HEAD_BYTES;
      lookup.from = isLong ? longTerms.address(word.offset) : changetype<usize>(word);
      lookup.length = word.length;
      lookup.hash = isLong ? Dictionary.hash(lookup.from, lookup.from + word.length) : word.hash;
    }
    terms.internAll(lookups);
    for (let i: u32 = 0; i < missCount; i++) {
      const word = WordBatch.missAt(i);
      const id = lookups.at(i).id;
      tokens.set(word.index, tokens.get(word.index) | id);
      const entry = recent.address(word.hash & (RECENT_WORDS - 1));
      // A word that is too long overwrites only itself.
      v128.store(
        select(entry, changetype<usize>(word), word.length <= MAX_RECENT_BYTES),
        i32x4.replace_lane(word.head, 3, id),
      );
    }
    waitingCount = longTerms.length = 0;
  }

  /** Lists the other words in `MISSES`, and returns their count. A miss cannot be predicted, so there is no branch on it. */
  private static answerRecent(): u32 {
    const table = recent.start;
    const stream = tokens.start;
    let missCount: u32 = 0;
    for (let i: u32 = 0, count = waitingCount; i < count; i++) {
      const word = WordBatch.at(i);
      const hash = Dictionary.hashPadded(word.head);
      word.hash = hash;
      const entry = v128.load(table + (hash & (RECENT_WORDS - 1)) * 16);
      const isRecent = <u32>i8x16.all_true(i8x16.eq(i32x4.replace_lane(entry, 3, 0), word.head));
      const token = stream + word.index * 4;
      store<u32>(token, load<u32>(token) | (i32x4.extract_lane(entry, 3) & -isRecent));
      store<usize>(MISSES + missCount * 4, changetype<usize>(word));
      missCount += isRecent ^ 1;
    }
    return missCount;
  }

  @inline private static missAt(index: u32): WaitingWord {
    return changetype<WaitingWord>(load<usize>(MISSES + index * 4));
  }

  @inline private static at(index: u32): WaitingWord {
    return changetype<WaitingWord>(WAITING + index * offsetof<WaitingWord>());
  }
}
