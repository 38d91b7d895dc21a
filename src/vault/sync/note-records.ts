import { Fact } from '../../core/core.js';
import { record } from '../../core/file-writer.js';
import type { Frontmatter } from '../../formats/frontmatter.js';
import { noteProperties } from '../../formats/note-properties.js';
import type { Json } from '../../support/json.js';

/** What the core is told about a note's frontmatter. The title comes first, next to the name: ranking relies on that. */
export function frontmatterRecords({ values, error }: Frontmatter): string {
  const { title, aliases, tags, links, date, created } = noteProperties(values);
  let records = title === undefined ? '' : record(Fact.Title, title);
  for (const alias of aliases) records += record(Fact.Alias, alias);
  for (const tag of tags) records += record(Fact.Tag, tag);
  for (const { raw, key } of links)
    records += record(key.toLowerCase() === 'up' ? Fact.UpLink : Fact.PropertyLink, raw);
  if (date !== undefined) records += record(Fact.Date, JSON.stringify(date));
  if (created !== undefined) records += record(Fact.Created, JSON.stringify(created));
  if (error) records += record(Fact.FrontmatterError, JSON.stringify(error));
  return records + leafRecords(values) + record(Fact.Frontmatter, JSON.stringify(values));
}

function leafRecords(value: Json | undefined): string {
  if (value === null || value === undefined) return '';
  if (typeof value !== 'object') return record(Fact.PropertyValue, String(value));
  let records = '';
  if (Array.isArray(value)) for (const item of value) records += leafRecords(item);
  else for (const key in value) records += record(Fact.PropertyKey, key) + leafRecords(value[key]);
  return records;
}
