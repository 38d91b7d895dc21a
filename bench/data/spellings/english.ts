import { fromSyllables, SPACED, type Spelling, wordsOf } from './spelling.js';

/** Roughly in the order of their frequency in English. */
export const STOP_WORDS = wordsOf(`
  the of and to a in is that it for i was with on as be at this have by not are from or but we you an they he his had
  which has were she her their all there been if my would when what so no can more who do its about than into them some
  could other then these our also me only after any did most how your over such where should very just those because
  between both each does being before through while here why during must am him us until too whether`);

export const ONSETS = 's t c p r m l d b f n h g w v st pr tr ch br gr sh pl cl sp k j th fr dr fl qu sl z';

export const ENGLISH: Spelling = {
  ...SPACED,
  stopWords: STOP_WORDS,
  // In English prose a little under half of the words are stop words.
  stopWordShare: 0.42,
  endings: wordsOf('s ed ing er ly ment'),
  inflectedShare: 0.2,
  coin: fromSyllables(
    ONSETS,
    'e a i o u e a i o ea ou ai ee oo ie',
    'n r t l m d st nt ck nd p rt ng ll sh g x mp ct rn',
  ),
};
