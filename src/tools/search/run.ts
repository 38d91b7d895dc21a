import { Role } from '../../core/core.js';
import type { FileId } from '../../core/records.js';
import { nameOf } from '../../guard/paths.js';
import { NodeSearchError } from '../../support/errors.js';
import { foldAccents } from '../../support/text.js';
import { parseConditions } from '../../values/conditions.js';
import { type FileRef, pathOf, realPathOfFile } from '../../vault/file-lookup.js';
import { type Item, parseQuery } from '../../vault/query/parse.js';
import { checkQueryLength, describeFindings, Ranking } from '../../vault/query/ranking.js';
import type { Scope } from '../../vault/scope.js';
import type { List, SearchHit } from '../answers.js';
import type { Call } from '../call/call.js';
import { type FileFilter, filtersOf } from '../selection/filters.js';
import { openPlace, partlySearchable, pendingHints } from '../selection/place.js';
import { fieldLineFor } from '../selection/properties.js';
import type { Relation } from '../selection/relatives.js';
import {
  allFiles,
  type FileSet,
  type Filter,
  inPathOrder,
  masksOf,
  narrow,
  partsOfFiles,
} from '../selection/select.js';
import { present } from './present.js';
import type { Match } from './preview.js';
import type { SearchArguments } from './tool.js';
import { whyEmpty } from './why-empty.js';

export async function run(args: SearchArguments, call: Call): Promise<string | List<SearchHit>> {
  const query = [args.query ?? '', ...(args.terms ?? [])].join(' ').trim();
  checkQueryLength(query);
  const parsed = parseQuery(query);
  const { scopes, note } = await openPlace(args, call);
  const filters = await filtersOf(args, call, { note, inQuery: parsed.filters });
  const hasFilters = filters.length > 0 || args.folder !== undefined;
  if (query === '' && !hasFilters) throw tooBroad(call);

  const indexes = scopes.map((scope) => scope.index);
  // `-draft` narrows a filter's files. With nothing to narrow it is a word, such as a command's flag.
  const onlyExcludes = parsed.items.length > 0 && parsed.items.every(({ role }) => role === Role.Excluded);
  const asWords = parsed.items.map((item): Item => (onlyExcludes ? { ...item, role: Role.Optional } : item));
  if (onlyExcludes && hasFilters) filters.push(await withoutWords(asWords, scopes, call));
  const listsFiles =
    hasFilters && (onlyExcludes || (parsed.items.length === 0 && (query === '' || parsed.filters.length > 0)));
  const options = { matching: args.exact ? 'exact' : 'wide', synonyms: args.synonyms, also: args.also } as const;
  const ranking = listsFiles ? undefined : await Ranking.of(indexes, asWords, call.settings, options);

  const { selection } = narrow(allFiles(scopes), filters);
  const pending = call.workspace.pendingAmong(selection);
  const { offset, limit } = args;
  const parts = partsOfFiles(scopes, filters);
  const ranked = ranking
    ? ranking.top(masksOf(selection), offset + limit, args.per_file, parts)
    : { ...chosenFiles(selection, filters), findings: [] };
  // Attachments would crowd a search that the text answers, so their names count only where the text falls short.
  const fallsShort = ranking && (ranked.total === 0 || ranking.findings.length > 0);
  const named = fallsShort ? textlessFilesNamed(asWords, selection) : [];
  const [total, hits] = [named.length + ranked.total, named.concat(ranked.hits)];
  const [condition] = parseConditions(args.prop ?? []);
  const results = hits.slice(offset, offset + limit).map((hit): Match => {
    const relation = relationOf(hit, filters);
    if (ranking) return { ...hit, relation };
    const firstPart = parts[indexes.indexOf(hit.index)]?.get(hit.file)?.[0];
    return {
      ...hit,
      relation,
      start: relation?.line ?? (condition && fieldLineFor(condition, hit)) ?? firstPart?.start,
      property: condition?.key,
    };
  });

  const hints = [
    ...(named.length > 0 ? ['A result without a snippet matches by name only: its text is not indexed.'] : []),
    ...(named.length > 0 && ranked.total === 0 ? [] : describeFindings(ranked.findings, call.argument('also'))),
    ...(onlyExcludes && ranking ? ['With nothing to exclude from, the words behind "-" were searched for.'] : []),
    ...(total === 0 ? whyEmpty(scopes, filters, ranking, args, call) : []),
    ...pendingHints(pending),
    ...partlySearchable(selection, call),
    ...(args.depth !== undefined && args.tree === undefined
      ? [`${call.argument('depth')} applies to ${call.argument('tree')} only.`]
      : []),
  ];
  return present({ total, offset, results, hints }, ranking, pending, args, call);
}

async function withoutWords(items: readonly Item[], scopes: readonly Scope[], call: Call): Promise<Filter> {
  const indexes = scopes.map((scope) => scope.index);
  const rankings = await Promise.all(
    items.map((item) => Ranking.of(indexes, [item], call.settings, { matching: 'inflected' })),
  );
  const testFor = ({ index, files }: Scope) => {
    const scores = rankings.map((ranking) => ranking.scoreFiles(index, files).scores);
    return (file: number) => scores.every((ofWord) => !ofWord[file]);
  };
  return { label: items.map(({ text }) => `-${text}`).join(' '), testFor };
}

/** By depth in the `up:` tree, then by root and path. */
function chosenFiles(selection: FileSet, filters: readonly FileFilter[]) {
  const hits = inPathOrder(selection);
  if (filters.some((filter) => filter.relatives)) {
    const depths = new Map(hits.map((hit) => [hit, relationOf(hit, filters)?.depth ?? 0]));
    hits.sort((a, b) => (depths.get(a) ?? 0) - (depths.get(b) ?? 0));
  }
  return { total: hits.length, hits };
}

function relationOf(ref: FileRef, filters: readonly FileFilter[]): Relation | undefined {
  let relation: Relation | undefined;
  for (const { relatives } of filters) if (relatives) relation = { ...relation, ...relatives.get(realPathOfFile(ref)) };
  return relation;
}

function tooBroad(call: Call): NodeSearchError {
  const examples = [
    call.argument('query', 'garden plan'),
    call.argument('tag', 'project'),
    call.argument('prop', 'status=active'),
  ];
  return new NodeSearchError('too_broad', `Give words or a filter, such as ${examples.join(', or ')}.`);
}

function wordsOf(text: string): string[] {
  return foldAccents(text).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

/** An image or a damaged document has no section to rank. These are the ones whose name has every word of the query. */
function textlessFilesNamed(items: readonly Item[], selection: FileSet): FileRef[] {
  if (items.every(({ role, text }) => role === Role.Excluded || wordsOf(text).length === 0)) return [];
  const asked = items.map((item) => ({ ...item, words: wordsOf(item.text) }));
  const isNamed = (ref: FileRef) => {
    const name = ` ${wordsOf(nameOf(pathOf(ref))).join(' ')} `;
    return asked.every(
      ({ words, role, isPrefix }) =>
        words.length === 0 || name.includes(` ${words.join(' ')}${isPrefix ? '' : ' '}`) !== (role === Role.Excluded),
    );
  };
  const testFor =
    ({ index }: Scope) =>
    (file: FileId) =>
      index.core.reader.sectionCount(file) === 0 && isNamed({ index, file });
  const named = narrow(selection, [{ label: '', testFor }]);
  return named.emptiedBy ? [] : inPathOrder(named.selection);
}
