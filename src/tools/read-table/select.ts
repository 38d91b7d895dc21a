import { columnIndex } from '../../formats/cells.js';
import { isFilled } from '../../formats/tables/grid.js';
import { plainNotation } from '../../formats/tables/notation.js';
import type { Column, Table } from '../../formats/tables/table.js';
import { NodeSearchError } from '../../support/errors.js';
import { foldAccents } from '../../support/fold.js';
import type { Condition } from '../../values/conditions.js';
import { holdsFor, isOrdering, orderOf, parseConditions } from '../../values/conditions.js';
import { listNames } from '../call/name-list.js';
import { quote } from '../call/render.js';

const LETTERS = /^[A-Z]{1,3}$/i;
const LETTER_RANGE = /^([A-Z]{1,3}):([A-Z]{1,3})$/i;

/** A name wins over a letter, so that a column called `id` is not column ID. */
function findColumn({ columns }: Table, wanted: string): Column | undefined {
  const name = wanted.replace(/\s+/g, ' ').trim();
  return (
    columns.find((column) => column.name === name) ??
    columns.find((column) => foldAccents(column.name) === foldAccents(name)) ??
    (LETTERS.test(name) ? columns.find(({ index }) => index === columnIndex(name.toUpperCase())) : undefined)
  );
}

function noColumn({ columns }: Table, wanted: string): never {
  const names = columns.map(({ name }) => name);
  const advice = names.length > 0 ? listNames(wanted, 'columns', names) : 'It is empty.';
  throw new NodeSearchError('invalid_argument', `The table has no column ${quote(wanted)}. ${advice}`);
}

/** Each of `wanted` is a name, a letter, a range such as `B:D`, or several of those between commas. */
export function selectColumns(table: Table, wanted: readonly string[]): readonly Column[] {
  const resolve = (text: string): Column[] => {
    const column = findColumn(table, text);
    if (column) return [column];
    if (text.includes(',')) return text.split(',').filter(isFilled).flatMap(resolve);
    const [, first = '', last = ''] = LETTER_RANGE.exec(text.trim().toUpperCase()) ?? [];
    const range = table.columns.filter(({ index }) => columnIndex(first) <= index && index <= columnIndex(last));
    return range.length > 0 ? range : noColumn(table, text.trim());
  };
  return wanted.length > 0 ? [...new Set(wanted.flatMap(resolve))] : table.columns;
}

export function selectRows(table: Table, where: readonly string[], suggestsDecimalComma: boolean) {
  const hints: string[] = [];
  let kept = table.rows.map((_, position) => position);
  for (const condition of parseConditions(where, 'where')) {
    const column = findColumn(table, condition.key) ?? noColumn(table, condition.key);
    const cells = table.rows.map((row) => table.grid.row(row)[column.index]?.trim() ?? '');
    const { operator, operand } = condition;
    // `total=1250` should find `1.250,00`, and `due=2025-04-13` should find `13/04/2025`.
    const isMeasure = operand.number !== undefined || operand.date !== undefined;
    const plain = isMeasure ? plainNotation(column.name, cells, suggestsDecimalComma) : cells;
    if (isOrdering(operator)) hints.push(...incomparable(condition, plain));
    // A cell that reads exactly as the operand does equals it, whatever the column's notation makes of it.
    const compared = plain.map((cell, position) =>
      cells[position] === operand.text && !isOrdering(operator) ? operand.text : cell,
    );
    kept = kept.filter((position) => holdsFor(condition, [compared[position] ?? '']));
  }
  return { rows: kept.map((position) => table.rows[position] ?? 0), hints: [...new Set(hints)] };
}

/** Such cells fail the condition whatever they say, which the caller should know. */
function incomparable({ key, operand }: Condition, cells: readonly string[]): string[] {
  const kind = operand.number === undefined ? 'date' : 'number';
  const others = cells.filter((cell) => cell !== '' && Number.isNaN(orderOf(cell, operand)));
  if (others.length === 0) return [];
  return [`Rows whose ${quote(key)} is no ${kind} were left out: ${others.length}, such as ${quote(others[0])}.`];
}
