// Hermes' own `config.yaml`. An edit is made in its text, so that comments and layout stay, and is read back: it counts
// only if nothing else has changed.

import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { CORE_SCHEMA, dump, load } from 'js-yaml';
import { isJsonObject, type Json, type JsonObject } from '../../support/json.js';
import { lineEndOf, readBytes } from '../plan/changes.js';
import { PLUGIN_NAME } from './profile.js';
import { blockOf } from './profile-config.js';
import { readsFiles } from './toolsets.js';

/** Where a list stands, such as `plugins.enabled`. */
export type ListPath = readonly [section: string, key: string];

export const ENABLED_PLUGINS: ListPath = ['plugins', 'enabled'];
/** For each platform whose tools were ever saved, the toolsets that are on. */
const SAVED = 'platform_toolsets';
/** For each such platform, the plugins' toolsets that there were then. Any other plugin's toolset is on. */
const KNOWN = 'known_plugin_toolsets';

export const hermesSettingsFile = (home: string): string => path.join(home, 'config.yaml');

/** Empty if the text is no mapping. */
function parsed(text: string): JsonObject {
  try {
    const settings = load(text, { schema: CORE_SCHEMA });
    return isJsonObject(settings) ? settings : {};
  } catch {
    return {};
  }
}

export const hermesSettings = (home: string): JsonObject =>
  parsed(readBytes(hermesSettingsFile(home))?.toString() ?? '');

function sectionOf(settings: JsonObject, name: string): JsonObject {
  const section = settings[name];
  return isJsonObject(section) ? section : {};
}

function listAt(settings: JsonObject, [section, key]: ListPath): Json[] {
  const list = sectionOf(settings, section)[key];
  return Array.isArray(list) ? list : [];
}

export const isEnabled = (settings: JsonObject): boolean => listAt(settings, ENABLED_PLUGINS).includes(PLUGIN_NAME);

/** The platforms' lists that name our toolset. */
export function listsWithToolset(settings: JsonObject): ListPath[] {
  return [SAVED, KNOWN]
    .flatMap((section) => Object.keys(sectionOf(settings, section)).map((key): ListPath => [section, key]))
    .filter((list) => listAt(settings, list).includes(PLUGIN_NAME));
}

export const savesFileTools = (settings: JsonObject, platform: string): boolean =>
  listAt(settings, [SAVED, platform]).some((name) => readsFiles(String(name)));

/** The platforms whose saved tools lack Hermes' file tools. */
export function platformsWithoutFiles(settings: JsonObject): string[] {
  return Object.entries(sectionOf(settings, SAVED))
    .filter(([platform, saved]) => Array.isArray(saved) && !savesFileTools(settings, platform))
    .map(([platform]) => platform);
}

export const disablesFilesEverywhere = (settings: JsonObject): boolean =>
  listAt(settings, ['agent', 'disabled_toolsets']).includes('file');

export const listsToolset = (settings: JsonObject, platform: string, toolset: string): boolean =>
  listAt(settings, [SAVED, platform]).includes(toolset);

/** Whether Hermes has stored `toolset` for the platform, as on or as off. */
export const storesToolset = (settings: JsonObject, platform: string, toolset: string): boolean =>
  [SAVED, KNOWN].some((section) => listAt(settings, [section, platform]).includes(toolset));

/** The text with `toolset` turned off for these platforms, as `hermes tools` records that. Null if it cannot be edited. */
export function withToolsetOff(text: string, toolset: string, platforms: readonly string[]): string | null {
  const settings = parsed(text);
  const added = platforms.map((platform) => [platform, [...listAt(settings, [KNOWN, platform]), toolset]]);
  const section = { [KNOWN]: { ...sectionOf(settings, KNOWN), ...Object.fromEntries(added) } };
  const lineEnd = lineEndOf(text);
  const block = dump(section).trimEnd().replaceAll('\n', lineEnd);
  const edited = blockOf(KNOWN).test(text)
    ? text.replace(blockOf(KNOWN), () => block)
    : text + (text.endsWith('\n') ? '' : lineEnd) + block + lineEnd;
  return isDeepStrictEqual(parsed(edited), { ...settings, ...section }) ? edited : null;
}

const ITEM = `["']?${PLUGIN_NAME}["']?`;
/** The ways in which a list can hold our name, each with what takes its place. */
const SPELLINGS: readonly (readonly [RegExp, string])[] = [
  [new RegExp(String.raw`^[ \t]*- +${ITEM}[ \t]*(?:#.*)?(?:\r?\n|$)`, 'gm'), ''],
  [new RegExp(String.raw`(?<=:)\s+- +${ITEM}`, 'g'), ' []'],
  [new RegExp(String.raw`,\s*${ITEM}(?=\s*[,\]])|(?<=\[\s*)${ITEM}\s*,?\s*`, 'g'), ''],
];

/** The text without our name in one list. Null if it cannot be edited. */
export function withoutOurName(text: string, list: ListPath): string | null {
  const wanted = parsed(text);
  const names = listAt(wanted, list);
  if (!names.includes(PLUGIN_NAME)) return text;
  names.splice(names.indexOf(PLUGIN_NAME), 1);
  const cuts = SPELLINGS.flatMap(([spelling, filler]) =>
    [...text.matchAll(spelling)].map(
      ({ index, 0: cut }) => text.slice(0, index) + filler + text.slice(index + cut.length),
    ),
  );
  return cuts.find((cut) => isDeepStrictEqual(parsed(cut), wanted)) ?? null;
}
