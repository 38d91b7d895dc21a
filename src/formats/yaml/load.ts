import { CORE_SCHEMA, load, Type, types, YAMLException } from 'js-yaml';
import { isJsonObject, type Json, type JsonObject } from '../../support/json.js';
import { lazy } from '../../support/lazy.js';
import { LIMITS } from '../../support/limits.js';

export interface Problem {
  readonly kind: 'syntax' | 'alias' | 'limit';
  /** Counts from 0. Absent when the text parsed and its values are at fault. */
  readonly line?: number;
  readonly message: string;
}

const TOO_DEEP: Problem = {
  kind: 'limit',
  message: `values nest past the limit of ${LIMITS.frontmatterDepth} levels, or an alias holds itself`,
};
const TOO_MANY: Problem = {
  kind: 'limit',
  message: `frontmatter passes the limit of ${LIMITS.frontmatterValues} values or ${LIMITS.frontmatterBytes / 1024} KB once aliases are expanded`,
};
const PLACEHOLDER: Problem = { kind: 'syntax', message: 'a {{placeholder}} is not valid YAML; put it in quotes' };
const NOT_A_MAPPING: Problem = { kind: 'syntax', message: 'expected "key: value"' };

/** What js-yaml makes of a mapping in the place of a key, which is how it reads `{{date}}`. */
const MAPPING_AS_KEY = '[object Object]';

/** Plainer words for the parser's reasons. The first two also cover every reason that quotes the note. */
const REWORDINGS: [reason: RegExp, message: string][] = [
  [/alias/, 'a value that starts with * names no anchor; put it in quotes'],
  [/\btag\b/, 'a value that starts with ! is read as a YAML type; put it in quotes'],
  [/^duplicated/, 'duplicate key; keep one of the two'],
  [/^bad indentation of a mapping/, 'bad indentation, or a value that needs quotes (as one that holds ": " does)'],
  [/quoted scalar/, 'a quote is never closed'],
  [/flow collection/, 'a bracket is never closed, or a comma is missing inside it'],
  [/^tab characters/, 'a tab is used to indent; use spaces'],
];

/** Numbers that JSON would change stay text: `.inf`, `.nan`, ids past 2^53, and codes such as `007`. */
function exactNumbers(name: 'int' | 'float'): Type {
  const type = types[name];
  return new Type(`tag:yaml.org,2002:${name}`, {
    kind: 'scalar',
    resolve: (text) => type.resolve(text),
    construct: (text: string) => {
      const number: number = type.construct(text);
      return Math.abs(number) <= Number.MAX_SAFE_INTEGER && !/^[-+]?0\d/.test(text) ? number + 0 : text;
    },
  });
}

const schema = lazy(() => CORE_SCHEMA.extend({ implicit: [exactNumbers('int'), exactNumbers('float')] }));

/** What one note's values may still take. Aliases are counted each time that they are used. */
export class Budget {
  private values: number = LIMITS.frontmatterValues;
  private characters: number = LIMITS.frontmatterBytes;

  get isSpent(): boolean {
    return this.values < 0 || this.characters < 0;
  }

  /** Charges for everything inside `container`. The depth limit also ends a cycle. */
  charge(container: Json[] | JsonObject, depth = 1): Problem | undefined {
    if (depth > LIMITS.frontmatterDepth) return TOO_DEEP;
    if (!Array.isArray(container)) {
      if (Object.hasOwn(container, MAPPING_AS_KEY)) return PLACEHOLDER;
      for (const key in container) this.characters -= key.length;
    }
    for (const value of Array.isArray(container) ? container : Object.values(container)) {
      this.values--;
      if (typeof value === 'string') this.characters -= value.length;
      if (this.isSpent) return TOO_MANY;
      const problem = typeof value === 'object' && value !== null ? this.charge(value, depth + 1) : undefined;
      if (problem) return problem;
    }
    return undefined;
  }
}

export function isProblem(loaded: { values: JsonObject } | Problem): loaded is Problem {
  return 'message' in loaded;
}

export function loadMapping(yaml: string, budget: Budget): { values: JsonObject } | Problem {
  let values: unknown;
  try {
    values = load(yaml, { schema: schema() }) ?? {};
  } catch (error) {
    if (error instanceof YAMLException) return problemOf(error);
    throw error;
  }
  return isJsonObject(values) ? (budget.charge(values) ?? { values }) : NOT_A_MAPPING;
}

function problemOf({ reason, mark }: YAMLException): Problem {
  const line = mark?.line;
  if (reason.startsWith('nesting exceeded')) return { ...TOO_DEEP, line };
  const message = REWORDINGS.find(([pattern]) => pattern.test(reason))?.[1] ?? reason;
  return { kind: reason.startsWith('unidentified alias') ? 'alias' : 'syntax', line, message };
}
