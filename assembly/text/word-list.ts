import { SPELLING_SEPARATOR } from '../layout';
import { Char, findByte } from '../memory/bytes';
import { Vec } from '../memory/vec';
import { tokenize } from './tokenizer';

/** A tokenizer sink that writes terms as text. */
class WordList {
  out: Vec<u8> = changetype<Vec<u8>>(0);
  isName: bool = false;
  count: u32 = 0;

  word(term: usize, termEnd: usize, _from: usize, _to: usize, isPart: bool): void {
    if (isPart && this.isName) return;
    if (this.count++ > 0) this.out.push(<u8>(isPart ? Char.Tab : Char.Space));
    this.out.append(term, this.isName ? findByte(term, termEnd, SPELLING_SEPARATOR) : termEnd);
  }
}

const list = new WordList();

function write(from: usize, to: usize, out: Vec<u8>, isName: bool): void {
  list.out = out;
  list.isName = isName;
  list.count = 0;
  tokenize(from, to, list);
}

/** Appends the text's terms: a space before each further word, a tab before each part. */
export function appendTerms(from: usize, to: usize, out: Vec<u8>): void {
  write(from, to, out, false);
}

/** Appends the text's folded words with a space between them, which is how two names are compared. */
export function appendFoldedName(from: usize, to: usize, out: Vec<u8>): void {
  write(from, to, out, true);
}
