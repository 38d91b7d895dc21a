// The index has a term for each character of a script without spaces, and a word is a phrase of them.

import type { Word } from '../../core/vocabulary.js';

const UNSPACED =
  /^[\u0e00-\u0eff\u1000-\u11ff\u1780-\u17ff\u3005-\u9fff\uac00-\ud7a3\uf900-\ufaff\u{20000}-\u{3ffff}]/u;
const HANGUL = /^[\uac00-\ud7a3]/;

export function isUnspaced(word: Word): boolean {
  return UNSPACED.test(word.folded);
}

let segmenter: Intl.Segmenter | undefined;

/**
 * The words of a run that stands nowhere whole, by the platform's dictionary, as far as they occur.
 * Lone characters are mostly particles, and are left out.
 */
export function segmentsOf(run: readonly Word[], occurs: (piece: readonly Word[]) => boolean): Word[][] {
  segmenter ??= new Intl.Segmenter(undefined, { granularity: 'word' });
  const texts = run.map((word) => (isUnspaced(word) ? word.folded.normalize() : ` ${word.folded} `));
  const starts = new Set(Array.from(segmenter.segment(texts.join('')), (segment) => segment.index));
  const pieces: Word[][] = [];
  let offset = 0;
  run.forEach((word, i) => {
    if (starts.has(offset) || i === 0 || !isUnspaced(word)) pieces.push([]);
    pieces.at(-1)?.push(word);
    offset += texts[i]?.length ?? 0;
  });
  return pieces.flatMap((piece) => {
    if (!piece.every(isUnspaced)) return [piece];
    // Korean joins its particles to the word, and the dictionary leaves them on.
    const shortest = HANGUL.test(piece[0]?.folded ?? '') ? 2 : Math.max(2, piece.length);
    for (let length = piece.length; length >= shortest; length--) {
      if (occurs(piece.slice(0, length))) return [piece.slice(0, length)];
    }
    return [];
  });
}
