// `OR`, `AND`, `NOT` and parentheses among the words that a task must hold.

import { foldAccents } from '../../support/text.js';
import { pathOf } from '../../vault/file-lookup.js';
import { parseQuery, type QueryFilter } from '../../vault/query/parse.js';
import { parseSearch, type Term } from '../../vault/query/syntax.js';
import { type TaskFilter, tagFilter, wordFilter } from './filters.js';

type Test = TaskFilter['passes'];

const LOGIC = /(?<![^\s()])(?:OR|AND|NOT)[\s(]|(?<!\S)-\(/;

/** Undefined for a query without them. */
export function logicFilter(label: string, query: string): TaskFilter | undefined {
  if (!LOGIC.test(query)) return undefined;
  // Inside parentheses every word is required, as it is in a task.
  const { terms } = parseSearch(`(${query})`, { hasWord: () => true, whyNoKey: () => undefined });
  return terms.length === 0 ? undefined : { label, passes: allOf(terms.map((term) => testOf(term))) };
}

function testOf(term: Term, subject?: QueryFilter['kind']): Test {
  if (term.kind === 'all' || term.kind === 'any') {
    const tests = term.of.map((part) => testOf(part, subject));
    return term.kind === 'all' ? allOf(tests) : (...task) => tests.some((test) => test(...task));
  }
  if (term.kind === 'not') {
    const test = testOf(term.of, subject);
    return (...task) => !test(...task);
  }
  if (term.kind === 'operator' && (term.operator === 'tag' || term.operator === 'path')) {
    return testOf(term.of, term.operator);
  }
  const text = term.kind === 'text' ? term.text : term.typed;
  if (subject === 'tag') return tagFilter(term.typed, text, false).passes;
  if (subject === undefined) return wordFilter(term.typed, parseQuery(term.typed).items).passes;
  const part = foldAccents(text);
  return (_task, note) => foldAccents(pathOf(note)).includes(part);
}

function allOf(tests: readonly Test[]): Test {
  return (...task) => tests.every((test) => test(...task));
}
