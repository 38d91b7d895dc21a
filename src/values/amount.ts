// Numbers as people and spreadsheets write them: `1,234.50`, `1.234,50`, `(12)`, `12%`, `R$ 5`, `120.00 EUR`, `5 kg`.

import { monthNamed } from '../dates/names.js';
import { lazy } from '../support/lazy.js';

export interface Amount {
  /** 5% is 0.05. */
  readonly number: number;
  /** Empty, `%`, or a currency or a measure in one spelling, so that equal units are equal strings. */
  readonly unit: string;
}

export type DecimalMark = '.' | ',';

/** With any thousands separated by the other mark. In India, larger groups have two digits. */
const DIGITS: Record<DecimalMark, RegExp> = {
  '.': /^(?:\d*|[1-9]\d{0,2}(?:,\d\d)*(?:,\d{3})+)(?:\.\d*)?$/,
  ',': /^(?:\d*|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d+)?$/,
};
const WRITTEN = lazy(
  () =>
    new RegExp(
      [
        String.raw`^(?<open>[-+(]?) ?(?:(?<prefix>[A-Z]{0,3}\p{Sc}|[A-Z]{3}(?!-)|kr\.?|Rs\.?|Fr\.|R(?= )) ?(?<inner>[-+(]?) ?)?`,
        // `120,-` is a price with no cents.
        String.raw`(?<digits>[.,]?\d(?:[\d.,]|[ '\u2019](?=\d{3}(?!\d)))*?)(?<exponent>[eE][-+]?\d+)?(?:[.,]-+)?(?<early>\)|-)?`,
        String.raw`(?:(?<space> ?)(?<suffix>%|[A-Z]{0,3}\p{Sc}|°[CF]?|\p{L}{1,12}[23.]?(?:/\p{L}{1,8}[23]?)?))? ?(?<late>\)|-)?$`,
      ].join(''),
      'u',
    ),
);
const LONGEST = 64;
/** Only these may touch their number. Other Latin letters there make a name of it: `12B`, `3rd`, `4K`. */
const ATTACHED =
  /^(?:[mck]?[gm][23]?|[mcd]l|[tlhs]|lbs?|oz|ft|in|mi|ms|min|hrs?|px|pt|pcs|kr|kcal|kWh?|[kKMGT]B|[kMG]?Hz)(?:\/|$)|^[^a-zA-Z]|ł/;
/** These change the number itself: by its size, or in a bank's statement by its sign. */
const NO_UNIT =
  /^(?:[kKMB万億亿千]|[mb]n|[CD][Rr]|[Mm]io|[Mm]rd|[Tt]sd|mil|thousand|[mb]illions?|lakh|crore|тыс|млн|[ap]m|[AP]M)\.?$/;
const CURRENCY_OF_SIGN = new Map(
  Object.entries({ '€': 'eur', '£': 'gbp', $: 'usd', US$: 'usd', R$: 'brl', '₹': 'inr' }),
);
const SIGNIFICANT_DIGITS = 15;

let currencies: ReadonlySet<string> | undefined;

function isCurrencyCode(word: string): boolean {
  currencies ??= new Set(Intl.supportedValuesOf('currency'));
  return currencies.has(word);
}

/** `1.250` has two readings, and `preferredMark` settles it. */
export function readAmount(text: string, preferredMark: DecimalMark = '.'): Amount | undefined {
  const parts = partsOf(text);
  if (!parts) return undefined;
  const { digits, exponent, isNegative, unit } = parts;
  const mark = DIGITS[preferredMark].test(digits) ? preferredMark : otherMark(preferredMark);
  if (!DIGITS[mark].test(digits)) return undefined;
  const size = Number(digits.replaceAll(otherMark(mark), '').replace(',', '.') + exponent);
  const number = unit === '%' ? percent(size) : size;
  return { number: isNegative ? -number : number, unit };
}

/** Rounded, or 1.1% would not equal 0.011. */
export function percent(figure: number): number {
  return Number((figure / 100).toPrecision(SIGNIFICANT_DIGITS));
}

/** Which mark is the decimal one, as far as this text shows: `either` for `1.250`, and undefined if it has no mark. */
export function decimalMarkOf(text: string): DecimalMark | 'either' | undefined {
  const digits = /[.,]/.test(text) ? partsOf(text)?.digits : undefined;
  if (!digits || !/[.,]/.test(digits)) return undefined;
  const [point, comma] = [DIGITS['.'].test(digits), DIGITS[','].test(digits)];
  if (point === comma) return point ? 'either' : undefined;
  return point ? '.' : ',';
}

function otherMark(mark: DecimalMark): DecimalMark {
  return mark === '.' ? ',' : '.';
}

function partsOf(text: string) {
  if (text.length > LONGEST) return undefined;
  const plain = /[^ -~]/.test(text) ? withPlainCharacters(text) : text;
  const groups = WRITTEN().exec(plain.trim().replace(/ {2,}/g, ' '))?.groups;
  if (!groups) return undefined;
  const {
    open = '',
    prefix = '',
    inner = '',
    digits = '',
    exponent = '',
    early = '',
    space,
    suffix = '',
    late = '',
  } = groups;
  // Accounts write a loss as (12) or 12-. With a word after it, `12-month` has a hyphen.
  const signs = open + inner + early + late;
  if (!['', '+', '-', '()'].includes(signs) || (early === '-' && isWord(suffix) && !space)) return undefined;
  if (/^[A-Z]{3}$/.test(prefix) && !isCurrencyCode(prefix)) return undefined;
  if (isWord(suffix) && !isUnit(suffix, space !== '')) return undefined;
  return {
    digits: digits.replace(/[ '\u2019]/g, ''),
    exponent,
    isNegative: signs === '-' || signs === '()',
    unit: unitOf(suffix || prefix),
  };
}

/** Full-width and Arabic digits, any space, any minus, and none of the marks that set the direction of writing. */
function withPlainCharacters(text: string): string {
  return text
    .replace(/[\u00aa\u00ba]|(?<=\d)[\u00b2\u00b3\u00b9\u2070-\u2079]/g, '?')
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/\s/g, ' ')
    .replace(/[\u2010-\u2013\u2212]/g, '-')
    .replace(/[\u0660-\u0669\u06f0-\u06f9]/g, (digit) => String(digit.charCodeAt(0) % 16));
}

function isWord(suffix: string): boolean {
  return /^\p{L}[^\p{Sc}]*$/u.test(suffix);
}

function isUnit(word: string, standsApart: boolean): boolean {
  if (NO_UNIT.test(word) || /^[万億亿千]/.test(word) || monthNamed(word.replace('.', ''))) return false;
  return standsApart || ATTACHED.test(word) || isCurrencyCode(word);
}

/** `1 day` and `2 days` have one unit. */
function unitOf(written: string): string {
  return CURRENCY_OF_SIGN.get(written) ?? written.toLowerCase().replace(/(?<=\p{L}{2})s?\.?$/u, '');
}
