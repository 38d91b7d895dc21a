import type { Call } from '../../call/call.js';
import { largestThatFits } from '../../call/fit.js';
import { quote } from '../../guard/quote.js';
import { hintsOnQueries } from '../../query-languages/blocks.js';
import { withdrawnAround } from '../../search/quote/withdrawn.js';
import { cutText } from '../../support/cut.js';
import { NodeSearchError } from '../../support/errors.js';
import { LineTable } from '../../support/lines.js';
import { type OpenFile, openFile } from '../../vault/open-file.js';
import type { Sections } from './answer.js';
import { type FileExtract, present } from './present.js';
import { selectExtract } from './select.js';
import type { GetSectionArguments, SectionRequest } from './tool.js';

/** Obsidian's link to a page of a PDF. */
const PAGE_ANCHOR = /^page=(\d+)/;
const SHORTEST_ERROR = 80;

export async function run(args: GetSectionArguments, call: Call): Promise<Sections> {
  const { requests = [], max_chars: _, ...single } = args;
  const outcomes = requests.length > 0 ? await readBatch(requests, single, call) : [await read(single, call)];
  const onText = outcomes.map((outcome) =>
    outcome instanceof NodeSearchError ? [] : [...withdrawnHintsOf(outcome), ...queryHintsOf(outcome, call)],
  );
  // Every extract gets the same allowance, so short ones come whole and a long one cannot crowd out the rest.
  return largestThatFits(call, call.maxChars, (allowance) => {
    const shown = outcomes.map((outcome) => {
      if (!(outcome instanceof NodeSearchError)) return present(outcome, allowance, call);
      const error = cutText(outcome.message, Math.max(allowance, SHORTEST_ERROR));
      return { result: { code: outcome.code, error }, hints: [] };
    });
    const label = (index: number) => (shown.length > 1 ? `Request ${index + 1}: ` : '');
    return {
      results: shown.map(({ result }) => result),
      hints: shown.flatMap(({ hints }, index) =>
        [...hints, ...(onText[index] ?? [])].map((hint) => label(index) + hint),
      ),
    };
  });
}

/** Content stays as it is written, so one that starts past the mark of a comment or of struck text has to say so. */
function withdrawnHintsOf({ file, range, skippedChars = 0 }: FileExtract): string[] {
  if (!range || file.text.isSource) return [];
  const wholeText = () => new LineTable(file.lines.join('\n'));
  const around = withdrawnAround(file.ref, wholeText, { line: range.start, column: skippedChars });
  return around ? [`It starts in text that is struck or commented out, up to the next ${around.writtenMarks[1]}.`] : [];
}

function queryHintsOf({ file, range }: FileExtract, call: Call): string[] {
  return file.format === 'markdown' && range ? hintsOnQueries(file.lines.join('\n'), file.links, call, range) : [];
}

/** A `file` beside `requests` serves those that name none. */
async function readBatch(requests: readonly SectionRequest[], { file, ...beside }: SectionRequest, call: Call) {
  const [stray] = Object.keys(beside);
  if (stray) {
    const repair = `Move it into one of the ${call.argument('requests')}.`;
    throw new NodeSearchError('invalid_argument', `${call.argument(stray)} cannot stand beside a batch. ${repair}`);
  }
  const outcomes: (FileExtract | NodeSearchError)[] = [];
  for (const request of requests) {
    try {
      outcomes.push(await read({ file, ...request }, call));
    } catch (error) {
      if (!(error instanceof NodeSearchError)) throw error;
      outcomes.push(error);
    }
  }
  return outcomes;
}

async function read(request: SectionRequest, call: Call): Promise<FileExtract> {
  if (!request.file?.trim()) {
    const example = call.argument('file', 'Plan.md');
    throw new NodeSearchError('invalid_argument', `${call.argument('file')} is required, as in ${example}.`);
  }
  const file = await openTarget(request.file, call);
  const { anchor } = file;
  if (anchor === undefined) return selectExtract(file, request, call);
  if (request.section !== undefined && request.section !== anchor) {
    const both = `${quote(anchor)} and ${quote(request.section)}`;
    throw new NodeSearchError('invalid_argument', `Two sections were asked for, ${both}. Keep one.`);
  }
  const page = file.traits.isPaged ? Number(PAGE_ANCHOR.exec(anchor)?.[1]) : 0;
  return selectExtract(file, page > 0 ? { page_start: page, ...request } : { ...request, section: anchor }, call);
}

/** A `#` may be part of a name (`C# notes`), so the whole is tried before `Plan#Risks` is taken as a link. */
async function openTarget(reference: string, call: Call): Promise<OpenFile> {
  try {
    return await openFile(reference, call);
  } catch (error) {
    const isMissing = error instanceof NodeSearchError && error.code === 'not_found';
    if (!isMissing || !reference.includes('#') || reference.endsWith(']]')) throw error;
    return openFile(`[[${reference}]]`, call);
  }
}
