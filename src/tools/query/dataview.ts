// Runs one Dataview query: its source becomes filters on the index, and the notes that pass become its rows.

import { caseless, isWithin, joinPath, nameOf } from '../../guard/paths.js';
import { execute } from '../../query/dataview/execute.js';
import { DATAVIEW } from '../../query/dataview/language.js';
import { parseQuery, type Source } from '../../query/dataview/parse.js';
import { Evaluation, type Surroundings } from '../../query/evaluation.js';
import { VaultFile } from '../../query/files.js';
import { nearNames } from '../../support/near-names.js';
import { didYouMean } from '../../support/text.js';
import type { LinkValue } from '../../values/value.js';
import type { Scope } from '../../vault/scope.js';
import type { Call } from '../call/call.js';
import { quote } from '../call/render.js';
import { tagFilter } from '../selection/filters.js';
import { allNotes, type FileSet, type Filter, inPathOrder, narrow, negated } from '../selection/select.js';
import type { Outcome } from './present.js';

export function runDataview(text: string, surroundings: Surroundings, call: Call): Outcome {
  const evaluation = new Evaluation(DATAVIEW, surroundings);
  const query = parseQuery(text, evaluation.now);
  const notes = notesOf(query.source, evaluation, call);
  return { table: execute(query, notes, evaluation), hints: [...evaluation.hints] };
}

function notesOf(source: Source | undefined, evaluation: Evaluation, call: Call): VaultFile[] {
  const all = allNotes(evaluation.surroundings.scopes);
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
  return selection.flatMap((part) => {
    const fileOf = VaultFile.in(part.scope.index);
    return inPathOrder([part]).map(({ file }) => fileOf(file));
  });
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

/** A folder, or else a note, from the top of the vault. A root that holds several vaults counts as a top too. */
function pathSource(written: string): Filter {
  const wanted = written === '/' ? '' : written;
  const testFor = ({ index, folder }: Scope) => {
    const { catalog, tree } = index;
    const tops = new Set([folder, ...[...tree.obsidianVaults.keys()].filter((vault) => isWithin(folder, vault))]);
    const paths = [...tops].flatMap((top) =>
      [wanted.normalize('NFC'), wanted.normalize('NFD')].map((path) => joinPath(top, path)),
    );
    const folders = [...new Set(paths)].filter((path) => tree.folders.has(path));
    if (folders.length > 0) return (file: number) => folders.some((path) => isWithin(path, catalog.pathOf(file)));
    const notes = new Set(paths.map((path) => catalog.idOf(path) ?? catalog.idOf(`${path}.md`)));
    return (file: number) => notes.has(file);
  };
  const explain = (before: FileSet) => {
    const known = before.flatMap(({ scope: { index, folder } }) =>
      [...index.tree.folders.keys()]
        .filter((path) => isWithin(folder, path))
        .map((path) => path.slice(folder ? folder.length + 1 : 0)),
    );
    const sameName = known.filter((path) => caseless(nameOf(path)) === caseless(nameOf(wanted.replace(/\/$/, ''))));
    const near = [...new Set([...sameName.sort(), ...nearNames(wanted, known)])].filter((path) => path !== wanted);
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
      return (file: number) =>
        kind === 'linksTo' && index.graphAround(file).unresolvedCounts[file] && fileOf(file).links.some(linksToIt);
    }
    const ends = new Set(kind === 'linksTo' ? named.backlinks : named.links.map(({ value }) => value.file));
    return (file: number) => ends.has(fileOf(file));
  };
  const label = `[[${link.target}]]`;
  return { label, testFor, explain: () => (named ? undefined : `${label} leads to no note.`) };
}
