import { type LineRange, rangeOfPart } from '../../formats/document.js';
import { NodeSearchError } from '../../support/errors.js';
import type { Call } from '../call/call.js';
import type { OpenFile } from '../files/open-file.js';
import { namedPassage, outlineOf } from './names.js';
import { citedLine, type Passage } from './passage.js';
import type { SectionRequest } from './tool.js';

const OPENING_LINES = 200;

export async function selectPassage(file: OpenFile, request: SectionRequest, call: Call): Promise<Passage> {
  const { section, line_start, line_end, char_start, page_start, page_end } = request;
  const asked = Object.entries({ section, line_start, line_end, page_start, page_end })
    .filter(([, value]) => value !== undefined)
    .map(([name]) => name);
  if (new Set(asked.map((name) => name.split('_')[0])).size > 1) {
    const names = asked.map((name) => call.argument(name)).join(', ');
    throw new NodeSearchError('invalid_argument', `Ask for a section, lines or pages, not for ${names} at once.`);
  }
  if (char_start !== undefined && line_start === undefined) {
    const repair = `Add ${call.argument('line_start')}.`;
    throw new NodeSearchError('invalid_argument', `${call.argument('char_start')} counts within a line. ${repair}`);
  }
  if (section !== undefined) return namedPassage(file, section, call);
  if (line_start ?? line_end) {
    return { file, range: lineRange(file, line_start ?? 1, line_end, call), skippedChars: (char_start ?? 1) - 1 };
  }
  if (page_start ?? page_end) return { file, range: pageRange(file, page_start ?? 1, page_end, call) };
  return overview(file, call);
}

async function overview(file: OpenFile, call: Call): Promise<Passage> {
  const outline = await outlineOf(file, call);
  const isTabular = file.format === 'xlsx' || file.format === 'csv';
  const hints = isTabular ? [`${call.toolName('read_table')} gives rows under their column names.`] : [];
  if (file.format === 'pdf') return { file, outline, range: pageRange(file, 1, 1, call), isExcerpt: true };
  // The headings of a canvas say nothing of its other cards.
  if (outline.length > 0 && !file.document?.sourceLines) return { file, outline, hints };
  return { file, range: { start: 1, end: Math.min(OPENING_LINES, file.lines.length) }, isExcerpt: true, hints };
}

function lineRange(file: OpenFile, first: number, last: number | undefined, call: Call): LineRange {
  const count = file.lines.length;
  checkRange(file, 'line', first, last, Math.max(1, citedLine(file, count)), call);
  const sourceLines = file.document?.sourceLines;
  if (!sourceLines) return { start: first, end: Math.min(last ?? count, count) };
  const start = sourceLines.findIndex((line) => line >= first) + 1;
  const end = sourceLines.findLastIndex((line) => line <= (last ?? line)) + 1;
  if (end < start) {
    const next = call.argument('line_start', citedLine(file, start));
    throw new NodeSearchError('not_found', `Lines ${first}-${last} of ${file.path} hold no text. Try ${next}.`);
  }
  return { start: Math.max(1, start), end };
}

function pageRange(file: OpenFile, first: number, last: number | undefined, call: Call): LineRange {
  if (file.format !== 'pdf') {
    const instead = `${call.argument('section')} or ${call.argument('line_start')}`;
    throw new NodeSearchError('invalid_argument', `Only a PDF has pages, and ${file.path} is none. Use ${instead}.`);
  }
  const pages = file.document?.parts ?? [];
  checkRange(file, 'page', first, last, pages.length, call);
  const page = (number: number) => rangeOfPart(pages, Math.min(number, pages.length) - 1, file.lines.length);
  return { start: page(first).start, end: page(last ?? first).end };
}

function checkRange(file: OpenFile, unit: string, first: number, last: number | undefined, count: number, call: Call) {
  const start = call.argument(`${unit}_start`, first);
  if (last !== undefined && last < first) {
    throw new NodeSearchError(
      'invalid_argument',
      `${call.argument(`${unit}_end`, last)} is before ${start}. Swap them.`,
    );
  }
  if (first > count) {
    throw new NodeSearchError(
      'invalid_argument',
      `${start} is past the end: the last ${unit} of ${file.path} is ${count}.`,
    );
  }
}
