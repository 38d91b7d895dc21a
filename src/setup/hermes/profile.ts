// Hermes' own files: which profile it uses, and what a profile's `.env` and `config.yaml` say.

import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { CORE_SCHEMA, load } from 'js-yaml';
import { type Environment, hermesHome } from '../../config/folders.js';
import { type LoadedSettings, loadSettings } from '../../config/load.js';
import { readYaml } from '../../config/sources.js';
import { NodeSearchError } from '../../support/errors.js';
import { isJsonObject, type Json } from '../../support/json.js';
import { hostEnvironment } from '../access.js';
import { readBytes } from '../plan/changes.js';
import { shellCommand } from '../shell.js';

export const PLUGIN_NAME = 'node-search';
const PROFILE_NAME = /^[\p{L}\p{N}][\p{L}\p{N}_.-]*$/u;

export interface Profile {
  readonly name: string;
  readonly home: string;
  /** What our command and Hermes' need in order to mean this profile. */
  readonly flags: readonly string[];
}

export const pluginFolder = (home: string): string => path.join(home, 'plugins', PLUGIN_NAME);

/** The home of the default profile, even when HERMES_HOME names another. */
export function topHome(env: Environment): string {
  const home = hermesHome(env);
  return path.basename(path.dirname(home)) === 'profiles' ? path.dirname(path.dirname(home)) : home;
}

/** The one that `hermes` uses without a flag: that of HERMES_HOME, else the choice of `hermes profile use`. */
export function activeProfileName(env: Environment): string {
  if (hermesHome(env) !== topHome(env)) return path.basename(hermesHome(env));
  const chosen = readBytes(path.join(topHome(env), 'active_profile'))
    ?.toString()
    .trim()
    .toLowerCase();
  return chosen && PROFILE_NAME.test(chosen) ? chosen : 'default';
}

export function profileNamed(name: string, env: Environment): Profile {
  if (!PROFILE_NAME.test(name)) {
    const problem = `--profile ${JSON.stringify(name)} is not a profile's name. Use letters, digits, - and _.`;
    throw new NodeSearchError('invalid_argument', problem);
  }
  const home = name === 'default' ? topHome(env) : path.join(topHome(env), 'profiles', name);
  return { name, home, flags: name === 'default' && activeProfileName(env) === name ? [] : ['--profile', name] };
}

export const enableCommand = ({ flags }: Profile): string =>
  shellCommand(['hermes', 'plugins', 'enable', PLUGIN_NAME, ...flags]);

const ASSIGNMENT = /^\uFEFF?[ \t]*(?:export[ \t]+)?(\w+)[ \t]*=(?:[ \t]*"((?:\\.|[^"\\])*)"|[ \t]*'([^']*)'|(.*))/gm;

/** Ours among the variables in a profile's `.env`, which also holds its secrets. A `#` after a space starts a comment. */
export function profileVariables(home: string): Environment {
  const assignments = [...(readBytes(path.join(home, '.env'))?.toString() ?? '').matchAll(ASSIGNMENT)];
  return Object.fromEntries(
    assignments
      .filter(([, name = '']) => /^NODE_SEARCH_|^OBSIDIAN_VAULT_PATH$/.test(name))
      .map(([, name, double, single, bare]) => [
        name,
        double?.replace(/\\(["\\])/g, '$1') ?? single ?? bare?.replace(/[ \t]#.*/, '').trim(),
      ]),
  );
}

/** The settings that the plugin has in the profile at `home`. */
export function profileSettings(home: string, env: Environment): LoadedSettings {
  const variables = { ...profileVariables(home), HERMES_HOME: home };
  return loadSettings({ env: hostEnvironment(env, variables), cwd: home, underHermes: true });
}

export const hermesSettingsFile = (home: string): string => path.join(home, 'config.yaml');

function enabledPlugins(settings: unknown): Json[] {
  const plugins = isJsonObject(settings) ? settings.plugins : undefined;
  return isJsonObject(plugins) && Array.isArray(plugins.enabled) ? plugins.enabled : [];
}

export function isEnabled(home: string): boolean {
  return enabledPlugins(readYaml(hermesSettingsFile(home), false)).includes(PLUGIN_NAME);
}

const ITEM = `["']?${PLUGIN_NAME}["']?`;
/** The ways in which a list can hold our name, each with what takes its place. */
const SPELLINGS: readonly (readonly [RegExp, string])[] = [
  [new RegExp(String.raw`^[ \t]*- +${ITEM}[ \t]*(?:#.*)?(?:\r?\n|$)`, 'gm'), ''],
  [new RegExp(String.raw`(?<=enabled:)\s+- +${ITEM}`, 'g'), ' []'],
  [new RegExp(String.raw`,\s*${ITEM}(?=\s*[,\]])|(?<=\[\s*)${ITEM}\s*,?\s*`, 'g'), ''],
];

function parsed(text: string): unknown {
  try {
    return load(text, { schema: CORE_SCHEMA });
  } catch {
    return undefined;
  }
}

/**
 * The text of Hermes' settings without our name among the enabled plugins. Each cut is read back, and counts only if
 * nothing else has changed. Null if there is no such cut.
 */
export function withPluginDisabled(text: string): string | null {
  const wanted = parsed(text);
  const enabled = enabledPlugins(wanted);
  if (!enabled.includes(PLUGIN_NAME)) return text;
  enabled.splice(enabled.indexOf(PLUGIN_NAME), 1);
  const cuts = SPELLINGS.flatMap(([spelling, filler]) =>
    [...text.matchAll(spelling)].map(
      ({ index, 0: cut }) => text.slice(0, index) + filler + text.slice(index + cut.length),
    ),
  );
  return cuts.find((cut) => isDeepStrictEqual(parsed(cut), wanted)) ?? null;
}
