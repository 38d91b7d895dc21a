import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type Environment, expandPath } from '../../config/folders.js';
import { type Entry, entriesOf, packageDefaults, readYaml, type SettingKey } from '../../config/sources.js';
import { isJsonObject, type Json, type JsonObject } from '../../support/json.js';
import type { ProfileConfig } from './profile-config.js';

const PATH_KEYS: readonly SettingKey[] = ['roots', 'cache'];

/** This release's defaults by their dotted keys, which a later release compares with to see what was edited. */
export function shippedDefaults(): JsonObject {
  return Object.fromEntries([...packageDefaults()].map(([key, { value }]) => [key, value as Json]));
}

/** A path relative to the plugin's folder would mean another place in the profile's file. */
function portable(key: SettingKey, { value, base }: Entry, env: Environment): unknown {
  const anchored = (item: unknown) => {
    const isRelative = typeof item === 'string' && !/^[~$]/.test(item) && (key === 'roots' || /[./\\]/.test(item));
    return isRelative ? expandPath(item, base, env) : item;
  };
  if (!PATH_KEYS.includes(key)) return value;
  return Array.isArray(value) ? value.map(anchored) : anchored(value);
}

function dotted(section: unknown, prefix: string): [string, Json][] {
  return Object.entries(isJsonObject(section) ? section : {}).flatMap(([name, value]): [string, Json][] =>
    isJsonObject(value) && !prefix ? dotted(value, `${name}.`) : [[prefix + name, value]],
  );
}

/** Keys are read one at a time, because another plugin's manifest may have keys that mean nothing here. */
function knownEntries(defaults: unknown, manifest: string, unknownKeys: string[]): [SettingKey, Entry][] {
  return dotted(defaults, '').flatMap(([spelling, value]) => {
    try {
      return [...entriesOf({ [spelling]: value }, manifest, path.dirname(manifest))];
    } catch {
      unknownKeys.push(spelling);
      return [];
    }
  });
}

/** Sets in `config` what the person changed in the installed plugin.yaml, and returns notes on it. */
export function moveEditedDefaults(
  manifest: string,
  shipped: JsonObject,
  config: ProfileConfig,
  env: Environment,
): string[] {
  const installed = readYaml(manifest, false);
  const unknownKeys: string[] = [];
  const edited = knownEntries(isJsonObject(installed) ? installed.defaults : null, manifest, unknownKeys).filter(
    ([key, { value }]) => !isDeepStrictEqual(value, shipped[key]),
  );
  // The profile's file already wins over an edited default, and must go on winning.
  const moved = edited.filter(([key]) => config.get(key) === undefined);
  const overruled = edited.filter((one) => !moved.includes(one));
  for (const [key, entry] of moved) config.set(key, portable(key, entry, env));

  const keysOf = (entries: typeof edited) => entries.map(([key]) => key);
  const note = (keys: string[], fate: string) =>
    keys.length > 0 ? [`From plugin.yaml, ${fate}: ${keys.join(', ')}.`] : [];
  return [
    ...note(keysOf(moved), `moved to ${config.file}`),
    ...note(keysOf(overruled), 'left behind, as config.yaml overrules them'),
    ...note(unknownKeys, 'left behind, as they are not settings'),
  ];
}
