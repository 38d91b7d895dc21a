// Turns words into tokens. The dictionary takes three dependent loads a word, and is far larger than the processor's cache.
// So words wait in a batch: recent short ones are answered from one small table, and the others' misses are taken together.

import { Dictionary } from '../memory/dictionary';
import { Vec } from '../memory/vec';
import { terms, tokens } from './tables';

const RECENT_WORDS: u32 = 1 << 14;
/** An entry of `recent` is a term padded with zeros to this length, and then its id. */
const MAX_RECENT_BYTES: u32 = 12;
const MAX_WAITING_BYTES: u32 = 16;
const BATCH_WORDS: u32 = 256;

@unmanaged
class WaitingWord {
  term: v128;
  hash: u64;
  length: u32;
  /** Its token, which has no term yet. */
  index: u32;
}

const recent = new Vec<v128>();
const WAITING = memory.data(256 * 32, 16);
const MISSES = memory.data(256 * 4, 4);
let waitingCount: u32 = 0;

export class WordBatch {
  /** Call when term ids change. */
  static forgetRecent(): void {
    recent.length = 0;
  }

  static begin(): void {
    recent.resize(RECENT_WORDS);
  }

  /** Appends `token` with the term's id in it; that part may be filled in as late as `flush`. */
  @inline static add(term: usize, termEnd: usize, token: u32): void {
    const length = <u32>(termEnd - term);
    if (length > MAX_WAITING_BYTES) {
      tokens.push(token | terms.intern(term, termEnd));
      return;
    }
    const word = WordBatch.at(waitingCount);
    word.term = Dictionary.padded(term, length);
    word.length = length;
    word.index = tokens.length;
    tokens.push(token);
    if (++waitingCount === BATCH_WORDS) WordBatch.flush();
  }

  static flush(): void {
    const missesEnd = WordBatch.answerRecent();
    for (let at = MISSES; at < missesEnd; at += 4) terms.prefetchSlot(WordBatch.missAt(at).hash);
    for (let at = MISSES; at < missesEnd; at += 4) terms.prefetchString(WordBatch.missAt(at).hash);
    for (let at = MISSES; at < missesEnd; at += 4) {
      const word = WordBatch.missAt(at);
      const term = changetype<usize>(word);
      const id = terms.internHashed(term, term + word.length, word.hash);
      tokens.set(word.index, tokens.get(word.index) | id);
      if (word.length <= MAX_RECENT_BYTES)
        recent.set(WordBatch.placeOf(word.hash), i32x4.replace_lane(word.term, 3, id));
    }
    waitingCount = 0;
  }

  /** Lists the other words in `MISSES`, and returns its end. A miss cannot be predicted, so there is no branch on it. */
  private static answerRecent(): usize {
    const table = recent.start;
    const stream = tokens.start;
    let missesEnd = MISSES;
    for (let i: u32 = 0, count = waitingCount; i < count; i++) {
      const word = WordBatch.at(i);
      word.hash = Dictionary.hashPadded(word.term);
      const entry = v128.load(table + WordBatch.placeOf(word.hash) * 16);
      const isRecent = <u32>i8x16.all_true(i8x16.eq(i32x4.replace_lane(entry, 3, 0), word.term));
      const token = stream + word.index * 4;
      store<u32>(token, load<u32>(token) | (i32x4.extract_lane(entry, 3) & -isRecent));
      store<usize>(missesEnd, changetype<usize>(word));
      missesEnd += (isRecent ^ 1) << 2;
    }
    return missesEnd;
  }

  @inline private static missAt(at: usize): WaitingWord {
    return changetype<WaitingWord>(load<usize>(at));
  }

  @inline private static placeOf(hash: u64): u32 {
    return <u32>hash & (RECENT_WORDS - 1);
  }

  @inline private static at(index: u32): WaitingWord {
    return changetype<WaitingWord>(WAITING + index * offsetof<WaitingWord>());
  }
}
