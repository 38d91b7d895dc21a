import { serve } from './server.js';
import { tempFolder } from './temp-folder.js';

/** Every tool over a vault of these files. `optionsFor` gives further settings, knowing the root. */
export function vaultOf(files, optionsFor = (_root) => ({})) {
  const root = tempFolder(files);
  const server = serve(root, optionsFor(root));
  const text = (name, args = {}, conversation = '') => server.text(name, args, { conversation });
  const json = async (name, args = {}) => JSON.parse(await text(name, args));
  const paths = async (name, args = {}) => (await json(name, args)).results.map((result) => result.path);
  return { root, text, json, paths };
}

/** One tool over a vault of these files, with its answers parsed. */
export function toolOn(name, files) {
  const { json } = vaultOf(files);
  return (args) => json(name, args);
}

export const many = (count, make) => Object.fromEntries(Array.from({ length: count }, (_, index) => make(index)));

/** Everything that some reader takes for the end of a line. */
const LINE_ENDS = new RegExp(`\\r\\n|[${String.fromCharCode(10, 11, 12, 13, 0x1c, 0x1d, 0x1e, 0x85, 0x2028, 0x2029)}]`);
const HEADER = /^\[\d+\] path=("(?:[^"\\]|\\.)*") date=(\S+) lines=(\d+)-(\d+) reference="(\w+)"$/;

/** Throws on a line that is neither a header, nor quoted, nor one of the tool's own sentences. */
export function excerptsOf(answer) {
  const excerpts = [];
  for (const line of answer.split(LINE_ENDS).slice(1)) {
    const [, path, date, first, last, reference] = HEADER.exec(line) ?? [];
    if (path) excerpts.push({ path: JSON.parse(path), date, first: +first, last: +last, reference, lines: [] });
    else if (line.startsWith('| ')) excerpts.at(-1).lines.push(line.slice(2));
    else if (!/^(hint: |No match|No entries)/.test(line)) throw new Error(`Outside the frame: ${line}`);
  }
  return excerpts;
}
