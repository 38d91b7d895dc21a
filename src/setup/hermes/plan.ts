import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type Environment, expandPath, hermesConfigFile } from '../../config/folders.js';
import type { ExclusionList, Settings } from '../../config/settings.js';
import { NodeSearchError } from '../../support/errors.js';
import type { Json } from '../../support/json.js';
import { packageFile } from '../../support/package-files.js';
import { truePath } from '../../support/true-path.js';
import { CONFIG, EXCLUSION_LISTS, listedIn, notesOnExclusions } from '../access.js';
import { isFolder, nearFolderHint } from '../folders.js';
import { newCopy, PYTHON_PACKAGE, updatedCopy } from '../package-copy.js';
import { type Change, changeTo, type Plan, readText } from '../plan/changes.js';
import { usageSkillChanges } from '../skills.js';
import { hermesOffer } from '../usage.js';
import { moveEditedDefaults, shippedDefaults } from './edited-defaults.js';
import { recordChanges } from './exclusion-record.js';
import {
  hermesSettings,
  hermesSettingsFile,
  platformsWithoutFiles,
  storesToolset,
  withToolsetOff,
} from './hermes-settings.js';
import {
  asideFolder,
  type InstallRecord,
  lastingRecord,
  readRecord,
  recordInPlugin,
  type SetKey,
  type SetValues,
} from './install-record.js';
import { closedPlatforms, followsFile, openedPlatforms, platformCommand } from './platforms.js';
import {
  chosenProfile,
  enableCommand,
  isThere,
  PLUGIN_NAME,
  type Profile,
  pluginFolder,
  profileSettings,
  profileVariables,
} from './profile.js';
import { ProfileConfig } from './profile-config.js';
import { isHermesToolset } from './toolsets.js';

const PURPOSE = 'the built plugin, which needs no node_modules';

/** A folder that setup made for a profile would keep `hermes profile create` from making it. */
export function profileToSetUp(name: string | undefined, env: Environment): Profile {
  const profile = chosenProfile(name, env);
  if (profile.name === 'default' || isFolder(profile.home)) return profile;
  const repair = `Make it first: hermes profile create ${profile.name}`;
  throw new NodeSearchError(
    'not_found',
    `Hermes has no profile at ${profile.home}.${nearFolderHint(profile.home)} ${repair}`,
  );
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

/** Adds the exclusions of setup's own environment to the profile's file, and gives all that is then kept out. */
function saveExclusions(
  config: ProfileConfig,
  values: SetValues,
  served: Settings,
  home: string,
  env: Environment,
): ExclusionList {
  const [folders = [], patterns = []] = EXCLUSION_LISTS.map((list) => {
    const inForce = served[list.field];
    const added = listedIn(env, list, served.roots).filter((item) => !inForce.includes(item));
    if (added.length === 0) return inForce;
    if (profileVariables(home)[CONFIG]) {
      const problem = `Cannot save the exclusion of ${added.join(', ')}: ${path.join(home, '.env')} sets ${CONFIG}.`;
      throw new NodeSearchError('invalid_config', `${problem} Add it to the file that this names, then try again.`);
    }
    setValue(config, list.key, [...new Set([...[config.get(list.key) ?? []].flat().map(String), ...added])], values);
    return [...inForce, ...added];
  });
  return { source: config.file, anchors: served.roots, inEveryVault: true, folders, patterns };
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

function installation(home: string, record: string, isUpgrade: boolean): Change[] {
  const plugin = pluginFolder(home);
  const [file, after] = [recordInPlugin(home), Buffer.from(record)];
  const changes = isUpgrade
    ? [...updatedCopy(plugin, PURPOSE), ...changeTo(file, after, PURPOSE)]
    : [{ kind: 'file' as const, path: file, before: null, after, purpose: PURPOSE }, ...newCopy(plugin, PURPOSE)];
  return [...(isUpgrade ? [] : movedAside(home)), ...changes.map((change) => ({ ...change, partOf: plugin }))];
}

const toolsetFor = (named: string | undefined): string => (named && !isHermesToolset(named) ? named : PLUGIN_NAME);

/** Hermes turns a new plugin's toolset on everywhere. This stores it as off where the plugin would refuse every call. */
function keptOff(profile: Profile, named: string | undefined, record: InstallRecord): Pick<Plan, 'changes' | 'notes'> {
  const { home } = profile;
  const [settings, opened, toolset] = [hermesSettings(home), openedPlatforms(home), toolsetFor(named)];
  const platforms = platformsWithoutFiles(settings).filter(
    (name) => followsFile(record, named, name) && !opened.includes(name) && !storesToolset(settings, name, toolset),
  );
  if (platforms.length === 0) return { changes: [], notes: [] };
  const file = hermesSettingsFile(home);
  const edited = withToolsetOff(readText(file) ?? '', toolset, platforms);
  const open = platformCommand(profile, 'open');
  return {
    // If the file cannot be edited, the plugin still refuses the calls of these platforms.
    changes: edited === null ? [] : changeTo(file, edited, `keep ${toolset} off where file is off`),
    notes: [`The tools stay off for ${platforms.join(', ')}, where file is off. To turn them on: ${open}`],
  };
}

/** An install in one step has our Python package without the sources. Its tools were never in `file`. */
const isBuiltRepository = (plugin: string): boolean =>
  existsSync(path.join(plugin, PYTHON_PACKAGE)) && !existsSync(path.join(plugin, 'src'));

export function planHermes(profile: Profile, roots: string[], env: Environment): Plan {
  const { home } = profile;
  const plugin = pluginFolder(home);
  const config = new ProfileConfig(hermesConfigFile(home));
  const earlier = readRecord(recordInPlugin(home));
  // A clone in the plugin's place, or a link to one, is installed as it is.
  const isInPlace = existsSync(plugin) && realpathSync(plugin) === realpathSync(packageFile());
  const manifest = path.join(plugin, 'plugin.yaml');
  const moved = isInPlace ? [] : moveEditedDefaults(manifest, earlier?.defaults ?? shippedDefaults(), config, env);
  const served = { ...profileSettings(home, env).settings, ...(roots.length > 0 && { roots }) };
  const values: SetValues = { ...(earlier ?? readRecord(lastingRecord(home))) };
  if (roots.length > 0) setValue(config, 'roots', roots, values);
  const exclusions = saveExclusions(config, values, served, home, env);
  const named = profileVariables(home).NODE_SEARCH_TOOLSET?.trim();
  const hadOwnToolset = earlier ? earlier.toolset === PLUGIN_NAME : isBuiltRepository(plugin);
  const wasInFile = earlier?.wasInFile ?? (isThere(plugin) && (!hadOwnToolset || named === 'file'));
  const record: InstallRecord = {
    ...values,
    version: 1,
    defaults: shippedDefaults(),
    toolset: PLUGIN_NAME,
    wasInFile: wasInFile || undefined,
    closedPlatforms: closedPlatforms(hermesSettings(home), toolsetFor(named), earlier),
  };
  const off = keptOff(profile, named, record);
  const recordText = `${JSON.stringify(record)}\n`;
  const hasRoot = roots.length > 0 || !lacksRoot(profile, env);
  return {
    changes: [
      ...config.changes(roots.length > 0 ? `roots: ${roots.join(', ')}` : "the profile's settings"),
      ...(isInPlace ? [] : installation(home, recordText, earlier !== null)),
      ...changeTo(lastingRecord(home), recordText, 'what setup did, for --remove'),
      ...recordChanges(home, exclusions, env),
      ...off.changes,
      ...usageSkillChanges(home, hermesOffer(served.tools)),
    ],
    notes: [
      ...(isFolder(home) ? [] : [`Hermes has no home at ${home} yet.`]),
      ...(hasRoot ? [] : [`The default root, ${served.roots[0]}, does not exist. Name your notes with --root DIR.`]),
      ...(roots.length > 0 ? overruledRoots(home) : []),
      ...moved,
      ...notesOnExclusions({ excludedFolders: exclusions.folders, excludedPatterns: exclusions.patterns }),
      ...off.notes,
      'node_search returns metadata only, but the other tools return note text. To keep to the metadata-only promise ' +
        `of the Python plugin, put NODE_SEARCH_TOOLS=node_search in ${path.join(home, '.env')}.`,
    ],
    nextSteps: ['Enable the plugin, then restart Hermes:', `  ${enableCommand(profile)}`],
  };
}
