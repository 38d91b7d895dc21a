import type { Unit } from './calendar.js';

// Every word is in lower case and without accents: English first, then Portuguese.

const words = (list: string): ReadonlySet<string> => new Set(list.split(' '));

/** Each group of spellings stands for its position in the list, counted from `first`. */
function numbered(first: number, groups: string): ReadonlyMap<string, number> {
  return new Map(groups.split(', ').flatMap((group, index) => group.split(' ').map((word) => [word, first + index])));
}

/** Longer phrases come before those that they start with. */
export const DAYS_AGO: readonly (readonly [phrase: readonly string[], days: number])[] = [
  [['day', 'before', 'yesterday'], 2],
  [['antes', 'de', 'ontem'], 2],
  [['anteontem'], 2],
  [['yesterday'], 1],
  [['last', 'night'], 1],
  [['ontem'], 1],
  [['today'], 0],
  [['tonight'], 0],
  [['this', 'morning'], 0],
  [['hoje'], 0],
];

export const UNITS = new Map<string, Unit>([
  ['day', 'day'],
  ['dia', 'day'],
  ['week', 'week'],
  ['semana', 'week'],
  ['month', 'month'],
  ['mes', 'month'],
  ['year', 'year'],
  ['ano', 'year'],
]);

export const COUNTS = numbered(
  1,
  'one a um uma, two dois duas, three tres, four quatro, five cinco, six seis, seven sete, eight oito, nine nove, ' +
    'ten dez, eleven onze, twelve doze, thirteen treze, fourteen catorze quatorze, fifteen quinze',
);

/** Days after Monday. Whole names only, so "sun" and "sat" are never dates. */
export const WEEKDAYS = numbered(
  0,
  'monday segunda segunda-feira, tuesday terca terca-feira, wednesday quarta quarta-feira, ' +
    'thursday quinta quinta-feira, friday sexta sexta-feira, saturday sabado, sunday domingo',
);

export const THIS = words('this este esta esse essa neste nesta nesse nessa deste desta desse dessa');
/** The calendar unit before this one: "last week", and after the noun, "semana passada". */
export const LAST = words('last previous');
export const LAST_AFTER_NOUN = words('passado passada');
/** A stretch that ends today: "past week", "últimos 3 dias". */
export const PAST = words('past ultimo ultima ultimos ultimas');
export const AGO = words('ago atras');
export const AGO_BEFORE_COUNT = words('ha');

export const ARTICLES = words('the o a os as');
export const OF = words('of de do da');
/** Joins a month to its year. */
export const OF_YEAR = words('of in de do em');

/** After one of these, a month's name or a year is a date by itself. */
export const IN = words('in during em durante');
/** These also lead up to a period, but just as often to something else. */
export const FROM = words('from on of for over within de do da dos das no na nos nas');
export const SINCE = words('since desde');
export const UNTIL = words('until till ate');
export const AFTER = words('after apos depois');
export const BEFORE = words('before antes');
export const BETWEEN = words('between entre');
export const AND = words('and e');
export const TO = words('to through until till a ate - \u2013');

/** Names of months, or their first letters, that are also everyday words or people. */
export const EVERYDAY_WORDS = words('may march marco mar jan set out ago dez');
