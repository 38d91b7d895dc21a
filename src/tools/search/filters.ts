import { Fact } from '../../core/core.js';
import { maskOf } from '../../core/file-reader.js';
import type { FileId } from '../../core/records.js';
import { innerPath, parentOf } from '../../guard/paths.js';
import { meetsAll, parseConditions } from '../../support/conditions.js';
import { foldAccents } from '../../support/fold.js';
import { daysOf } from '../../vault/dates.js';
import type { FileRef } from '../../vault/file-lookup.js';
import { matchFacts, matchTag } from '../../vault/matching.js';
import type { QueryFilter } from '../../vault/query/parse.js';
import type { FileMask, Scope } from '../../vault/scope.js';
import type { Call } from '../call/call.js';
import { endingsOf, missingTag } from '../files/selection.js';
import { backlinksTo, descendantsOf, type Relatives, realPathOf } from './relatives.js';
import type { SearchArguments } from './tool.js';

const DEFAULT_DEPTH = 10;

/** One condition on files. */
export interface Filter {
  /** As the caller wrote it. */
  readonly label: string;
  testFor(scope: Scope): (file: FileId) => unknown;
  /** More to say when it leaves nothing. */
  explain?(scopes: readonly Scope[]): string;
  readonly relatives?: Relatives;
}

/** The files that pass keep their numbers, which break ties. */
export function narrow(scope: Scope, mask: FileMask, filter: Filter): FileMask {
  const passes = filter.testFor(scope);
  const narrowed = new Uint32Array(mask.length);
  for (let file = 0; file < mask.length; file++) if (mask[file] && passes(file)) narrowed[file] = mask[file] ?? 0;
  return narrowed;
}

/** The cheap and narrow ones come first, so that frontmatter is parsed for few files. */
export async function filtersOf(
  args: SearchArguments,
  inQuery: readonly QueryFilter[],
  note: FileRef | undefined,
  call: Call,
): Promise<Filter[]> {
  const { recursive, extensions = [], title, tag, prop = [], from, to } = args;
  const filters: Filter[] = [];
  const add = (label: string, testFor: Filter['testFor']) => filters.push({ label, testFor });

  if (note) filters.push(among(call.argument('note', args.note), new Map([[realPathOf(note.vault, note.file), {}]])));
  filters.push(...(await linkFilters(args, call)));
  if (!recursive) {
    add(
      call.argument('recursive', false),
      (scope) => (file) => parentOf(scope.vault.catalog.pathOf(file)) === scope.folder,
    );
  }
  if (extensions.length > 0) {
    const endings = endingsOf(extensions);
    add(call.argument('extensions', extensions.join(',')), ({ vault }) => (file) => {
      const path = vault.catalog.pathOf(file).toLowerCase();
      return endings.some((ending) => path.endsWith(ending));
    });
  }
  if (title !== undefined) {
    const wanted = foldAccents(title);
    add(call.argument('title', title), ({ vault }) => {
      const named = matchFacts(vault, maskOf(Fact.FileName, Fact.Title), (name) => foldAccents(name).includes(wanted));
      return (file) => named[file];
    });
  }
  if (tag !== undefined) filters.push(tagFilter(call.argument('tag', tag), tag, call));
  filters.push(...inQuery.map((filter) => filterInQuery(filter, call)));
  if (from !== undefined || to !== undefined) filters.push(await dateFilter(args, call));
  for (const [i, condition] of parseConditions(prop).entries()) {
    add(
      call.argument('prop', prop[i]),
      ({ vault: { catalog } }) =>
        (file) =>
          catalog.isNote(file) && meetsAll([condition], catalog.frontmatterOf(file)),
    );
  }
  return filters;
}

export function filterInQuery({ kind, value, isNegated }: QueryFilter, call: Call): Filter {
  const filter = kind === 'tag' ? tagFilter(`tag:${value}`, value, call) : pathFilter(value);
  return isNegated ? negated(filter) : filter;
}

async function linkFilters(
  { backlinks, children, tree, depth = DEFAULT_DEPTH }: SearchArguments,
  call: Call,
): Promise<Filter[]> {
  const open = (name: string) => call.workspace.openFile(name, call, { needs: 'notes' });
  const filters: Filter[] = [];
  if (backlinks !== undefined)
    filters.push(among(call.argument('backlinks', backlinks), backlinksTo(await open(backlinks))));
  if (children !== undefined)
    filters.push(among(call.argument('children', children), descendantsOf(await open(children), 1)));
  if (tree !== undefined) filters.push(among(call.argument('tree', tree), descendantsOf(await open(tree), depth)));
  return filters;
}

function among(label: string, relatives: Relatives): Filter {
  const testFor = ({ vault }: Scope) => {
    const files = new Set([...relatives.keys()].map((real) => vault.catalog.idOf(innerPath(vault.top, real) ?? '')));
    return (file: FileId) => files.has(file);
  };
  return { label, testFor, relatives };
}

function tagFilter(label: string, tag: string, call: Call): Filter {
  const testFor = ({ vault }: Scope) => {
    const tagged = matchTag(vault, tag);
    return (file: FileId) => tagged[file];
  };
  return { label, testFor, explain: (scopes) => missingTag(scopes, tag, call) };
}

function pathFilter(part: string): Filter {
  const wanted = foldAccents(part.replaceAll('\\', '/'));
  const testFor = (scope: Scope) => {
    const isWhole = wanted.startsWith(foldAccents(scope.root));
    return (file: FileId) => {
      const path = isWhole ? realPathOf(scope.vault, file) : `/${scope.inRoot(scope.vault.catalog.pathOf(file))}`;
      return foldAccents(path).includes(wanted);
    };
  };
  return { label: `path:${part}`, testFor };
}

function negated({ label, testFor }: Filter): Filter {
  return {
    label: `-${label}`,
    testFor(scope) {
      const passes = testFor(scope);
      return (file) => !passes(file);
    },
  };
}

async function dateFilter(args: SearchArguments, call: Call): Promise<Filter> {
  const { rangeOfArguments } = await import('../period/date-arguments.js');
  const { from = -Infinity, to = Infinity } = rangeOfArguments(args) ?? {};
  const label = (['from', 'to'] as const).flatMap((end) =>
    args[end] === undefined ? [] : call.argument(end, args[end]),
  );
  const testFor = ({ vault }: Scope) => {
    const { days } = daysOf(vault);
    return (file: FileId) => (days[file] ?? Number.NaN) >= from && (days[file] ?? Number.NaN) <= to;
  };
  return { label: label.join(' '), testFor };
}
