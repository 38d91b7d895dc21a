import { type Day, localDay, validDay } from '../support/day.js';
import type { Json } from '../support/json.js';
import { monthNamed } from '../support/month-names.js';
import { compileDailyNoteFormat, type DayReader } from './daily-note-format.js';

/** Ways to write a date that cannot be misread. `04/03/2026` is not one: only the vault's own format can settle it. */
const SPELLINGS = [
  /(?<!\d)(?<year>[12]\d{3})[-_/](?<month>\d\d)[-_/](?<day>\d\d)(?!\d)/g,
  /(?<!\d)(?<year>[12]\d{3})([-_./ ])(?<month>\d\d?)\2(?<day>\d\d?)(?!\d)/g,
  // With the time of day after it, this is the usual Zettelkasten id.
  /(?<!\d)(?<year>(?:19|20)\d\d)(?<month>\d\d)(?<day>\d\d)(?:\d{4}|\d{6})?(?!\d)/g,
  /(?<!\d)(?<year>[12]\d{3})年(?<month>\d\d?)月(?<day>\d\d?)日/g,
  /(?<![a-z])(?<month>[a-z]{3,9})\.?[-_ ](?<day>\d\d?)(?:st|nd|rd|th)?,?[-_ ]{1,2}(?<year>[12]\d{3})(?!\d)/gi,
  /(?<!\d)(?<day>\d\d?)(?:st|nd|rd|th|º)?[-_ ](?:of |de )?(?<month>[a-z]{3,9}|mar(?:ç|c\u0327)o)[.,]?[-_ ](?:de )?(?<year>[12]\d{3})(?!\d)/gi,
];
const YEAR = /[12]\d{3}/;
const ZONED_TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d(?::?\d\d)?)$/i;
/** What JavaScript tools write back after reading a bare day. It means that day, in any zone. */
const BARE_DAY_SUFFIX = 'T00:00:00.000Z';
const MAX_PROPERTY_CHARS = 200;

/** The day that a frontmatter `date` or `created` names: as text, a link to a daily note, or a Unix time. */
export function dayOfProperty(value: Json | undefined): Day | undefined {
  // YAML reads the unquoted link [[2026-03-04]] as a list in a list.
  if (Array.isArray(value)) return dayOfProperty(value[0]);
  if (typeof value !== 'string' && typeof value !== 'number') return undefined;
  const text = String(value).slice(0, MAX_PROPERTY_CHARS).trim();
  if (/^\d{10}$/.test(text)) return localDay(Number(text) * 1000);
  if (/^\d{13}$/.test(text)) return localDay(Number(text));

  const written = firstDayIn(text);
  const zoned = ZONED_TIME.exec(text);
  if (written === undefined || !zoned || text.endsWith(BARE_DAY_SUFFIX)) return written;
  const [, date, time, zone = ''] = zoned;
  const moment = Date.parse(`${date}T${time}${zone.length === 3 ? `${zone}:00` : zone.toUpperCase()}`);
  return Number.isNaN(moment) ? written : localDay(moment);
}

/** The day in a root-relative path. The file's name outranks its folders, and the vault's format the usual ones. */
export function dayOfPath(path: string, dailyNoteFormat?: string): Day | undefined {
  if (!/\d/.test(path)) return undefined;
  const name = path.slice(path.lastIndexOf('/') + 1);
  const readFormat = dailyNoteFormat ? readerOf(dailyNoteFormat) : undefined;
  if (dailyNoteFormat?.includes('/')) return readFormat?.(path) ?? firstDayIn(name) ?? firstDayIn(path);
  return readFormat?.(name) ?? firstDayIn(name) ?? readFormat?.(path) ?? firstDayIn(path);
}

function firstDayIn(text: string): Day | undefined {
  if (!YEAR.test(text)) return undefined;
  for (const spelling of SPELLINGS) {
    spelling.lastIndex = 0;
    for (let match = spelling.exec(text); match; match = spelling.exec(text)) {
      const { year, month = '', day } = match.groups ?? {};
      const found = validDay(Number(year), Number(month) || (monthNamed(month) ?? 0), Number(day));
      if (found !== undefined) return found;
    }
  }
  return undefined;
}

/** A vault asks about all its paths in a row, so remembering one format is enough. */
let lastFormat: { readonly format: string; readonly read: DayReader } | undefined;

function readerOf(format: string): DayReader {
  if (lastFormat?.format !== format) lastFormat = { format, read: compileDailyNoteFormat(format) };
  return lastFormat.read;
}
