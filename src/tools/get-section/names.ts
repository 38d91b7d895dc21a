import { wholeBlock } from '../../formats/blocks.js';
import type { LineRange } from '../../formats/document.js';
import { findSections, type Section, sectionsOf } from '../../formats/headings.js';
import { findSymbols, joinOverloads } from '../../formats/symbols/find.js';
import { grammarOf, LANGUAGE_NAMES } from '../../formats/symbols/grammars.js';
import type { CodeSymbol } from '../../formats/symbols/symbol.js';
import { NodeSearchError } from '../../support/errors.js';
import type { Call } from '../call/call.js';
import { listNames } from '../call/name-list.js';
import { quote } from '../call/render.js';
import type { OpenFile } from '../files/open-file.js';
import { citedLine, type OutlineEntry, type Passage, pageAt } from './passage.js';

const NAMED_TWINS = 5;

/** An agent asks for an outline and then for symbols of the same file. */
let lastParsed: { path: string; source: string; symbols: CodeSymbol[] } | undefined;

/** Undefined for a file in no language that has a parser. */
async function symbolsOf({ path, lines }: OpenFile, call: Call): Promise<CodeSymbol[] | undefined> {
  const grammar = grammarOf(path);
  if (!grammar) return undefined;
  const source = lines.join('\n');
  if (lastParsed?.path !== path || lastParsed.source !== source) {
    const parser = await call.workspace.extractor();
    const symbols = await parser.symbols(grammar, source).catch((error: NodeSearchError) => {
      throw new NodeSearchError(error.code, `${path} could not be parsed: ${error.message}. Ask for lines instead.`);
    });
    lastParsed = { path, source, symbols };
  }
  return lastParsed.symbols;
}

function sectionsIn(file: OpenFile): Section[] {
  const sheets = file.format === 'xlsx' ? file.document?.parts : undefined;
  return sectionsOf(
    sheets?.map(({ name, line }) => ({ title: name, level: 1, line })) ?? file.headings,
    file.lines.length,
  );
}

/** Enough of its path to tell a method from its namesakes, without every namespace around it. */
const shortName = ({ path }: CodeSymbol) => path.slice(-2).join('.');
/** Prototypes too, since a C header has little else. */
const isListed = ({ minor, kind }: CodeSymbol) => !minor || kind === 'prototype';
const withParent = ({ title, parent }: Section) => (parent ? `${parent.title} > ${title}` : title);

export async function outlineOf(file: OpenFile, call: Call): Promise<OutlineEntry[]> {
  const lines = ({ start, end }: LineRange) => ({ line: citedLine(file, start), line_end: citedLine(file, end) });
  const symbols = await symbolsOf(file, call);
  if (!symbols) {
    return sectionsIn(file).map((section) => {
      return { level: section.level, title: section.title, ...lines(section), page: pageAt(file, section.start) };
    });
  }
  return joinOverloads(symbols)
    .filter(isListed)
    .map((symbol) => ({ level: symbol.level, title: shortName(symbol), kind: symbol.kind, ...lines(symbol) }));
}

export async function namedPassage(file: OpenFile, name: string, call: Call): Promise<Passage> {
  const symbols = await symbolsOf(file, call);
  if (symbols) {
    const matches = findSymbols(symbols, name).map((symbol) => ({ ...symbol, title: symbol.path.join('.') }));
    const listed = symbols.filter(isListed).map(shortName);
    return bestOf(file, matches, ({ title }) => title) ?? missing(file, 'symbol', name, listed, call);
  }
  if (file.format === 'text' || file.format === 'csv') {
    throw new NodeSearchError(
      'unsupported',
      `${file.path} has no headings, and symbols are parsed only in ${LANGUAGE_NAMES}. Find ${quote(name)} with ` +
        `${call.toolName('search')}, then pass ${call.argument('line_start')} and ${call.argument('line_end')}.`,
    );
  }
  const id = /^#?\^([\w-]+)$/.exec(name.trim())?.[1];
  if (id !== undefined) {
    const block = file.blocks.find((marked) => marked.id.toLowerCase() === id.toLowerCase());
    const range = block && wholeBlock(file.lines, file.headings, { start: block.firstLine, end: block.line });
    if (range) return { file, range, section: `^${block.id}` };
    const ids = file.blocks.map((marked) => `^${marked.id}`);
    return missing(file, 'block', `^${id}`, ids, call);
  }
  const sections = sectionsIn(file);
  const titles = sections.map(({ title }) => title);
  return bestOf(file, findSections(sections, name), withParent) ?? missing(file, 'heading', name, titles, call);
}

function bestOf<Match extends LineRange & { title: string }>(
  file: OpenFile,
  [best, ...others]: readonly Match[],
  describe: (match: Match) => string,
): Passage | undefined {
  if (!best) return undefined;
  const twins = others
    .slice(0, NAMED_TWINS)
    .map((twin) => `${quote(describe(twin))} (lines ${citedLine(file, twin.start)}-${citedLine(file, twin.end)})`);
  if (others.length > NAMED_TWINS) twins.push(`${others.length - NAMED_TWINS} more`);
  return {
    file,
    range: best,
    section: best.title,
    hints: twins.length > 0 ? [`Also matches ${twins.join(', ')}.`] : [],
  };
}

function missing(file: OpenFile, noun: string, name: string, names: readonly string[], call: Call): never {
  const advice =
    names.length > 0 ? listNames(name, `${noun}s`, names) : `It has none; pass ${call.argument('line_start')} instead.`;
  throw new NodeSearchError('not_found', `No ${noun} ${quote(name)} in ${file.path}. ${advice}`);
}
