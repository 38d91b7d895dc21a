import { monthNamed } from '../../support/day.js';
import { NodeSearchError } from '../../support/errors.js';

const NUMERIC_DATE = /^(\d{1,2})([/.-])(\d{1,2})\2(\d{4}|\d\d)(?=$|[ T,])/;
const YEAR_FIRST_DATE = /^(\d{4})[/.-](\d{1,2})[/.-](\d{1,2})(?=$|[ T])/;
/** `31 Jan 2024`, `31-Jan-24`, `31 de janeiro de 2024` and `January 31, 2024`. */
const NAMED_DATE = /^(?:(\d{1,2})(?: de |[ /-])(\p{L}+)\.?|(\p{L}+)\.? (\d{1,2}),?)(?: de |[ /-])(\d{4}|\d\d)(?!\d)/u;
const TIME = /^,?[ T](\d{1,2})(:\d\d(?::\d\d)?) ?([ap]m)?/i;
/** An amount's digits, between whatever sign and unit. */
const AMOUNT =
  /^([-+(]?(?:[A-Z]{0,2}\p{Sc})?[-(]?)((?:\d+|\d{1,3}(?:[.,]\d\d)*(?:[.,]\d{3})+)?(?:[.,]\d+)?)(?<=\d)([%\p{Sc}]?\)?-?)$/u;
/** Marks that cannot be separating thousands. */
const COMMA_IS_DECIMAL = /,(\d{1,2}|\d{4,})$|\..*[.,]|^0,|\d{4},/;
const POINT_IS_DECIMAL = /\.(\d{1,2}|\d{4,})$|,.*[.,]|^0\.|\d{4}\./;
const MONTHS = 12;
/** As spreadsheets read a year of two digits: 29 is 2029, and 30 is 1930. */
const FIRST_YEAR_OF_LAST_CENTURY = 30;

/**
 * Rewrites a column's cells as plain numbers and ISO dates, for comparing. `1.250` and `03/04/2025` each have two
 * readings, so the column as a whole decides. `commaByDefault` settles the numbers where no cell does.
 */
export function plainNotation(column: string, cells: readonly string[], commaByDefault: boolean): string[] {
  const amounts = cells.map((cell) =>
    AMOUNT.exec(
      cell
        .normalize('NFKC')
        .replace(/[\s'\u2019]/g, '')
        .replace('\u2212', '-'),
    ),
  );
  const digits = amounts.flatMap((amount) => amount?.[2] ?? []);
  const votes = (pattern: RegExp) => digits.filter((text) => pattern.test(text)).length;
  const lead = votes(COMMA_IS_DECIMAL) - votes(POINT_IS_DECIMAL);
  const hasDecimalComma = lead === 0 ? commaByDefault : lead > 0;
  const dayFirst = isDayFirst(column, cells);
  return cells.map((cell, index) => {
    const amount = amounts[index];
    return isoDate(cell.trim(), dayFirst) ?? (amount ? plainNumber(amount, hasDecimalComma) : cell);
  });
}

function plainNumber([, before = '', digits = '', after = '']: RegExpExecArray, hasDecimalComma: boolean): string {
  const isComma = COMMA_IS_DECIMAL.test(digits) || (hasDecimalComma && !POINT_IS_DECIMAL.test(digits));
  const plain = isComma ? digits.replaceAll('.', '').replace(',', '.') : digits.replaceAll(',', '');
  // Accounts write a loss as (12) or 12-.
  return /[-(]/.test(before + after) ? `-${plain}` : plain;
}

function isDayFirst(column: string, cells: readonly string[]): boolean {
  const dates = cells.map((cell) => NUMERIC_DATE.exec(cell.trim())).filter((date) => date !== null);
  const dayFirst = dates.some((date) => Number(date[1]) > MONTHS || date[2] === '.');
  const monthFirst = dates.some((date) => Number(date[3]) > MONTHS);
  const unclear = dates.find((date) => Number(date[1]) !== Number(date[3]));
  if (dayFirst !== monthFirst || !unclear) return dayFirst;
  throw new NodeSearchError(
    'ambiguous',
    `Column ${JSON.stringify(column)} has dates such as ${unclear[0]}, and does not show whether the day or the month ` +
      `comes first. Match them as text instead, as in ${JSON.stringify(`${column}~${unclear[0]}`)}.`,
  );
}

/** The date as written, then its year, month and day. */
function dateParts(cell: string, dayFirst: boolean): (string | undefined)[] | null {
  const numeric = NUMERIC_DATE.exec(cell);
  if (numeric) return [numeric[0], numeric[4], numeric[dayFirst ? 3 : 1], numeric[dayFirst ? 1 : 3]];
  const named = NAMED_DATE.exec(cell);
  const month = named && monthNamed(named[2] ?? named[3] ?? '');
  return month ? [named[0], named[5], String(month), named[1] ?? named[4]] : YEAR_FIRST_DATE.exec(cell);
}

function isoDate(cell: string, dayFirst: boolean): string | undefined {
  const [date, year = '', month = '', day = ''] = dateParts(cell, dayFirst) ?? [];
  if (!date) return undefined;
  const century = Number(year) < FIRST_YEAR_OF_LAST_CENTURY ? '20' : '19';
  const [, hours, rest, half] = TIME.exec(cell.slice(date.length)) ?? [];
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  const time = hours ? `T${String(hour).padStart(2, '0')}${rest}` : '';
  return `${year.padStart(4, century)}-${month.padStart(2, '0')}-${day.padStart(2, '0')}${time}`;
}
