import { Field } from '../layout';
import { Ascii, byteAt, Char, findByte, skipSpace } from '../memory/bytes';
import { Vec } from '../memory/vec';
import { addWords, closeSection } from './section-writer';

/** Code and prose are cut before an unindented line that follows a blank one, once a passage has this much. */
const SOFT_PASSAGE_BYTES: usize = 400;
const HARD_PASSAGE_BYTES: usize = 3000;

/** `breaks` holds a pair for each line that must start a section (a page, a sheet): the line, and 1 for a heading. */
export function indexPlainText(from: usize, to: usize, breaks: Vec<u32>): void {
  let passageStart = from;
  let bodyStart = from;
  let firstLine: u32 = 1;
  let line: u32 = 0;
  let nextBreak: u32 = 0;
  let followsBlank = false;
  for (let at = from; at < to; ) {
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
}
