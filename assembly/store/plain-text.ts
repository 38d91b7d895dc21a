import { Field } from '../layout';
import { Ascii, byteAt, Char, findByte, skipSpace } from '../memory/bytes';
import { Vec } from '../memory/vec';
import { addWords, closeSection } from './section-writer';

/** Code and prose are cut before an unindented line that follows a blank one, once a passage has this much. */
const SOFT_PASSAGE_BYTES: usize = 400;
const HARD_PASSAGE_BYTES: usize = 3000;

/** A long text is indexed in pieces of about this size, so that the host can attend to others in between. */
const STEP_BYTES: usize = 64 * 1024;

/** Where the next step starts: at a passage, with this many lines and numbers of `breaks` behind it. */
let resumeOffset: usize = 0;
let linesDone: u32 = 0;
let breaksDone: u32 = 0;

export function startPlainText(): void {
  resumeOffset = 0;
  linesDone = breaksDone = 0;
}

/**
 * Indexes the next passages, and returns whether more are left.
 * `breaks` holds a pair for each line that must start a section (a page, a sheet): the line, and 1 for a heading.
 */
export function indexPlainText(text: Vec<u8>, breaks: Vec<u32>): bool {
  const from = text.start + resumeOffset;
  const to = text.end;
  let passageStart = from;
  let bodyStart = from;
  let firstLine = linesDone + 1;
  let line = linesDone;
  let nextBreak = breaksDone;
  let followsBlank = false;
  for (let at = from; at < to; ) {
    const breaksBefore = nextBreak;
    const lineEnd = findByte(at, to, Char.LineFeed);
    line++;
    let isBreak = false;
    let isHeading = false;
    for (; nextBreak < breaks.length && breaks.get(nextBreak) <= line; nextBreak += 2) {
      isBreak = true;
      if (breaks.get(nextBreak + 1) !== 0) isHeading = true;
    }
    const size = at - passageStart;
    const opensParagraph = followsBlank && !Ascii.isSpace(byteAt(at));
    if (size > 0 && (isBreak || size >= (opensParagraph ? SOFT_PASSAGE_BYTES : HARD_PASSAGE_BYTES))) {
      addWords(bodyStart, at, Field.Body);
      closeSection(firstLine, line - 1);
      if (at - from >= STEP_BYTES) {
        resumeOffset = at - text.start;
        linesDone = line - 1;
        breaksDone = breaksBefore;
        return true;
      }
      passageStart = bodyStart = at;
      firstLine = line;
    }
    if (isHeading) {
      addWords(at, lineEnd, Field.Heading);
      bodyStart = lineEnd;
    }
    followsBlank = skipSpace(at, lineEnd) === lineEnd;
    at = lineEnd + 1;
  }
  addWords(bodyStart, to, Field.Body);
  closeSection(firstLine, max(line, firstLine));
  return false;
}
