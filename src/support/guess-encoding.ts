// Which old encoding a text is in. This module and chardet are a bundle of their own, which loads on the first such file.
//
// chardet knows the common letters of each language, and needs a few sentences to tell them apart. So each reading is
// first judged by how odd it is as text at all, which a few words show, and chardet chooses among the least odd.

import { analyse } from 'chardet';

const WESTERN = 'windows-1252';
const SAMPLE_BYTES = 2048;
/** So much ASCII is kept on either side of the other bytes. More would drown them, as in code with a few comments. */
const CONTEXT_BYTES = 24;
/** With fewer letters outside ASCII than this, Czech or Turkish cannot be told from a Western text. */
const LEAST_LATIN_EVIDENCE = 8;
/** Readings whose oddities differ by less than this, for each byte outside ASCII, are as good as each other. */
const TOLERANCE = 0.04;

interface Encoding {
  /** As `TextDecoder` takes it. */
  readonly name: string;
  /** chardet's names for it, where they are others. */
  readonly aliases?: readonly string[];
  /** The first bytes of its punctuation and its common characters. The standards put the rare ones in later rows. */
  readonly commonRows?: readonly (readonly [first: number, last: number])[];
  readonly isLatin?: true;
}

/** Where nothing else decides, the earlier wins. */
const ENCODINGS: readonly Encoding[] = [
  { name: WESTERN, aliases: ['iso-8859-1'], isLatin: true },
  { name: 'windows-1250', aliases: ['iso-8859-2'], isLatin: true },
  { name: 'iso-8859-2', aliases: ['windows-1250'], isLatin: true },
  { name: 'windows-1254', aliases: ['iso-8859-9'], isLatin: true },
  { name: 'windows-1257', isLatin: true },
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
    name: 'big5',
    commonRows: [
      [0xa1, 0xa1],
      [0xa4, 0xc5],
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
  { name: 'windows-1251' },
  { name: 'koi8-r' },
  { name: 'iso-8859-5' },
  { name: 'ibm866' },
  { name: 'windows-1253', aliases: ['iso-8859-7'] },
  { name: 'iso-8859-7', aliases: ['windows-1253'] },
  { name: 'windows-1255', aliases: ['iso-8859-8'] },
  { name: 'windows-1256' },
  { name: 'iso-8859-6' },
  { name: 'windows-874' },
];

const ACCENTED = String.raw`[\xc0-\xd6\xd8-\xf6\xf8-\u024f]`;
const FOREIGN = String.raw`[[\p{L}\p{M}]--[\0-\u024f]]`;
/** Signs that stand beside no letter. Quotes, dashes and the like do. */
const SIGN = String.raw`[[\p{S}\p{No}\xa7\xb6\u2020\u2021\u2030]--[\0-\x7f\xa3\xa9\xae\xb0\xb2\xb4\u20ac\u2122]]`;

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
    String.raw`(?<=\p{L})[\xa1\xa3\xa9\xab\xae\xb0\xb2\xbb\xbf\u201a\u201e\u2039\u203a\u20ac\u2122](?=\p{L})`,
    String.raw`(?<=\p{L}{2})[\xaa\xb5\xba](?=\p{L})|[\u0192\u02c6]`,
    // A vowel point with no letter to sit on, and a final form that ends no word.
    String.raw`(?<![\p{L}\p{M}])\p{M}|[\u03c2\u05da\u05dd\u05df\u05e3\u05e5\u0629](?=\p{L})`,
  ].join('|'),
  'gv',
);
/** What the letters of other Latin alphabets look like in Windows-1252, where they make no odd text. */
const EASTERN_LOOKALIKES = /[æìðøõûýþšžº]/i;

export interface Guess {
  /** As `TextDecoder` takes it. */
  readonly encoding: string;
  /** Whether it reads as ordinary Western text in Windows-1252, which is no news to a user. */
  readonly isPlain: boolean;
}

export function guessEncoding(bytes: Uint8Array): Guess {
  const sample = sampleOf(bytes);
  const evidence = sample.filter((byte) => byte > 0x7f).length;
  const western = decode(sample, WESTERN);
  const westernOddities = western.match(ODDITIES)?.length ?? 0;
  const mayBeEastern = evidence >= LEAST_LATIN_EVIDENCE && EASTERN_LOOKALIKES.test(western);
  // One odd byte, as in `5 m³` or `µF`, is no ground for another alphabet.
  if (westernOddities === 0 ? !mayBeEastern : evidence === 1) return { encoding: WESTERN, isPlain: true };

  const readings = ENCODINGS.map((encoding) => ({ ...encoding, oddities: odditiesOf(sample, encoding) }));
  const fewest = Math.min(...readings.map(({ oddities }) => oddities));
  const matches = analyse(sample);
  const confidenceOf = ({ name, aliases = [] }: Encoding) =>
    matches.find((match) => [name, ...aliases].includes(match.name.toLowerCase()))?.confidence ?? 0;
  const plausible = readings.filter(({ oddities }) => oddities <= fewest + evidence * TOLERANCE);
  const worth = (reading: (typeof readings)[number]) =>
    confidenceOf(reading) * (reading.name === WESTERN ? WESTERN_BIAS : 1) - reading.oddities / evidence;
  const best = plausible.reduce((one, other) => (worth(other) > worth(one) ? other : one));
  const isWestern = best.isLatin && evidence < LEAST_LATIN_EVIDENCE && westernOddities < 2;
  const encoding = isWestern ? WESTERN : best.name;
  return { encoding, isPlain: encoding === WESTERN && westernOddities <= evidence * TOLERANCE };
}

const WESTERN_BIAS = 1.3;

/** Without `stream`, Node 20 takes a short cut through Latin-1 and loses the curly quotes and the euro sign. */
export function decode(bytes: Uint8Array, encoding: string): string {
  return new TextDecoder(encoding).decode(bytes, { stream: true });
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
  const text = decode(sample, encoding.name);
  if (!encoding.commonRows) return text.match(ODDITIES)?.length ?? 0;
  const common = commonCharacters(encoding);
  const rare = [...text].filter((character) => character > '\x7f' && !common.has(character)).length;
  // These scripts do stand beside Latin words, but a lone character inside one is an accent and the letter after it.
  return rare + (text.match(/(?<=[a-z])[^\0-\x7f](?![^\0-\x7f])|(?<![^\0-\x7f])[^\0-\x7f](?=[a-z])/gi)?.length ?? 0);
}

const commonByEncoding = new Map<string, ReadonlySet<string>>();

function commonCharacters({ name, commonRows = [] }: Encoding): ReadonlySet<string> {
  const known = commonByEncoding.get(name);
  if (known) return known;
  const bytes: number[] = [];
  const firstTrail = name === 'shift_jis' || name === 'big5' ? 0x40 : 0xa1;
  for (const [first, last] of commonRows) {
    for (let lead = first; lead <= last; lead++) {
      for (let trail = firstTrail; trail < 0xff; trail++) bytes.push(lead, trail, 0x20);
    }
  }
  const common = new Set(decode(Uint8Array.from(bytes), name).replaceAll('\ufffd', ''));
  commonByEncoding.set(name, common);
  return common;
}
