import { Fact } from '../../core/core.js';
import { maskOf } from '../../core/file-reader.js';
import { redact } from '../../guard/redact.js';
import { NameList } from '../../support/near-names.js';
import { counted, didYouMean } from '../../support/wording.js';
import { distinctTexts } from '../../vault/matching.js';
import type { Scope } from '../../vault/scope.js';
import { countOf, filesOf } from '../../vault/scope.js';
import { defineView } from '../../vault/views.js';
import type { Call } from '../call/call.js';
import { cutText, quote } from '../call/render.js';
import type { FileSet } from '../selection/select.js';
import { sizeOf } from '../selection/select.js';
import type { ScoredFilter, SearchArea } from './filters.js';
import type { Matches } from './match.js';
import type { Query, Request } from './request.js';

const HINT_CHARS = 360;

/** Why a page has no results: which condition emptied it, and what to try. */
export function whyEmpty(call: Call, request: Request, area: SearchArea, matches: Matches): string {
  return cutText(redact(causeOf(call, request, area, matches)), HINT_CHARS);
}

function causeOf(call: Call, { args, query }: Request, area: SearchArea, { files, emptiedBy }: Matches): string {
  if (files.length > 0)
    return `${call.argument('offset', args.offset)} is past the last of ${counted(files.length, 'match', 'matches')}.`;
  const noteCount = countOf(area.scope.notes);
  if (!emptiedBy) {
    if (noteCount === 0) return `There are no Markdown notes in ${call.argument('scope', args.scope)}.`;
    return area.reachable.some(Boolean)
      ? `${call.argument('path_filter', args.path_filter)} is in the path of none of the notes in scope.`
      : `${call.argument('exclude_path_filter')} drops all ${noteCount} notes in scope.`;
  }
  const { filter, before } = emptiedBy;
  const left = sizeOf(before);
  const among = `none of the ${left} notes ${left === noteCount ? 'in scope' : 'that pass the other filters'}`;
  if (!filter && query) {
    const fields = [...query.where].join(', ');
    return `${call.argument('query')} ${quote(query.text)} matches ${among}, in ${fields}.${queryAdvice(call, query, area)}`;
  }
  if (!filter || filter.label === 'mode.topic_context')
    return `${call.argument('mode', args.mode)} needs a query or a filter.`;
  return `${call.argument(filter.parameter)} ${filter.value} holds for ${among}.${filterAdvice(filter, before, area)}`;
}

function nearNamesHint(wanted: string, names: NameList): string {
  const near = names.near(wanted);
  return near.length === 0 || near.includes(wanted) ? '' : ` ${didYouMean(near, '')}`;
}

const noteNamesOf = defineView(
  'paths',
  ({ vault, notes }: Scope) => new NameList(filesOf(notes).map((file) => vault.catalog.stemOf(file))),
);

function queryAdvice(call: Call, query: Query, { scope }: SearchArea): string {
  if (query.pattern) return ` It was read as a pattern; ${call.argument('query_regex', false)} matches it literally.`;
  const body = query.where.has('body') ? '' : ` ${call.argument('where', 'body')} looks in the text.`;
  return nearNamesHint(query.text, noteNamesOf(scope)) + body;
}

/** The shared hint about a tag points to `list_tags`, which a host that offers only this tool does not have. */
function filterAdvice({ parameter, value, explain }: ScoredFilter, before: FileSet, { vault }: SearchArea): string {
  if (parameter === 'tags') return nearNamesHint(value, new NameList(distinctTexts(vault, maskOf(Fact.Tag)).texts));
  return explain ? ` ${explain(before)}` : '';
}
