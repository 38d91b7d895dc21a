import { existsSync, lstatSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type Environment, expandPath, hermesConfigFile } from '../../config/folders.js';
import type { Settings } from '../../config/settings.js';
import { hermesToolName } from '../../config/tool-names.js';
import { NodeSearchError } from '../../support/errors.js';
import { isJsonObject, type Json, type JsonObject } from '../../support/json.js';
import { packageFile } from '../../support/package-files.js';
import { truePath } from '../../support/true-path.js';
import { CONFIG, EXCLUSION_LISTS, listedIn, notesOnExclusions } from '../access.js';
import { isFolder, nearFolderHint } from '../folders.js';
import { newCopy, removedCopy, updatedCopy } from '../package-copy.js';
import { type Change, changeTo, type Plan, readText } from '../plan/changes.js';
import { JsonText } from '../plan/json-text.js';
import { removedSkill, usageSkillChanges, usageSkillFile } from '../skills.js';
import type { Offer } from '../usage.js';
import { moveEditedDefaults, shippedDefaults } from './edited-defaults.js';
import {
  activeProfileName,
  enableCommand,
  hermesSettingsFile,
  PLUGIN_NAME,
  type Profile,
  pluginFolder,
  profileNamed,
  profileSettings,
  profileVariables,
  withPluginDisabled,
} from './profile.js';
import { ProfileConfig } from './profile-config.js';

/** The keys of the profile's file that setup may set. */
const SET_KEYS = ['roots', 'excluded_folders', 'excluded_patterns'] as const;
type SetKey = (typeof SET_KEYS)[number];
/** For each key, what setup set and the lines that this replaced. */
type SetValues = { [Key in SetKey]?: { readonly set: Json; readonly before?: string } };

/** This record lies in the installed plugin, and shows that setup made the folder. Every later release must read version 1. */
type InstallRecord = SetValues & {
  readonly version: 1;
  /** The defaults as they were shipped. */
  readonly defaults: JsonObject;
  /** `__init__.py` reads this. Release 1.0.0 wrote none, and its tools were in `file`. */
  readonly toolset?: string;
};

const RECORD = 'install.json';
const PURPOSE = 'the built plugin, which needs no node_modules';

/** An earlier plugin is kept outside plugins/, since Hermes would otherwise load it too. */
const asideFolder = (home: string): string => path.join(home, 'node-search', 'earlier-plugin');
const isThere = (place: string): boolean => lstatSync(place, { throwIfNoEntry: false }) !== undefined;

function readRecord(home: string): InstallRecord | null {
  const file = path.join(pluginFolder(home), RECORD);
  if (!existsSync(file)) return null;
  const stored = new JsonText(file, readText(file)).get([]);
  if (isJsonObject(stored) && stored.version === 1 && isJsonObject(stored.defaults)) return stored as InstallRecord;
  throw new NodeSearchError('invalid_config', `${file} is not of version 1. Upgrade node-search, or delete that file.`);
}

/** A folder that setup made for a profile would keep `hermes profile create` from making it. */
export function profileToSetUp(name: string | undefined, env: Environment): Profile {
  const profile = profileNamed(name?.toLowerCase() ?? activeProfileName(env), env);
  if (profile.name === 'default' || isFolder(profile.home)) return profile;
  const repair = `Make it first: hermes profile create ${profile.name}`;
  throw new NodeSearchError(
    'not_found',
    `Hermes has no profile at ${profile.home}.${nearFolderHint(profile.home)} ${repair}`,
  );
}

/** Release 1.0.0 took a name in any case, and did not know of the active profile. What it installed is found too. */
function profileToClear(name: string | undefined, env: Environment): Profile {
  const meant = profileNamed(name?.toLowerCase() ?? activeProfileName(env), env);
  if (isThere(pluginFolder(meant.home))) return meant;
  const asReleased = profileNamed(name ?? (env.HERMES_HOME === meant.home ? meant.name : 'default'), env);
  const record = readRecord(asReleased.home);
  return record && record.toolset === undefined ? asReleased : meant;
}

/** Whether the plugin would find no notes in this profile, unless setup is given a root. */
export function lacksRoot({ home }: Profile, env: Environment): boolean {
  const config = new ProfileConfig(hermesConfigFile(home));
  moveEditedDefaults(path.join(pluginFolder(home), 'plugin.yaml'), shippedDefaults(), config, env);
  const isNamed =
    config.get('roots') || config.get('journal.vault') || profileSettings(home, env).sources.roots !== 'default';
  return !isNamed && !isFolder(path.join(home, 'brain'));
}

/** The vault that the person has named for Hermes' own Obsidian skill. */
export function obsidianVaultOf({ home }: Profile, env: Environment): string | undefined {
  const named = profileVariables(home).OBSIDIAN_VAULT_PATH || env.OBSIDIAN_VAULT_PATH;
  const folder = named && expandPath(named, home, { ...env, HERMES_HOME: home });
  return folder && isFolder(folder) ? truePath(folder) : undefined;
}

function setValue(config: ProfileConfig, key: SetKey, value: Json, values: SetValues): void {
  const earlier = values[key];
  const isStillOurs = earlier && isDeepStrictEqual(config.get(key), earlier.set);
  values[key] = { set: value, before: isStillOurs ? earlier.before : config.sourceOf(key) };
  config.set(key, value);
}

/** Adds the exclusions of setup's own environment to the profile's file, and says what is then kept out. */
function saveExclusions(config: ProfileConfig, values: SetValues, served: Settings, home: string, env: Environment) {
  const variables = profileVariables(home);
  const [excludedFolders = [], excludedPatterns = []] = EXCLUSION_LISTS.map((list) => {
    const inForce = served[list.field];
    const added = listedIn(env, list, served.roots).filter((item) => !inForce.includes(item));
    if (added.length === 0) return inForce;
    const overruling = [list.variable, CONFIG].find((name) => variables[name]);
    if (overruling) {
      const problem = `Cannot save the exclusion of ${added.join(', ')}: ${path.join(home, '.env')} sets ${overruling}.`;
      throw new NodeSearchError('invalid_config', `${problem} Add it there, then try again.`);
    }
    const all = [...new Set([...[config.get(list.key) ?? inForce].flat().map(String), ...added])];
    setValue(config, list.key, all, values);
    return all;
  });
  return notesOnExclusions({ excludedFolders, excludedPatterns });
}

/** A variable in the profile's `.env` wins over the file in which setup stores the roots. */
function overruledRoots(home: string): string[] {
  const variable = ['NODE_SEARCH_ALLOWED_ROOTS', CONFIG].find((name) => profileVariables(home)[name]);
  return variable ? [`These roots have no effect while ${path.join(home, '.env')} sets ${variable}.`] : [];
}

/** A folder that setup did not make, such as the Python plugin or a clone, is kept whole. */
function movedAside(home: string): Change[] {
  const [plugin, aside] = [pluginFolder(home), asideFolder(home)];
  if (!isThere(plugin)) return [];
  if (isThere(aside)) {
    const problem = `${plugin} was not installed by setup, and ${aside} holds an earlier one. Move or delete one of them.`;
    throw new NodeSearchError('denied', problem);
  }
  return [{ kind: 'move', path: plugin, to: aside, purpose: 'the plugin that is there now; --remove puts it back' }];
}

function installation(home: string, record: InstallRecord, isUpgrade: boolean): Change[] {
  const plugin = pluginFolder(home);
  const [file, after] = [path.join(plugin, RECORD), Buffer.from(`${JSON.stringify(record)}\n`)];
  const changes = isUpgrade
    ? [...updatedCopy(plugin, PURPOSE), ...changeTo(file, after, PURPOSE)]
    : [{ kind: 'file' as const, path: file, before: null, after, purpose: PURPOSE }, ...newCopy(plugin, PURPOSE)];
  return [...(isUpgrade ? [] : movedAside(home)), ...changes.map((change) => ({ ...change, partOf: plugin }))];
}

export const hermesOffer = ({ tools }: Settings): Offer => ({
  tools,
  toolName: hermesToolName,
  remark:
    'If they are not among your tools, find them with `tool_search`. For notes they do better than `search_files`.',
});

export function planHermes(profile: Profile, roots: string[], env: Environment): Plan {
  const { home } = profile;
  const plugin = pluginFolder(home);
  const config = new ProfileConfig(hermesConfigFile(home));
  const earlier = readRecord(home);
  // A clone in the plugin's place, or a link to one, is installed as it is.
  const isInPlace = existsSync(plugin) && realpathSync(plugin) === realpathSync(packageFile());
  const manifest = path.join(plugin, 'plugin.yaml');
  const moved = isInPlace ? [] : moveEditedDefaults(manifest, earlier?.defaults ?? shippedDefaults(), config, env);
  const served = { ...profileSettings(home, env).settings, ...(roots.length > 0 && { roots }) };
  const values: SetValues = { ...earlier };
  if (roots.length > 0) setValue(config, 'roots', roots, values);
  const exclusions = saveExclusions(config, values, served, home, env);
  // The person may have chosen, for each of Hermes' platforms, whether an earlier plugin's toolset is on.
  const toolset = earlier?.toolset ?? (isThere(plugin) ? 'file' : PLUGIN_NAME);
  const record = { ...values, version: 1, defaults: shippedDefaults(), toolset } as const;
  const hasRoot = roots.length > 0 || !lacksRoot(profile, env);
  return {
    changes: [
      ...config.changes(roots.length > 0 ? `roots: ${roots.join(', ')}` : "the profile's settings"),
      ...(isInPlace ? [] : installation(home, record, earlier !== null)),
      ...usageSkillChanges(home, hermesOffer(served)),
    ],
    notes: [
      ...(isFolder(home) ? [] : [`Hermes has no home at ${home} yet.`]),
      ...(hasRoot ? [] : [`The default root, ${served.roots[0]}, does not exist. Name your notes with --root DIR.`]),
      ...(roots.length > 0 ? overruledRoots(home) : []),
      ...moved,
      ...exclusions,
      'node_search returns metadata only, but the other tools return note text. To keep to the metadata-only promise ' +
        `of the Python plugin, put NODE_SEARCH_TOOLS=node_search in ${path.join(home, '.env')}.`,
    ],
    nextSteps: ['Enable the plugin, then restart Hermes:', `  ${enableCommand(profile)}`],
  };
}

/** `hermes plugins disable` fails once the plugin's files are gone, so the removal does its work. */
function disabling(home: string): Pick<Plan, 'changes' | 'notes'> {
  const file = hermesSettingsFile(home);
  const text = readText(file);
  const disabled = text === null ? null : withPluginDisabled(text);
  if (text === null || disabled !== null) {
    return { changes: changeTo(file, disabled, `take ${PLUGIN_NAME} out of plugins.enabled`), notes: [] };
  }
  return { changes: [], notes: [`Take ${PLUGIN_NAME} out of plugins.enabled in ${file} yourself.`] };
}

export function planHermesRemoval(name: string | undefined, env: Environment): Plan {
  const { home } = profileToClear(name, env);
  const [plugin, aside, skill] = [pluginFolder(home), asideFolder(home), usageSkillFile(home)];
  const pruned = (...folders: string[]) => folders.map((folder): Change => ({ kind: 'prune', path: folder }));
  const skillChanges = [...removedSkill(skill), ...pruned(path.dirname(skill), path.join(home, 'skills'))];
  const record = readRecord(home);
  if (!record) {
    const note = isThere(plugin) ? `${plugin} was not installed by setup, and stays.` : `${home} has no such plugin.`;
    return { changes: skillChanges, notes: [note], nextSteps: [] };
  }
  const config = new ProfileConfig(hermesConfigFile(home));
  for (const key of SET_KEYS) {
    const value = record[key];
    if (value && isDeepStrictEqual(config.get(key), value.set)) config.restore(key, value.before);
  }
  const notes = moveEditedDefaults(path.join(plugin, 'plugin.yaml'), record.defaults, config, env);
  const rest: Pick<Plan, 'changes' | 'notes'> = isThere(aside)
    ? { changes: [{ kind: 'move', path: aside, to: plugin, purpose: 'the earlier plugin' }], notes: [] }
    : disabling(home);
  return {
    changes: [
      ...config.changes('what setup set there, as it was before; your other settings stay'),
      ...removedCopy(plugin, [RECORD], 'the plugin'),
      ...rest.changes,
      ...skillChanges,
      ...pruned(path.dirname(aside), path.dirname(plugin)),
    ],
    notes: [...notes, ...rest.notes],
    nextSteps: ['Restart Hermes.'],
  };
}
