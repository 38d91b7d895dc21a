/** One POSIX shell command with these exact words. Claude Code uses such a shell on Windows too. */
export function shellCommand(words: readonly string[]): string {
  return words.map((word) => (/^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`)).join(' ');
}

const PIECE = /'([^']*)'|"((?:[^"\\$`]|\\.)*)"|\\(.)|([^\s'"\\$`;&|<>(){}[\]*?~#]+)|([ \t]+)/y;

/**
 * The words at the start of a shell command, and the rest from the first character whose meaning only a shell
 * knows: a variable, a wildcard, a pipe or a redirection.
 */
export function leadingWords(command: string): { words: string[]; rest: string } {
  const words: string[] = [];
  let [wordStart, end, word] = [0, 0, ''];
  PIECE.lastIndex = 0;
  for (let piece = PIECE.exec(command); piece; piece = PIECE.exec(command)) {
    const [, single, double, escaped, plain, space] = piece;
    end = PIECE.lastIndex;
    if (space === undefined) word += single ?? escaped ?? plain ?? double?.replace(/\\(["\\$`])/g, '$1');
    else {
      if (piece.index > wordStart) words.push(word);
      [wordStart, word] = [end, ''];
    }
  }
  if (end < command.length) return { words, rest: command.slice(wordStart) };
  return { words: end > wordStart ? [...words, word] : words, rest: '' };
}
