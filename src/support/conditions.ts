import { NodeSearchError } from './errors.js';
import { foldAccents } from './fold.js';
import { isJsonObject, type Json, type JsonObject } from './json.js';

/** One of `key`, `!key`, `key=value`, `!=`, `~`, `>`, `>=`, `<` and `<=`, on frontmatter or on a table's row. */
export interface Condition {
  /** As the caller wrote it, for hints. */
  readonly text: string;
  readonly key: string;
  holds(values: JsonObject): boolean;
}

type Scalar = string | number | boolean;
type Test = (found: readonly Scalar[]) => boolean;

const OPERATOR = /!=|>=|<=|==|[=~<>]/;
const QUOTED = /^(["'])(.*)\1$/s;
const WIKILINK = /^\[\[([^[\]|]*)(?:\|[^[\]]*)?\]\]$/;
const DATE = /^\d{4}-\d\d(?:-\d\d(?:[T ]\d\d:\d\d(?::\d\d)?)?)?/;
const DAY = /^\d{4}-\d\d-\d\d/;
const YEAR = /^\d{4}$/;
const UNIT = /^(?:[A-Z]{0,2}\p{Sc})|[\p{Sc}%]$/u;
const PLAIN_NUMBER = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;
const COMMA_GROUPS = /^[-+]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?$/;
const DECIMAL_COMMA = /^[-+]?(?:\d+,\d+|\d{1,3}(?:\.\d{3})+,\d+|\d{1,3}(?:\.\d{3}){2,})$/;
/** Codes, not amounts: `007` is not 7, and long ones would be rounded into each other. */
const CODE = /^0\d|\d{16}/;

const ORDERS: Record<string, (difference: number) => boolean> = {
  '>': (difference) => difference > 0,
  '>=': (difference) => difference >= 0,
  '<': (difference) => difference < 0,
  '<=': (difference) => difference <= 0,
};

/** `parameter` names the argument in errors. */
export function parseConditions(texts: readonly string[], parameter = 'prop'): Condition[] {
  return texts.map((text) => parseCondition(text, parameter));
}

export function meetsAll(conditions: readonly Condition[], values: JsonObject): boolean {
  return conditions.every((condition) => condition.holds(values));
}

function parseCondition(text: string, parameter: string): Condition {
  const refuse = (cause: string) =>
    new NodeSearchError(
      'invalid_argument',
      `${parameter} condition ${JSON.stringify(text)} ${cause}. ` +
        'Write one of: status, !status, status=active, status!=done, title~plan, size>9, due<=2025-06-30.',
    );
  const operator = OPERATOR.exec(text);
  const left = text.slice(0, operator?.index).trim();
  const negated = left.startsWith('!');
  const key = unquote(negated ? left.slice(1) : left);
  if (key === '') throw refuse('has no key');
  if (negated && operator) throw refuse('has both a leading ! and a comparison');

  const test: Test | undefined = operator
    ? comparison(operator[0], unquote(text.slice(operator.index + operator[0].length)))
    : (found) => found.length > 0 !== negated;
  if (!test) throw refuse('compares with something that is neither a number nor a date like 2025-06-30');

  const foldedKey = foldAccents(key);
  const isPresence = operator === null;
  return { text, key, holds: (values) => test(scalarsOf(valuesAt(values, foldedKey), isPresence, [])) };
}

function unquote(text: string): string {
  return text.trim().replace(QUOTED, '$2');
}

function comparison(operator: string, operand: string): Test | undefined {
  const inOrder = ORDERS[operator];
  if (inOrder) {
    const compare = comparer(operand);
    return compare && ((found) => found.some((value) => inOrder(compare(value))));
  }
  if (operator === '~') {
    const part = foldAccents(operand);
    return (found) => found.some((value) => foldAccents(String(value)).includes(part));
  }
  const equals = equality(operand);
  const isEqual: Test = (found) => (operand === '' ? found.length === 0 : found.some(equals));
  return operator === '!=' ? (found) => !isEqual(found) : isEqual;
}

function equality(operand: string): (value: Scalar) => boolean {
  const wanted = comparable(operand);
  const isMeasure = DAY.test(operand) || (!CODE.test(operand) && !Number.isNaN(numberOf(operand)));
  const compare = isMeasure ? comparer(operand) : undefined;
  return (value) => {
    const text = String(value);
    if (comparable(text) === wanted) return true;
    // A year puts dates in order, but is equal to none of them.
    return compare !== undefined && !CODE.test(text) && DAY.test(text) === DAY.test(operand) && compare(value) === 0;
  };
}

/** `author=Ann Lee` finds `author: "[[Ann Lee]]"`. */
function comparable(text: string): string {
  return foldAccents(text.trim().replace(WIKILINK, '$1'));
}

/** The sign of value minus operand; NaN, which fails every order, when they are not of one kind. */
function comparer(operand: string): ((value: Scalar) => number) | undefined {
  const date = dateOf(operand) ?? (YEAR.test(operand) ? operand : undefined);
  const number = numberOf(operand);
  if (date === undefined && Number.isNaN(number)) return undefined;
  return (value) => {
    if (typeof value !== 'string') return typeof value === 'number' ? value - number : Number.NaN;
    const valueDate = date === undefined ? undefined : dateOf(value);
    if (date === undefined || valueDate === undefined) return numberOf(value) - number;
    // Dates compare at the operand's precision: noon on the 5th is `<=` the 5th.
    const cut = (valueDate + '0000-01-01T00:00:00'.slice(valueDate.length)).slice(0, date.length);
    return cut === date ? 0 : cut < date ? -1 : 1;
  };
}

function dateOf(text: string): string | undefined {
  return DATE.exec(text.trim().replace(WIKILINK, '$1'))?.[0].replace(' ', 'T');
}

/** Also numbers as a sheet shows them: `1,234.50`, `1.234,50`, `12%`, `R$ 5`. */
function numberOf(text: string): number {
  const compact = text.replace(/\s/g, '');
  const sign = compact.startsWith('-') ? '-' : '';
  const digits = sign + compact.slice(sign.length).replace(UNIT, '');
  if (PLAIN_NUMBER.test(digits)) return Number(digits);
  if (COMMA_GROUPS.test(digits)) return Number(digits.replaceAll(',', ''));
  return DECIMAL_COMMA.test(digits) ? Number(digits.replaceAll('.', '').replace(',', '.')) : Number.NaN;
}

/**
 * Every value under `foldedKey` (see `foldAccents`). A dot either belongs to a key's own name or leads into a
 * mapping, or into each mapping of a list.
 */
export function valuesAt(value: Json, foldedKey: string, found: Json[] = []): Json[] {
  if (Array.isArray(value)) {
    for (const item of value) valuesAt(item, foldedKey, found);
  } else if (isJsonObject(value)) {
    for (const name of Object.keys(value)) {
      const folded = foldAccents(name);
      if (folded === foldedKey) found.push(value[name] ?? null);
      else if (foldedKey[folded.length] === '.' && foldedKey.startsWith(folded)) {
        valuesAt(value[name] ?? null, foldedKey.slice(folded.length + 1), found);
      }
    }
  }
  return found;
}

/** Empty values are left out, so a blank cell or a bare `due:` counts as absent. A mapping only counts as present. */
function scalarsOf(values: readonly Json[], isPresence: boolean, scalars: Scalar[]): Scalar[] {
  for (const value of values) {
    if (Array.isArray(value)) scalarsOf(value, isPresence, scalars);
    else if (isJsonObject(value)) {
      if (isPresence) scalars.push(true);
    } else if (value !== null && value !== '') scalars.push(value);
  }
  return scalars;
}
