// Runs one Dataview query: its source becomes filters on the index, and the notes that pass become its rows.

import type { FileId } from '../../core/records.js';
import { caseless, isWithin, joinPath, nameOf } from '../../guard/paths.js';
import { execute } from '../../query/dataview/execute.js';
import { hintsOnNames, mayHaveField, neededFields } from '../../query/dataview/field-names.js';
import { DATAVIEW } from '../../query/dataview/language.js';
import { parseQuery, type Source } from '../../query/dataview/parse.js';
import { Evaluation, type Surroundings } from '../../query/evaluation.js';
import { VaultFile } from '../../query/files.js';
import { nearNames } from '../../support/near-names.js';
import { counted, didYouMean } from '../../support/text.js';
import type { LinkValue } from '../../values/value.js';
import { FileFlag } from '../../vault/catalog.js';
import { Scope } from '../../vault/scope.js';
import type { Call } from '../call/call.js';
import { quote } from '../call/render.js';
import { maskFilter, tagFilter } from '../selection/filters.js';
import {
  type FileSet,
  type Filter,
  inPathOrder,
  narrow,
  negated,
  type ScopeFiles,
  sizeOf,
} from '../selection/select.js';
import type { Outcome } from './present.js';

export function runDataview(text: string, surroundings: Surroundings, call: Call): Outcome {
  const evaluation = new Evaluation(DATAVIEW, surroundings);
  const query = parseQuery(text, evaluation.now);
  const source = notesOf(query.source, evaluation, call);
  const needed = neededFields(query).map((name) => maskFilter(name, ({ index }) => mayHaveField(index, name)));
  const notes = narrow(source, needed).selection.flatMap((part) => {
    const fileOf = VaultFile.in(part.scope.index);
    return inPathOrder([part]).map(({ file }) => fileOf(file));
  });
  const table = execute(query, { notes, ruledOut: sizeOf(source) - notes.length }, evaluation);
  const indexes = surroundings.scopes.map(({ index }) => index);
  return { table, hints: [...evaluation.hints, ...hintsOnNames(query, indexes), ...hintsOnSkipped(source, call)] };
}

function hintsOnSkipped(source: FileSet, call: Call): string[] {
  const skipped = source.flatMap(({ scope, mask }) => scope.index.filesWith(FileFlag.Skipped).filter((id) => mask[id]));
  if (skipped.length === 0) return [];
  return [
    `The fields of ${counted(skipped.length, 'note')} could not be read; ${call.toolName('index_status')} says why.`,
  ];
}

/** The notes that Obsidian's "Excluded files" hide count only in a folder that the source names, as in other tools. */
function visibleNotes(scope: Scope, source: Source | undefined): ScopeFiles {
  const named = (part?: Source): string[] =>
    part?.kind === 'path' ? [part.path] : part && 'left' in part ? [...named(part.left), ...named(part.right)] : [];
  let mask = scope.notes;
  for (const folder of scope.ignoreTest() ? named(source).flatMap((path) => foldersNamed(scope, path)) : []) {
    const { notes } = new Scope(scope.index, folder, scope.root);
    mask = mask.map((isIn, file) => isIn || (notes[file] ?? 0));
  }
  return { scope, mask };
}

function notesOf(source: Source | undefined, evaluation: Evaluation, call: Call): FileSet {
  const all = evaluation.surroundings.scopes.map((scope) => visibleNotes(scope, source));
  const leaves: Filter[] = [];
  const filterOf = (part: Source): Filter => {
    evaluation.meter.checkClock();
    if (part.kind === 'not') return negated(filterOf(part.source));
    if ('left' in part) return combined(part.kind, filterOf(part.left), filterOf(part.right));
    const leaf =
      part.kind === 'tag'
        ? tagFilter(part.tag, part.tag, call)
        : part.kind === 'path'
          ? pathSource(part.path)
          : linkSource(part.kind, evaluation.resolved(part.link));
    leaves.push(leaf);
    return leaf;
  };
  const { selection, emptiedBy } = narrow(all, source ? [filterOf(source)] : []);
  for (const leaf of emptiedBy ? leaves : []) {
    const why = narrow(all, [leaf]).emptiedBy && leaf.explain?.(all);
    if (why) evaluation.hints.add(why);
  }
  return selection;
}

function combined(kind: 'and' | 'or', left: Filter, right: Filter): Filter {
  return {
    label: `${left.label} ${kind} ${right.label}`,
    testFor(scope) {
      const [a, b] = [left.testFor(scope), right.testFor(scope)];
      return kind === 'and' ? (file) => a(file) && b(file) : (file) => a(file) || b(file);
    },
  };
}

/** The inner paths that `written` may mean. It starts at a vault's top, or at that of a root with vaults in it. */
function pathsNamed({ index, folder }: Scope, written: string): string[] {
  const tops = [folder, ...[...index.tree.obsidianVaults.keys()].filter((vault) => isWithin(folder, vault))];
  const spellings = written === '/' ? [''] : [written.normalize('NFC'), written.normalize('NFD')];
  return [...new Set(tops.flatMap((top) => spellings.map((path) => joinPath(top, path))))];
}

function foldersNamed(scope: Scope, written: string): string[] {
  return pathsNamed(scope, written).filter((path) => scope.index.tree.folders.has(path));
}

/** A folder, or else a note. */
function pathSource(written: string): Filter {
  const testFor = (scope: Scope) => {
    const { catalog } = scope.index;
    const folders = foldersNamed(scope, written);
    if (folders.length > 0) return (file: FileId) => folders.some((path) => isWithin(path, catalog.pathOf(file)));
    const notes = new Set(pathsNamed(scope, written).map((path) => catalog.idOf(path) ?? catalog.idOf(`${path}.md`)));
    return (file: FileId) => notes.has(file);
  };
  const explain = (before: FileSet) => {
    const known = before.flatMap(({ scope: { index, folder } }) =>
      [...index.tree.folders.keys()]
        .filter((path) => isWithin(folder, path))
        .map((path) => path.slice(folder ? folder.length + 1 : 0)),
    );
    const sameName = known.filter((path) => caseless(nameOf(path)) === caseless(nameOf(written.replace(/\/$/, ''))));
    const near = [...new Set([...sameName.sort(), ...nearNames(written, known)])].filter((path) => path !== written);
    return `No note is in ${quote(written)}. ${didYouMean(near.slice(0, 3), "FROM takes a whole path from the vault's top, in its own case.")}`;
  };
  return { label: quote(written), testFor, explain };
}

function linkSource(kind: 'linksTo' | 'linkedFrom', link: LinkValue): Filter {
  const named = link.file instanceof VaultFile ? link.file : undefined;
  const testFor = ({ index }: Scope) => {
    const fileOf = VaultFile.in(index);
    if (!named) {
      // A note that is not written yet can still be linked to.
      const linksToIt = ({ value }: { value: LinkValue }) => !value.file && value.target === link.target;
      return (file: FileId) =>
        kind === 'linksTo' && index.graphAround(file).unresolvedCounts[file] && fileOf(file).links.some(linksToIt);
    }
    const ends = new Set(kind === 'linksTo' ? named.backlinks : named.links.map(({ value }) => value.file));
    return (file: FileId) => ends.has(fileOf(file));
  };
  const label = `[[${link.target}]]`;
  return { label, testFor, explain: () => (named ? undefined : `${label} leads to no note.`) };
}
