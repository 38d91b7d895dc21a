import { readFileSync } from 'node:fs';
import { brotliDecompressSync } from 'node:zlib';
import { Language, type Node, Parser } from 'web-tree-sitter';
import { packageFile } from '../../support/package-files.js';
import { definitionOf, SYNTAX, type Syntax } from './definitions.js';
import type { Grammar } from './grammars.js';
import { type CodeSymbol, splitName } from './symbol.js';

const CALLABLE = new Set(['function', 'method', 'constructor', 'property']);
const DATA = new Set(['variable', 'field', 'constant']);
const TYPES = new Set(['class', 'interface', 'struct', 'record', 'trait', 'impl']);
const CLOSURES = ['arrow_function', 'function_expression', 'func_literal', 'lambda_expression'];
const COMMENTS = ['comment', 'line_comment', 'block_comment'];
/** Those that the grammars put beside a definition; the other languages' are inside it. */
const ATTRIBUTES = ['decorator', 'attribute_item'];

interface Scope {
  readonly symbol: CodeSymbol;
  readonly endIndex: number;
  readonly isLocal: boolean;
}

let runtime: Promise<void> | undefined;
const languages = new Map<Grammar, Language>();

export async function parseSymbols(grammar: Grammar, source: string): Promise<CodeSymbol[]> {
  const language = await load(grammar);
  const parser = new Parser().setLanguage(language);
  const tree = parser.parse(grammar === 'cpp' ? withoutMarkerMacros(source) : source);
  try {
    return tree ? symbolsIn(tree.rootNode, SYNTAX[grammar], source) : [];
  } finally {
    tree?.delete();
    parser.delete();
  }
}

/** With no preprocessor, `class MY_API Widget {` reads as a function, and `Q_OBJECT` spoils the member below it. */
function withoutMarkerMacros(source: string): string {
  const inClassHead = /(?<=\b(?:class|struct) )[A-Z][A-Z\d_]+(?= (?!final\b)\w+(?: final)?\s*(?:\{|:(?!:)))/g;
  const alone = /^[ \t]*(?:Q_OBJECT|Q_GADGET|\w*_(?:BEGIN|END)_(?:DECLS|NAMESPACE))[ \t]*$/gm;
  const blank = (macro: string) => ' '.repeat(macro.length);
  return source.replace(inClassHead, blank).replace(alone, blank);
}

async function load(grammar: Grammar): Promise<Language> {
  runtime ??= Parser.init({ wasmBinary: unpack('runtime') });
  await runtime;
  const language = languages.get(grammar) ?? (await Language.load(unpack(grammar)));
  languages.set(grammar, language);
  return language;
}

function unpack(name: string): Buffer {
  return brotliDecompressSync(readFileSync(packageFile('dist', 'grammars', `${name}.wasm.br`)));
}

function symbolsIn(root: Node, syntax: Syntax, source: string): CodeSymbol[] {
  const preambles = preamblesIn(root, source);
  const symbols: CodeSymbol[] = [];
  const scopes: Scope[] = [];
  let closureEnd = 0;
  for (const node of nodesOf(root, [...new Set([...Object.keys(syntax.rules), ...CLOSURES])])) {
    if (CLOSURES.includes(node.type)) closureEnd = Math.max(closureEnd, node.endIndex);
    const definition = definitionOf(node, syntax);
    const names = splitName(definition?.name ?? '');
    if (!definition || names.length === 0) continue;
    while (node.startIndex >= (scopes.at(-1)?.endIndex ?? Number.POSITIVE_INFINITY)) scopes.pop();
    const { symbol: outer, isLocal = false } = scopes.at(-1) ?? {};
    if (isLocal && DATA.has(definition.kind)) continue;

    const isMember = TYPES.has(outer?.kind ?? '');
    const kind = isMember && definition.kind === 'function' ? 'method' : definition.kind;
    // Functions in a closure stay in the outline: older scripts wrap the whole file in one.
    const isInnerData = DATA.has(kind) && (isMember || node.startIndex < closureEnd);
    const whole = withWrappers(node, syntax);
    // In `typedef struct Node {…} Node`, one symbol is enough.
    const isRepeat = outer?.kind === 'type' && outer.path.at(-1) === names[0] && whole.id !== node.id;
    if (isRepeat) continue;
    let start = whole.startPosition.row + 1;
    while (preambles.has(start - 1)) start = preambles.get(start - 1) ?? 0;
    const symbol: CodeSymbol = {
      path: [...(outer?.path ?? []), ...names],
      kind,
      level: scopes.length + 1,
      minor: isLocal || kind === 'field' || kind === 'prototype' || isInnerData,
      start,
      end: lastLineOf(whole),
    };
    symbols.push(symbol);
    scopes.push({ symbol, endIndex: node.endIndex, isLocal: isLocal || isInnerData || CALLABLE.has(kind) });
  }
  return symbols;
}

/** Keywords share their type's name with the nodes that they start (`class`, `module`), but are not named. */
function nodesOf(root: Node, types: string[]): Node[] {
  return root.descendantsOfType(types).filter((node): node is Node => node?.isNamed === true);
}

/** A wrapper around several definitions, such as Go's `const (…)`, belongs to none of them. */
function withWrappers(node: Node, { wrappers }: Syntax): Node {
  let whole = node;
  for (let parent = node.parent; parent && wrappers.includes(parent.type); parent = parent.parent) {
    if (parent.child(1)?.type === '(') break;
    whole = parent;
  }
  return whole;
}

/** For each comment or attribute that has its lines to itself: its first line, by its last. */
function preamblesIn(root: Node, source: string): Map<number, number> {
  const lines = source.split('\n');
  const preambles = new Map<number, number>();
  for (const node of nodesOf(root, [...COMMENTS, ...ATTRIBUTES])) {
    const { row, column } = node.startPosition;
    let last = lastLineOf(node);
    const after = node.endPosition.row < last ? (lines[last - 1] ?? '').slice(node.endPosition.column) : '';
    const isAlone = lines[row]?.search(/\S/) === column && /^\s*($|\/\/|#|@[\w.]+(\(.*\))?\s*$)/.test(after);
    // `//!` documents the Rust module around it.
    if (!isAlone || (node.type === 'line_comment' && node.text.startsWith('//!'))) continue;
    // A blank line parts a plain comment from what follows, but not a doc comment, unless it heads the file.
    const isDocComment = row > 0 && /^(\/\*\*|\/\/\/)\s/.test(node.text);
    if (isDocComment || ATTRIBUTES.includes(node.type)) while (lines[last]?.trim() === '') last++;
    preambles.set(last, row + 1);
  }
  return preambles;
}

/** A `#define` or a line comment ends after its line break. */
function lastLineOf({ startPosition, endPosition }: Node): number {
  return endPosition.column === 0 && endPosition.row > startPosition.row ? endPosition.row : endPosition.row + 1;
}
