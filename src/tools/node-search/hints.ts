import { Fact } from '../../core/core.js';
import { maskOf } from '../../core/file-reader.js';
import { redact } from '../../guard/redact.js';
import { valuesAt } from '../../support/conditions.js';
import { foldAccents } from '../../support/fold.js';
import { NameList } from '../../support/near-names.js';
import { counted, didYouMean } from '../../support/wording.js';
import { distinctTexts } from '../../vault/matching.js';
import type { Call } from '../call/call.js';
import { cutText, quote } from '../call/render.js';
import type { Filter } from './filters.js';
import type { Matches } from './match.js';
import type { Query, Request } from './request.js';
import type { Territory } from './territory.js';

const HINT_CHARS = 360;
const EXAMPLE_VALUES = 5;

/** Why a page has no results: which condition emptied it, and what to try. */
export function whyEmpty(call: Call, request: Request, territory: Territory, matches: Matches): string {
  return cutText(redact(causeOf(call, request, territory, matches)), HINT_CHARS);
}

function causeOf(call: Call, { args }: Request, territory: Territory, { files, emptiedBy }: Matches): string {
  if (files.length > 0)
    return `${call.argument('offset', args.offset)} is past the last of ${counted(files.length, 'match', 'matches')}.`;
  if (!emptiedBy) {
    const { length } = territory.notes;
    if (length === 0) return `There are no Markdown notes in ${call.argument('scope', args.scope)}.`;
    return territory.reachable.some(Boolean)
      ? `${call.argument('path_filter', args.path_filter)} is in the path of none of the notes in scope.`
      : `${call.argument('exclude_path_filter')} drops all ${length} notes in scope.`;
  }
  const { condition, before } = emptiedBy;
  const among = `none of the ${before} notes ${before === territory.notes.length ? 'in scope' : 'that pass the other filters'}`;
  if ('where' in condition) {
    const fields = [...condition.where].join(', ');
    return `${call.argument('query')} ${quote(condition.text)} matches ${among}, in ${fields}.${queryAdvice(call, condition, territory)}`;
  }
  if (condition.label === 'mode.topic_context') return `${call.argument('mode', args.mode)} needs a query or a filter.`;
  return `${call.argument(condition.parameter)} ${condition.value} holds for ${among}.${filterAdvice(condition, territory)}`;
}

function nearNamesHint(wanted: string, names: NameList): string {
  const near = names.near(wanted);
  return near.length === 0 || near.includes(wanted) ? '' : ` ${didYouMean(near, '')}`;
}

function queryAdvice(call: Call, query: Query, { vault, notes, scope }: Territory): string {
  if (query.pattern) return ` It was read as a pattern; ${call.argument('query_regex', false)} matches it literally.`;
  const names = vault.memo(
    `note names ${scope.folder}`,
    () => new NameList(notes.map((file) => vault.catalog.stemOf(file))),
  );
  const body = query.where.has('body') ? '' : ` ${call.argument('where', 'body')} looks in the text.`;
  return nearNamesHint(query.text, names) + body;
}

function filterAdvice({ parameter, label, value }: Filter, { vault, notes }: Territory): string {
  const known = (kind: Fact) => new NameList(distinctTexts(vault, maskOf(kind)).texts);
  if (parameter === 'tags') return nearNamesHint(value, known(Fact.Tag));
  if (parameter !== 'frontmatter' && parameter !== 'prop') return '';

  const key = label.slice(parameter.length + 1);
  const foldedKey = foldAccents(key);
  const counts = new Map<string, number>();
  for (const file of notes) {
    for (const found of valuesAt(vault.catalog.frontmatterOf(file), foldedKey)) {
      for (const text of [found].flat().map(quote)) counts.set(text, (counts.get(text) ?? 0) + 1);
    }
  }
  if (counts.size === 0) return ` No note has the key ${quote(key)}.${nearNamesHint(key, known(Fact.PropertyKey))}`;
  const commonest = [...counts].sort(([a, aCount], [b, bCount]) => bCount - aCount || (a < b ? -1 : 1));
  return ` Its commonest values: ${commonest
    .slice(0, EXAMPLE_VALUES)
    .map(([text]) => text)
    .join(', ')}.`;
}
