// Which old encoding a text is in. This module and chardet are a bundle of their own, which loads on the first such file.
//
// chardet knows the common letters of each language, and needs a few sentences to tell them apart. So each reading is
// first judged by how odd it is as text at all, which a few words show, and chardet chooses among the least odd.

import { analyse } from 'chardet';
import { remembered } from '../../support/collections.js';
import { decodeAs, WESTERN } from '../../support/encoding.js';

const SAMPLE_BYTES = 2048;
/** So much ASCII is kept on either side of the other bytes. More would drown them, as in code with a few comments. */
const CONTEXT_BYTES = 24;
/** Readings whose oddities differ by less than this, for each byte outside ASCII, are as good as each other. */
const TOLERANCE = 0.04;
/** A Western text may name people from anywhere. It is given up only when this many more of its words are misspelled. */
const WESTERN_BENEFIT = 3;

/** For each encoding of the Latin script, the letters that each of its languages adds to ASCII. */
const ALPHABETS: Readonly<Record<string, readonly string[]>> = {
  [WESTERN]: [
    'àâæçéèêëîïôœùûüÿ',
    'äöüßé',
    'áéíñóúü',
    'áâãàçéêíóôõúü',
    'àèéìíòóùúïüç',
    'æøåéóòô',
    'äöåéšž',
    'áæðéíóöúýþø',
    'äõöüšž',
  ],
  'windows-1250': ['ąćęłńóśźż', 'áčďéěíňóřšťúůýž', 'áäčďéíĺľňóôŕšťúýž', 'áéíóöőúüű', 'čćđšž', 'ăâîşţ'],
  'iso-8859-2': ['ąćęłńóśźż', 'áčďéěíňóřšťúůýž', 'áäčďéíĺľňóôŕšťúýž', 'čćđšž'],
  'windows-1254': ['âçğıİîöşûü'],
  'windows-1257': ['ąčęėįšųūž', 'āčēģīķļņšūž'],
};

interface Encoding {
  /** As `TextDecoder` takes it. */
  readonly name: string;
  /** Its near twin, which chardet may name in its place. */
  readonly twin?: string;
  /** The first bytes of its punctuation and its common characters. The standards put the rare ones in later rows. */
  readonly commonRows?: readonly (readonly [first: number, last: number])[];
}

/** Where nothing else decides, the earlier wins. */
const OTHER_SCRIPTS: readonly Encoding[] = [
  {
    name: 'shift_jis',
    commonRows: [
      [0x81, 0x83],
      [0x88, 0x98],
    ],
  },
  {
    name: 'euc-kr',
    commonRows: [
      [0xa1, 0xa1],
      [0xa3, 0xa3],
      [0xb0, 0xc8],
    ],
  },
  {
    name: 'gb18030',
    commonRows: [
      [0xa1, 0xa1],
      [0xa3, 0xa3],
      [0xb0, 0xd7],
    ],
  },
  {
    name: 'euc-jp',
    commonRows: [
      [0xa1, 0xa1],
      [0xa3, 0xa5],
      [0xb0, 0xcf],
    ],
  },
  {
    name: 'big5',
    commonRows: [
      [0xa1, 0xa1],
      [0xa4, 0xc5],
    ],
  },
  { name: 'windows-1251' },
  { name: 'koi8-r' },
  { name: 'iso-8859-5' },
  { name: 'ibm866' },
  { name: 'windows-1253', twin: 'iso-8859-7' },
  { name: 'iso-8859-7', twin: 'windows-1253' },
  { name: 'windows-1255', twin: 'iso-8859-8' },
  { name: 'windows-1256' },
  { name: 'iso-8859-6' },
  { name: 'windows-874' },
];

const ACCENTED = String.raw`[\xc0-\xd6\xd8-\xf6\xf8-\u024f]`;
const FOREIGN = String.raw`[[\p{L}\p{M}]--[\0-\u024f]]`;
/** Signs that stand beside no letter. Quotes, dashes and the like do. */
const SIGN = String.raw`[[\p{S}\p{No}\xa7\xb6\u2020\u2021\u2030]--[\0-\x7f\xa3\xa9\xae\xb0\xb2\xb3\xb4\xd7\u20ac\u2122]]`;

/** What real text seldom holds, and text in the wrong encoding is full of. */
const ODDITIES = new RegExp(
  [
    String.raw`[\x80-\x9f\ufffd\p{Co}]`,
    // A capital inside a word.
    String.raw`(?<=\p{Ll})[\p{Lu}--[A-Z]]|(?<=[\p{Ll}--[a-z]])[A-Z]`,
    // Accents in a row, and words of nothing else.
    `(?<=${ACCENTED}{2})${ACCENTED}|(?<!\\p{L})${ACCENTED}{2}(?![a-zA-Z])`,
    `(?<=[a-zA-Z])${FOREIGN}|${FOREIGN}(?=[a-zA-Z])`,
    `(?<=\\p{L})${SIGN}|${SIGN}(?=\\p{L}|${SIGN})`,
    String.raw`(?<=\p{L})[\xa1\xa3\xa9\xab\xae\xb0\xb2\xb3\xbb\xbf\u201a\u201e\u2039\u203a\u20ac\u2122](?=\p{L})`,
    String.raw`(?<=\p{L}{2})[\xaa\xb5\xba](?=\p{L})|[\u0192\u02c6]`,
    // A vowel point with no letter to sit on, and a final form that ends no word.
    String.raw`(?<![\p{L}\p{M}])\p{M}|[\u03c2\u05da\u05dd\u05df\u05e3\u05e5\u0629](?=\p{L})`,
  ].join('|'),
  'gv',
);
const ACCENTS = new RegExp(ACCENTED, 'g');
const FOREIGN_WORD = new RegExp(`${FOREIGN}{2}`, 'v');

interface Guess {
  /** As `TextDecoder` takes it. */
  readonly encoding: string;
  /** Whether it reads as ordinary Western text in Windows-1252, which is no news to a user. */
  readonly isPlain: boolean;
}

export function guessEncoding(bytes: Uint8Array): Guess {
  const sample = sampleOf(bytes);
  const slack = sample.filter((byte) => byte > 0x7f).length * TOLERANCE;
  const latin = guessLatin(sample);
  const oddities = odditiesOf(sample, { name: latin.encoding });
  if (oddities <= slack) return latin;
  const other = isOneWesternAlphabet(sample) ? undefined : guessOtherScript(sample, slack, oddities / 2);
  return { encoding: other ?? latin.encoding, isPlain: false };
}

/** `äöü` is odd, but is likelier to be that than the Russian letters with the same bytes. */
function isOneWesternAlphabet(sample: Uint8Array): boolean {
  const characters = decodeAs(WESTERN, sample).match(/[^\0-\x7f\xa0\u2013-\u2026\u20ac]/g) ?? [];
  return ALPHABETS[WESTERN]?.some((alphabet) => spells(alphabet, characters)) ?? false;
}

function spells(alphabet: string, letters: readonly string[]): boolean {
  return letters.every((letter) => alphabet.includes(letter) || alphabet.includes(letter.toLowerCase()));
}

/** chardet's statistics need more text than a table of names has, and lack several of these languages. */
function guessLatin(sample: Uint8Array): Guess {
  const western = misspelledWords(sample, WESTERN);
  let best = { encoding: WESTERN, misspelled: western };
  for (const encoding of western > 0 ? Object.keys(ALPHABETS) : []) {
    const misspelled = misspelledWords(sample, encoding);
    if (misspelled < best.misspelled) best = { encoding, misspelled };
  }
  const isClear = western >= WESTERN_BENEFIT * (best.misspelled + 1);
  return { encoding: isClear ? best.encoding : WESTERN, isPlain: best.misspelled * 2 >= western };
}

/** How many distinct words are odd or hold a strange letter, in the language that fits best. */
function misspelledWords(sample: Uint8Array, encoding: string): number {
  // Polish does have three accents in a row, and the alphabet will judge those.
  const isAccent = (oddity: string) => oddity.search(ACCENTS) === 0;
  const words = [...new Set(decodeAs(encoding, sample).split(/[\0-@[-`{-\x7f]+/))];
  const sound = words
    .filter((word) => word.match(ODDITIES)?.every(isAccent) ?? true)
    .map((word) => word.match(ACCENTS) ?? []);
  const spelled = (alphabet: string) => sound.filter((letters) => spells(alphabet, letters)).length;
  return words.length - Math.max(...(ALPHABETS[encoding] ?? []).map(spelled));
}

/** Undefined if every reading has more than `mostOddities`. */
function guessOtherScript(sample: Uint8Array, slack: number, mostOddities: number): string | undefined {
  const readings = OTHER_SCRIPTS.filter(({ name }) => FOREIGN_WORD.test(decodeAs(name, sample)))
    .map((encoding) => ({ ...encoding, oddities: odditiesOf(sample, encoding) }))
    .filter(({ oddities }) => oddities <= mostOddities)
    .sort((a, b) => a.oddities - b.oddities);
  const plausible = readings.filter(({ oddities }) => oddities <= (readings[0]?.oddities ?? 0) + slack);
  if (plausible.length < 2) return plausible[0]?.name;
  const matches = analyse(sample);
  const confidenceOf = ({ name, twin }: Encoding) =>
    matches.find((match) => [name, twin].includes(match.name.toLowerCase()))?.confidence ?? 0;
  return plausible.reduce((best, other) => (confidenceOf(other) > confidenceOf(best) ? other : best)).name;
}

/** The first stretches of `bytes` that are not ASCII, each with a little of what surrounds it. */
function sampleOf(bytes: Uint8Array): Uint8Array {
  const sample: number[] = [];
  let copiedTo = 0;
  let wantedTo = 0;
  for (let at = 0; at < bytes.length && sample.length < SAMPLE_BYTES; at++) {
    if ((bytes[at] ?? 0) > 0x7f) wantedTo = at + CONTEXT_BYTES;
    if (at >= wantedTo) continue;
    if (at - CONTEXT_BYTES > copiedTo) sample.push(0x20);
    sample.push(...bytes.subarray(Math.max(copiedTo, at - CONTEXT_BYTES), at + 1));
    copiedTo = at + 1;
  }
  return Uint8Array.from(sample);
}

function odditiesOf(sample: Uint8Array, encoding: Encoding): number {
  const text = decodeAs(encoding.name, sample);
  if (!encoding.commonRows) return text.match(ODDITIES)?.length ?? 0;
  const common = commonCharacters(encoding);
  const rare = [...text].filter((character) => character > '\x7f' && !common.has(character)).length;
  // These scripts do stand beside Latin words, but a lone character inside one is an accent and the letter after it.
  return rare + (text.match(/(?<=[a-z])[^\0-\x7f](?![^\0-\x7f])|(?<![^\0-\x7f])[^\0-\x7f](?=[a-z])/gi)?.length ?? 0);
}

const commonCharacters = remembered(({ name, commonRows = [] }: Encoding): ReadonlySet<string> => {
  const bytes: number[] = [];
  const firstTrail = name === 'shift_jis' || name === 'big5' ? 0x40 : 0xa1;
  for (const [first, last] of commonRows) {
    for (let lead = first; lead <= last; lead++) {
      for (let trail = firstTrail; trail < 0xff; trail++) bytes.push(lead, trail, 0x20);
    }
  }
  return new Set(decodeAs(name, Uint8Array.from(bytes)).replaceAll('\ufffd', ''));
});
