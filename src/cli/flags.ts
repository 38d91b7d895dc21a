import { type Command, Option } from 'commander';
import type { Parameter, ParameterTable } from '../tools/call/parameters.js';
import { collect } from './shared-flags.js';

// Flags only gather text. The tool's own coercion checks it, so the command line and the hosts refuse alike.

export function flagOf(parameterName: string): string {
  return `--${parameterName.replaceAll('_', '-')}`;
}

const PLACEHOLDERS = {
  string: '<text>',
  integer: '<n>',
  enum: '<value>',
  enums: '<values>',
  strings: '<text>',
  object: '<json>',
  objects: '<json>',
} as const;

function describe(parameter: Parameter, table: ParameterTable): string {
  const prose = (parameter.help ?? parameter.description ?? '').replace(/`(\w+)`/g, (quoted, name: string) =>
    Object.hasOwn(table, name) ? flagOf(name) : quoted,
  );
  const notes = [
    'values' in parameter && parameter.values.join(', '),
    parameter.type === 'strings' && 'repeatable',
    parameter.type !== 'boolean' && 'default' in parameter && parameter.default && `default: ${parameter.default}`,
  ].filter(Boolean);
  return notes.length > 0 ? `${prose} (${notes.join('; ')})`.trim() : prose;
}

function optionsFor(name: string, parameter: Parameter, description: string): Option[] {
  const flag = flagOf(name);
  if (parameter.type === 'boolean') {
    const [on, off] = [
      new Option(flag, description),
      new Option(flag.replace('--', '--no-'), `The opposite of ${flag}.`),
    ];
    if (parameter.default === undefined) return [on, off];
    if (parameter.default) off.description = `Turn off: ${description || name}`;
    return [on.hideHelp(parameter.default), off.hideHelp(!parameter.default)];
  }
  const isBareFlagToo = parameter.type === 'integer' && parameter.whenTrue !== undefined;
  const option = new Option(`${flag} ${isBareFlagToo ? '[n]' : PLACEHOLDERS[parameter.type]}`, description);
  if (parameter.type !== 'strings' && parameter.type !== 'enums') return [option];
  const splits = parameter.type === 'enums' || parameter.splitAtCommas;
  const gather = (text: string, earlier?: string[]) =>
    splits ? [...(earlier ?? []), ...text.split(',').map((piece) => piece.trim())] : collect(text, earlier);
  return [option.argParser(gather)];
}

/** Gives `command` a flag for each parameter but those `omitted`. The result reads them back as a tool's arguments. */
export function addFlags(
  command: Command,
  table: ParameterTable,
  omitted: readonly string[],
): () => Record<string, unknown> {
  const attributes = new Map<string, string>();
  for (const [name, parameter] of Object.entries(table)) {
    if (omitted.includes(name)) continue;
    for (const option of optionsFor(name, parameter, describe(parameter, table))) {
      command.addOption(option);
      attributes.set(name, option.attributeName());
    }
  }
  return () => {
    const given = [...attributes].map(([name, attribute]) => [name, command.getOptionValue(attribute)]);
    return Object.fromEntries(given.filter(([, value]) => value !== undefined));
  };
}
