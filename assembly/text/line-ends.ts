import { Char, findByte, peek } from '../memory/bytes';

/** Turns CRLF and CR into LF, in place. Returns the new end. */
export function normalizeLineEnds(from: usize, to: usize): usize {
  let read = findByte(from, to, Char.CarriageReturn);
  let write = read;
  while (read < to) {
    read += peek(read + 1, to) === Char.LineFeed ? 2 : 1;
    store<u8>(write++, Char.LineFeed);
    const lineEnd = findByte(read, to, Char.CarriageReturn);
    memory.copy(write, read, lineEnd - read);
    write += lineEnd - read;
    read = lineEnd;
  }
  return write;
}
