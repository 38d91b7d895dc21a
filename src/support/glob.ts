import picomatch from 'picomatch';
import { messageOf, NodeSearchError } from './errors.js';
import { withinTimeLimit } from './time-limit.js';

const WILDCARD = /[*?]|\[[^[\]]+\]|\{[^{},]*,[^{}]*\}/;
/** Common in file names (`Plan (old)`, `C++`), and read by picomatch as a regular expression would. */
const NAME_PUNCTUATION = /[()|+"]/g;
/** `*.{md}` is a list of one for ripgrep, and plain text for picomatch. Both readings are kept. */
const ONE_CHOICE = /\{([^{},.]+)\}/g;

export function isGlob(text: string): boolean {
  return WILDCARD.test(text);
}

/**
 * The items whose path (with `/`) matches `glob`, in any case, dot files too. A glob without a slash is tried on the
 * file's name. One with a slash may start at any folder of the path, unless it starts with `/` or `./`.
 */
export function filterByGlob<T>(glob: string, items: Iterable<T>, pathOf: (item: T) => string): T[] {
  const all = [...items];
  const paths = all.map((item) => comparable(pathOf(item)).replace(/^\//, ''));
  return withinTimeLimit(glob, () => {
    const matches = compileGlob(glob);
    return all.filter((_, index) => matches(paths[index] ?? ''));
  });
}

/** No wildcard of picomatch matches a `..`, which starts the paths outside the current folder. So it is spelled `‥`. */
function comparable(path: string): string {
  return path.normalize('NFC').replace(/(?<![^/])\.\.(?=\/)/g, '\u2025');
}

function compileGlob(glob: string): (path: string) => boolean {
  const slashed = comparable(glob.replaceAll('\\', '/'));
  const fromTop = slashed.replace(/^\.?\//, '');
  const whole = (fromTop === slashed ? `**/${slashed}` : fromTop).replace(/(?<![^/])$/, '**');
  try {
    return picomatch(whole.replace(NAME_PUNCTUATION, '\\$&').replace(ONE_CHOICE, '{$1,\\{$1\\}}'), {
      nocase: true,
      dot: true,
      windows: false,
      noextglob: true,
      nonegate: true,
      posix: true,
    });
  } catch (error) {
    throw new NodeSearchError(
      'invalid_argument',
      `${JSON.stringify(glob)} is not a valid glob (${messageOf(error)}). Write one such as *.md or notes/**/plan*.`,
    );
  }
}
