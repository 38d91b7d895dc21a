import { format, getFormatDateInfo, isDateFormat, isValidFormat } from 'numfmt';
import type { Cell } from '../cells.js';

export type ShownNumber = Omit<Cell, 'column'>;
export type NumberFormat = (value: number) => ShownNumber;

/** The 1904 date system starts this many days after the 1900 one. */
const DAYS_TO_1904 = 1462;
const SIGNIFICANT_DIGITS = 15;
const ISO_DATE = 'yyyy-mm-dd';
const ISO_TIME = `${ISO_DATE}"T"hh:mm:ss`;
/** Digits that mean the same whatever else their column holds. `1.250` does not, beside a text such as `2,5`. */
const PLAIN_DIGITS = /^-?(0|[1-9]\d*)(\.(\d\d?|\d{4,}))?$/;
/** A minus or an opening bracket before the first digit, or a minus after the last. */
const SIGNED = /^\D*[-\u2212(]|[-\u2212]$/;

/** Formats that a workbook names by number alone. The currency ones take their sign from the reader's locale. */
const BUILT_IN = new Map<number, string>([
  [1, '0'],
  [2, '0.00'],
  [3, '#,##0'],
  [4, '#,##0.00'],
  [9, '0%'],
  [10, '0.00%'],
  [11, '0.00E+00'],
  [12, '# ?/?'],
  [13, '# ??/??'],
  [22, 'yyyy-mm-dd hh:mm'],
  [45, 'mm:ss'],
  [46, '[h]:mm:ss'],
  [47, 'mm:ss.0'],
  [48, '##0.0E+0'],
  ...each([5, 6, 37, 38, 41, 42], '#,##0;(#,##0)'),
  ...each([7, 8, 39, 40, 43, 44], '#,##0.00;(#,##0.00)'),
  ...each([14, 15, 16, 17, 27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 57, 58], ISO_DATE),
  ...each([18, 20, 32, 34, 55], 'hh:mm'),
  ...each([19, 21, 33, 35, 56], 'hh:mm:ss'),
]);

function each(ids: readonly number[], pattern: string): [number, string][] {
  return ids.map((id) => [id, pattern]);
}

/** Numbers as the sheet shows them, except that dates and times of day are ISO 8601. */
export function numberFormat(id: number, custom: ReadonlyMap<number, string>, from1904: boolean): NumberFormat {
  // The locale in `[$€-407]` names the currency. It must not give one column of a sheet a decimal comma.
  const pattern =
    custom
      .get(id)
      ?.replace(/(?<=\[\$[^\]-]*)-[^\]]*/g, '')
      .replaceAll('[$]', '') ?? BUILT_IN.get(id);
  if (!pattern || /^(general|@)$/i.test(pattern) || !isValidFormat(pattern)) return GENERAL;
  return isDateFormat(pattern) ? timeFormat(isoPattern(pattern) ?? pattern, from1904) : amountFormat(pattern);
}

export const GENERAL: NumberFormat = (value) => shownAs(showGeneral(value), value);

function show(pattern: string, value: number): string {
  return format(pattern, value, { nbsp: false, throws: false }).trim();
}

function amountFormat(pattern: string): NumberFormat {
  return (value) => shownAmount(show(pattern, value), value);
}

/** A format may hide a value, or tell a loss by its colour alone. Text has no colour, so the sign is put back. */
export function shownAmount(shown: string, value: number): ShownNumber {
  const text = shown || showGeneral(value);
  return shownAs(value < 0 && /\d/.test(text) && !SIGNED.test(text) ? `-${text}` : text, value);
}

function shownAs(text: string, value: number): ShownNumber {
  const stored = showGeneral(value);
  return PLAIN_DIGITS.test(text) && Number(text) === Number(stored) ? { text } : { text, stored };
}

function timeFormat(pattern: string, from1904: boolean): NumberFormat {
  const shift = from1904 && pattern.startsWith(ISO_DATE) ? DAYS_TO_1904 : 0;
  return (value) => {
    const text = show(pattern, value + shift);
    const hidesTime = pattern === ISO_DATE && !Number.isInteger(value);
    return hidesTime ? { text, stored: show(ISO_TIME, value + shift) } : { text };
  };
}

/** As in a column that is wide enough: a 13-digit barcode stays whole, and 0.1 + 0.2 is 0.3. */
function showGeneral(value: number): string {
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(SIGNIFICANT_DIGITS)));
}

/** Undefined for a duration, which is no point in time. */
function isoPattern(pattern: string): string | undefined {
  if (/\[(h+|m+|s+)\]/i.test(pattern)) return undefined;
  const { year, month, day, hours, seconds } = getFormatDateInfo(pattern);
  if (year || month || day) return hours ? ISO_TIME : ISO_DATE;
  if (hours) return seconds ? 'hh:mm:ss' : 'hh:mm';
  return seconds ? undefined : ISO_DATE;
}
