import { NodeSearchError } from '../../support/errors.js';
import type { JsonObject } from '../../support/json.js';
import { isAbsent, suggest, toBoolean, toChoice, toInteger, toObject, toObjects, toText, toTexts } from './coerce.js';
import type { ArgumentsOf, Parameter, ParameterTable } from './parameters.js';
import { portugueseParameters } from './portuguese.js';
import { quote } from './render.js';

interface Spelling {
  readonly name: string;
  readonly parameter: Parameter;
  readonly kind: 'english' | 'portuguese' | 'alias';
}

const spellingsByTable = new WeakMap<ParameterTable, Map<string, Spelling>>();

function spellingsOf(table: ParameterTable): Map<string, Spelling> {
  let spellings = spellingsByTable.get(table);
  if (spellings) return spellings;
  spellings = new Map();
  const portuguese = [...portugueseParameters(table)];
  for (const [name, parameter] of Object.entries(table)) {
    spellings.set(name, { name, parameter, kind: 'english' });
    for (const alias of parameter.aliases ?? []) spellings.set(alias, { name, parameter, kind: 'alias' });
    for (const [word, meaning] of portuguese) {
      if (meaning === name) spellings.set(word, { name, parameter, kind: 'portuguese' });
    }
  }
  spellingsByTable.set(table, spellings);
  return spellings;
}

/** Turns what a caller sent into what a tool receives. One reader serves one call. */
export class ArgumentReader {
  /** True once any Portuguese name was met, at any depth. */
  sawPortuguese = false;

  read<Table extends ParameterTable>(table: Table, sent: unknown): ArgumentsOf<Table> {
    const args = this.givenValues(table, isAbsent(sent) ? {} : toObject('The arguments', sent));
    for (const [name, parameter] of Object.entries(table)) {
      if (args[name] !== undefined) continue;
      if ('default' in parameter) args[name] = parameter.default;
      else if (parameter.required) {
        const purpose = parameter.whenMissing?.advice ?? parameter.description ?? parameter.help ?? '';
        throw new NodeSearchError(
          parameter.whenMissing?.code ?? 'invalid_argument',
          `${name} is required. ${purpose}`.trim(),
        );
      }
    }
    return args as ArgumentsOf<Table>;
  }

  private givenValues(table: ParameterTable, sent: JsonObject): Record<string, unknown> {
    const spellings = spellingsOf(table);
    const current: Record<string, unknown> = {};
    const aliased: Record<string, unknown> = {};
    for (const [key, raw] of Object.entries(sent)) {
      const spelling = spellings.get(key);
      if (spelling?.kind === 'portuguese') this.sawPortuguese = true;
      if (isAbsent(raw)) continue;
      if (!spelling) {
        const advice = suggest(key, Object.keys(table));
        throw new NodeSearchError('invalid_argument', `Unknown parameter ${quote(key)}. ${advice}`);
      }
      const { name, parameter, kind } = spelling;
      const value = this.coerce(key, raw, parameter);
      if (value === undefined) continue;
      const values = kind === 'alias' ? aliased : current;
      if (name in values && JSON.stringify(values[name]) !== JSON.stringify(value)) {
        const both = `${quote(values[name])} and ${quote(value)}`;
        throw new NodeSearchError('invalid_argument', `${name} was given under two names, as ${both}. Keep one.`);
      }
      values[name] = value;
    }
    return Object.assign(aliased, current);
  }

  private coerce(name: string, value: unknown, parameter: Parameter): unknown {
    switch (parameter.type) {
      case 'string':
        return toText(name, value);
      case 'integer':
        return toInteger(name, value, parameter);
      case 'boolean':
        return toBoolean(name, value);
      case 'enum':
        return toChoice(name, value, parameter);
      case 'enums':
        return [...new Set(toTexts(name, value, true).map((item) => toChoice(name, item, parameter)))];
      case 'strings':
        return toTexts(name, value, parameter.splitAtCommas === true);
      case 'object':
        return toObject(name, value);
      case 'objects':
        return toObjects(name, value, parameter.maxItems).map((item) => this.read(parameter.fields, item));
    }
  }
}
