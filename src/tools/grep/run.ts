import type { Call } from '../../call/call.js';
import { compactAnswer, listAnswer } from '../../call/fit.js';
import type { FileId } from '../../core/records.js';
import { matchFiles } from '../../search/pipeline.js';
import { encodingHints, rowHints } from '../../search/quote/citation.js';
import { type FileLines, scanLines } from '../../search/scan/scan.js';
import { constraintsOf, filterNode } from '../../search/select/arguments.js';
import { pendingHints } from '../../search/select/gaps.js';
import { fittingIn } from '../../search/select/globs.js';
import { openPlace } from '../../search/select/place.js';
import { allFiles, type Filter, partsOfFiles } from '../../search/select/select.js';
import { type LineRange, lineEndAt } from '../../support/lines.js';
import { counted, someOf } from '../../support/text.js';
import type { FileRef } from '../../vault/file-lookup.js';
import type { Scope } from '../../vault/scope.js';
import type { GrepAnswer, GrepResult } from './answer.js';
import { printedLines, resultsOf } from './excerpts.js';
import { hiddenByObsidian, markdownAsPattern, notScanned, unmarkedWithdrawn, whyNoLine } from './hints.js';
import { patternOf } from './pattern.js';
import type { GrepArguments } from './tool.js';

const NAMED_WITHDRAWN = 20;

export async function run(args: GrepArguments, call: Call): Promise<string | GrepAnswer> {
  const { output, offset, limit, context, glob = [] } = args;
  const pattern = patternOf(args, call);
  const { scopes, note } = await openPlace(args, call);
  const constraints = await constraintsOf(args, call, note);
  if (glob.length > 0)
    constraints.push(filterNode(globFilter(glob.map((one) => call.argument('glob', one)).join(' '), glob)));
  const matched = await matchFiles(constraints, allFiles(scopes), call, { waits: 'later' });
  const { selection, filters, pending } = matched;

  const parts = partsOfFiles(selection, filters);
  const results: GrepResult[] = [];
  const quoted: FileRef[] = [];
  const withdrawn: string[] = [];
  let [lines, files] = [0, 0];
  const unread = await scanLines(selection, pattern, call, (found) => {
    const { index, file } = found;
    const entries = parts[scopes.findIndex((scope) => scope.index === index)]?.get(file);
    const inPeriod = entries && matchesWithin(found, entries);
    const count = (inPeriod ?? found.matchEnds).length;
    if (count === 0) return;
    if (output === 'lines') {
      const [from, to] = [Math.max(0, offset - lines), Math.min(count, offset + limit - lines)];
      if (from < to) {
        const matches = (inPeriod ?? found.matches).slice(from, to);
        const ofFile = resultsOf(found, matches, context);
        results.push(...ofFile);
        withdrawn.push(...unmarkedWithdrawn(found, matches, ofFile));
        quoted.push({ index, file });
      }
    } else if (files >= offset && files < offset + limit) {
      results.push({ path: index.displayPathOf(file), count: output === 'count' ? count : undefined });
    }
    lines += count;
    files++;
  });
  if (pending > 0) call.workspace.pendingAmong(matched.candidates, results.length > 0 ? 'briefly' : 'fully');

  const hints = [
    ...(withdrawn.length > 0 ? [`Struck or commented out: ${someOf(withdrawn, NAMED_WITHDRAWN)}.`] : []),
    ...matched.hints,
    ...(lines === 0 ? await whyNoLine(matched, args, call) : markdownAsPattern(args, call)),
    ...notScanned(selection, unread, call),
    ...hiddenByObsidian(selection, filters, pattern),
    ...pendingHints(pending),
    ...encodingHints(quoted),
  ];
  const page = { total: output === 'lines' ? lines : files, offset, results, hints };
  if (!args.compact) return listAnswer(call, page, { lines, files, pending: pending || undefined });
  const sum = output === 'count' && files > 1 ? [`${counted(lines, 'line')} in ${counted(files, 'file')}.`] : [];
  return compactAnswer(call, {
    ...page,
    results: printedLines(results, context > 0),
    hints: [...sum, ...hints, ...rowHints(results, call)],
  });
}

/** Of a log with dated headings, only the entries of the period count. Both lists are in order. */
function matchesWithin({ text, matches }: FileLines, ranges: readonly LineRange[]): FileLines['matches'] {
  let [line, lineEnd, next] = [1, lineEndAt(text, 0), 0];
  return matches.filter(({ start }) => {
    for (; lineEnd < start && lineEnd < text.length; line++) lineEnd = lineEndAt(text, lineEnd + 1);
    while ((ranges[next]?.end ?? Infinity) < line) next++;
    return (ranges[next]?.start ?? Infinity) <= line;
  });
}

/** As in ripgrep, the last glob that fits a path decides, and one behind `!` leaves out a whole folder too. */
function globFilter(label: string, globs: readonly string[]): Filter {
  const testFor = (scope: Scope) => {
    const files = [...scope.paths.keys()];
    const isKept = new Uint8Array(files.length).fill(Number(globs.every((glob) => glob.startsWith('!'))));
    for (const glob of globs) {
      const keeps = !glob.startsWith('!');
      for (const form of keeps ? [glob] : [glob.slice(1), `${glob.slice(1).replace(/\/$/, '')}/`]) {
        for (const file of fittingIn(scope, form, files)) isKept[file] = Number(keeps);
      }
    }
    return (file: FileId) => isKept[file];
  };
  const explain = () => 'A glob must fit a file, as *.md and Notes/** do. With / or ./ in front it starts at the root.';
  return { label, testFor, explain };
}
