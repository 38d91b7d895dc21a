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

/** Both `--flag` and `--no-flag` work. Help shows the one that changes something, or that the description is about. */
function switchesFor(flag: string, byDefault: boolean | undefined, description: string): Option[] {
  const [, whenOff] = /^false:? (.*)/s.exec(description) ?? [];
  const showsOff = byDefault === true || whenOff !== undefined;
  const offDescription = whenOff
    ? `This ${whenOff}`
    : `Do not ${description.replace(/^./, (first) => first.toLowerCase())}`;
  return [
    new Option(flag, description).hideHelp(showsOff),
    new Option(flag.replace('--', '--no-'), offDescription).hideHelp(!showsOff),
  ];
}

function optionsFor(name: string, parameter: Parameter, description: string): Option[] {
  const flag = flagOf(name);
  if (parameter.type === 'boolean') return switchesFor(flag, parameter.default, description);
  const isBareFlagToo = parameter.type === 'integer' && parameter.whenTrue !== undefined;
  const option = new Option(`${flag} ${isBareFlagToo ? '[n]' : PLACEHOLDERS[parameter.type]}`, description);
  if (parameter.type !== 'strings' && parameter.type !== 'enums') return [option];
  const splits = parameter.type === 'enums' || parameter.splitAtCommas;
  const gather = (text: string, earlier?: string[]) =>
    splits ? [...(earlier ?? []), ...text.split(',').map((piece) => piece.trim())] : collect(text, earlier);
  return [option.argParser(gather)];
}

/**
 * Gives `command` a flag for each parameter. The result reads them back as a tool's arguments.
 * The parameter that the operands fill has one too, out of sight, because the tools' messages may name it.
 */
export function addFlags(command: Command, table: ParameterTable, filled?: string): () => Record<string, unknown> {
  const attributes = new Map<string, string>();
  for (const [name, parameter] of Object.entries(table)) {
    // `--json` chooses between text and JSON here.
    if (name === 'compact') continue;
    for (const option of optionsFor(name, parameter, describe(parameter, table))) {
      command.addOption(name === filled ? option.hideHelp() : option);
      attributes.set(name, option.attributeName());
    }
  }
  return () => {
    const given = [...attributes].map(([name, attribute]) => [name, command.getOptionValue(attribute)]);
    return Object.fromEntries(given.filter(([, value]) => value !== undefined));
  };
}
