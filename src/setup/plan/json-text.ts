import { isDeepStrictEqual } from 'node:util';
import { type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { NodeSearchError } from '../../support/errors.js';
import type { Json } from '../../support/json.js';
import { lineEndOf } from './changes.js';

export type JsonPath = readonly (string | number)[];

const endOf = (node: Node): number => node.offset + node.length;

function childOf(node: Node | undefined, key: string | number): Node | undefined {
  if (typeof key === 'number') return node?.type === 'array' ? node.children?.[key] : undefined;
  // Of two equal keys, the hosts read the last.
  const property = node?.type === 'object' ? node.children?.findLast((one) => one.children?.[0]?.value === key) : null;
  return property?.children?.[1];
}

/**
 * A person's JSON file, edited in place: no character outside the value that is set or removed changes, and
 * removing what was added gives the same text again. (jsonc-parser's own edits reformat the neighbouring lines.)
 */
export class JsonText {
  readonly file: string;
  readonly #indent: string;
  readonly #lineEnd: string;
  #text: string;
  #root: Node;

  /** A missing or blank file counts as an empty object. */
  constructor(file: string, text: string | null) {
    this.file = file;
    this.#text = text?.trim() ? text : '{}\n';
    this.#indent = /^[ \t]+(?=")/m.exec(this.#text)?.[0] ?? '  ';
    this.#lineEnd = lineEndOf(this.#text);
    this.#root = this.#parse();
    this.expect([], 'object');
  }

  get text(): string {
    return this.#text;
  }

  get(path: JsonPath): Json | undefined {
    const source = this.sourceOf(path);
    return source === undefined ? undefined : JSON.parse(source);
  }

  /** A value as it is spelled in the file. */
  sourceOf(path: JsonPath): string | undefined {
    const node = this.#find(path);
    return node && this.#text.slice(node.offset, endOf(node));
  }

  isEmpty(path: JsonPath): boolean {
    return this.#find(path)?.children?.length === 0;
  }

  /** Refuses a value of another type at `path`. No value at all is fine. */
  expect(path: JsonPath, type: 'object' | 'array'): void {
    if (path.length > 0 && typeof path.at(-1) === 'string') this.expect(path.slice(0, -1), 'object');
    const node = this.#find(path);
    if (!node || node.type === type) return;
    throw this.#refusal(node.offset, `${path.join('.') || 'the top level'} must be an ${type}, not ${node.type}`);
  }

  /** Makes the objects and arrays that lead to `path`. An index past the end of an array appends. */
  set(path: JsonPath, value: Json): void {
    const node = this.#find(path);
    if (node) {
      if (!isDeepStrictEqual(this.get(path), value))
        this.restore(path, this.#spell(value, this.#marginAt(node.offset)));
      return;
    }
    const [above, key] = [path.slice(0, -1), path.at(-1) ?? ''];
    this.expect(above, typeof key === 'number' ? 'array' : 'object');
    const parent = this.#find(above);
    if (parent) this.#append(parent, typeof key === 'number' ? '' : `${JSON.stringify(key)}: `, value);
    else this.set(above, typeof key === 'number' ? [value] : { [key]: value });
  }

  /** Puts back, over an existing value, what `sourceOf` gave. */
  restore(path: JsonPath, source: string): void {
    const node = this.#find(path);
    if (node) this.#splice(node.offset, endOf(node), source);
  }

  remove(path: JsonPath): void {
    const value = this.#find(path);
    const member = value?.parent?.type === 'property' ? value.parent : value;
    const parent = member?.parent;
    if (!member || !parent?.children) return;
    const index = parent.children.indexOf(member);
    const [previous, next] = [parent.children[index - 1], parent.children[index + 1]];
    if (previous) this.#splice(endOf(previous), endOf(member), '');
    else if (next) this.#splice(member.offset, next.offset, '');
    else this.#splice(parent.offset + 1, endOf(parent) - 1, '');
  }

  #append(parent: Node, label: string, value: Json): void {
    const last = parent.children?.at(-1);
    if (!last) {
      const margin = this.#marginAt(parent.offset);
      const inner = margin + this.#indent;
      const member = `${this.#lineEnd}${inner}${label}${this.#spell(value, inner)}${this.#lineEnd}${margin}`;
      this.#splice(parent.offset + 1, endOf(parent) - 1, member);
      return;
    }
    const onOneLine = !this.#text.slice(parent.offset, last.offset).includes('\n');
    const margin = this.#marginAt(last.offset);
    const member = onOneLine
      ? ` ${label}${JSON.stringify(value)}`
      : `${this.#lineEnd}${margin}${label}${this.#spell(value, margin)}`;
    this.#splice(endOf(last), endOf(last), `,${member}`);
  }

  #spell(value: Json, margin: string): string {
    return JSON.stringify(value, null, this.#indent).replaceAll('\n', this.#lineEnd + margin);
  }

  #marginAt(offset: number): string {
    return /^[ \t]*/.exec(this.#text.slice(this.#text.lastIndexOf('\n', offset) + 1))?.[0] ?? '';
  }

  #find(path: JsonPath): Node | undefined {
    return path.reduce<Node | undefined>(childOf, this.#root);
  }

  #splice(start: number, end: number, insert: string): void {
    this.#text = this.#text.slice(0, start) + insert + this.#text.slice(end);
    this.#root = this.#parse();
  }

  #parse(): Node {
    const errors: ParseError[] = [];
    // A space in place of the byte order mark keeps every offset true.
    const root = parseTree(this.#text.replace(/^\uFEFF/, ' '), errors, { disallowComments: true });
    const [first] = errors;
    if (root && !first) return root;
    const code = first ? printParseErrorCode(first.error) : 'ValueExpected';
    throw this.#refusal(first?.offset ?? 0, `invalid JSON (${code.replace(/\B[A-Z]/g, ' $&').toLowerCase()})`);
  }

  #refusal(offset: number, problem: string): NodeSearchError {
    const lines = this.#text.slice(0, offset).split('\n');
    const where = `line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
    return new NodeSearchError('invalid_config', `${this.file}, ${where}: ${problem}. Mend the file, then try again.`);
  }
}
