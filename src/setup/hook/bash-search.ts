import path from 'node:path';
import { leadingWords } from '../shell.js';
import { type Dialect, type DiskSearch, globOfType, literalOf } from './disk-search.js';

/** What may follow a search without changing what it is for. */
const HARMLESS_TAIL = /^(?:2>\s*(?:\/dev\/null|&1)\s*)?(?:\|\s*(?:head|sort)(?:[ \t]+[\w-]+)*\s*)*$/;

/** Flags that change how matches are shown, or that narrow them in a way that ranking makes up for. */
const COSMETIC_FLAGS = new Set([
  ...'-i -n -l -H -I -s -S -w --ignore-case --smart-case --line-number --word-regexp'.split(' '),
  ...'--files-with-matches --with-filename --no-heading --no-messages --color=never --color=auto'.split(' '),
]);
const TAKES_VALUE = /^(-[egtABC]|--(?:regexp|glob|include|type|context))(?:=?(.+))?$/;

/** `-rni` as `-r -n -i`. */
const unbundle = (word: string): string[] =>
  /^-[a-zA-Z]{2,}$/.test(word) && !TAKES_VALUE.test(word) ? [...word.slice(1)].map((flag) => `-${flag}`) : [word];

/** Any flag that is not known here may change the meaning, and gives null. */
function searchOfGrep(program: 'grep' | 'rg', args: readonly string[]): DiskSearch | null {
  const [operands, patterns, globs]: [string[], string[], (string | undefined)[]] = [[], [], []];
  let dialect: Dialect = program === 'rg' ? 'extended' : 'basic';
  let [recursive, context, namesOnly] = [program === 'rg', false, false];
  const queue = args.flatMap(unbundle);
  for (let word = queue.shift(); word !== undefined; word = queue.shift()) {
    const [, option, attached] = TAKES_VALUE.exec(word) ?? [];
    const value = option ? (attached ?? queue.shift() ?? '') : '';
    if (option === '-e' || option === '--regexp') patterns.push(value);
    else if (option === '-t' || option === '--type') globs.push(globOfType(value));
    else if (option === '-g' || option === '--glob' || option === '--include') globs.push(value);
    else if (option) context = true;
    else if (word === '--') operands.push(...queue.splice(0));
    else if (word === '-F' || word === '--fixed-strings') dialect = 'fixed';
    else if (word === '--files') namesOnly = true;
    else if (program === 'grep' && word === '-E') dialect = 'extended';
    else if (program === 'grep' && /^(-r|-R|--recursive)$/.test(word)) recursive = true;
    else if (!word.startsWith('-')) operands.push(word);
    else if (!COSMETIC_FLAGS.has(word)) return null;
  }
  const pattern = namesOnly ? undefined : (patterns[0] ?? operands.shift());
  if (patterns.length > 1 || operands.length > 1 || globs.length > 1 || globs.includes(undefined)) return null;
  // grep with no file reads its standard input.
  if (!recursive && operands.length === 0) return null;
  const place = { path: operands[0] ?? '.', glob: globs[0] };
  if (namesOnly) return { ...place, glob: place.glob ?? '*' };
  const literal = pattern ? literalOf(pattern, dialect) : null;
  return literal && { ...literal, ...place, context };
}

function searchOfFind(args: readonly string[]): DiskSearch | null {
  const queue = [...args];
  const folder = queue[0]?.startsWith('-') ? '.' : (queue.shift() ?? '.');
  let [glob, shallow]: [string | undefined, boolean] = [undefined, false];
  while (queue.length > 0) {
    const [test, value] = queue.splice(0, 2);
    if ((test === '-name' || test === '-iname') && !glob) glob = value;
    else if (test === '-maxdepth' && value === '1') shallow = true;
    else if (test !== '-type' || value !== 'f') return null;
  }
  return { path: folder, glob: glob ?? '*', shallow };
}

function searchOfWords([program, ...args]: readonly string[]): DiskSearch | null {
  if (program === 'grep' || program === 'rg') return searchOfGrep(program, args);
  return program === 'find' ? searchOfFind(args) : null;
}

/** The search in a command that is one plain grep, rg or find, perhaps after a `cd`. */
export function searchOfBash(command: string, cwd: string): DiskSearch | null {
  const { words, rest } = leadingWords(command.trim());
  const [program, folder] = words;
  if (program === 'cd' && folder && words.length === 2 && rest.startsWith('&&')) {
    return searchOfBash(rest.slice(2), path.resolve(cwd, folder));
  }
  const search = HARMLESS_TAIL.test(rest) ? searchOfWords(words) : null;
  return search && { ...search, path: path.resolve(cwd, search.path) };
}
