import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import type { Environment } from '../../config/folders.js';
import type { Settings } from '../../config/settings.js';
import { readYaml } from '../../config/sources.js';
import { isJsonObject } from '../../support/json.js';
import { VERSION } from '../../support/version.js';
import { isFolder } from '../folders.js';
import { exclusionRecordFile, inheritedLists, itemsOf } from '../hermes/exclusion-record.js';
import { hermesSettings, isEnabled, listsWithToolset, savesFileTools } from '../hermes/hermes-settings.js';
import { recordInPlugin } from '../hermes/install-record.js';
import { closedByOwner, openedPlatforms, platformCommand } from '../hermes/platforms.js';
import {
  activeProfileName,
  enableCommand,
  isProfileName,
  type Profile,
  pluginFolder,
  profileNamed,
  profileSettings,
  profileVariables,
  topHome,
} from '../hermes/profile.js';
import { isHermesToolset } from '../hermes/toolsets.js';
import { shellCommand } from '../shell.js';
import { usageSkillFile } from '../skills.js';
import { hermesOffer } from '../usage.js';
import { checkUsageSkill, setupCommand } from './entry.js';
import { checked, type Finding, ok, problem, warning } from './finding.js';
import { checkRoots } from './machine.js';

const BUILT_FILES = ['__init__.py', 'plugin.yaml', 'dist/hermes-worker.js', 'dist/core.wasm'];

function checkToolsets({ home, flags }: Profile): Finding[] {
  const named = profileVariables(home).NODE_SEARCH_TOOLSET?.trim();
  const findings: Finding[] = [];
  if (named && isHermesToolset(named)) {
    const cause = `NODE_SEARCH_TOOLSET names Hermes' own toolset ${named}, which a plugin would turn on for every platform.`;
    findings.push(problem(`${cause} It is ignored.`, `Take it out of ${path.join(home, '.env')}.`));
  }
  // Hermes saved this by itself if the webhook's tools were saved while a plugin had a tool in `file`.
  if (savesFileTools(hermesSettings(home), 'webhook')) {
    const repair = shellCommand(['hermes', ...flags, 'tools', 'disable', 'file', '--platform', 'webhook']);
    findings.push(
      warning("Webhooks have Hermes' own file tools, and can read and change the notes with them.", repair),
    );
  }
  return findings;
}

/** What the owner has done to some platforms, and the action that undoes it. */
function checkChoice(profile: Profile, done: string, platforms: string[], undo: 'open' | 'close'): Finding[] {
  if (platforms.length === 0) return [];
  return [ok(`You have ${done} the notes to ${platforms.join(', ')} (until ${platformCommand(profile, undo)})`)];
}

function checkInherited(home: string, { exclusions }: Settings, env: Environment): Finding[] {
  const items = itemsOf(inheritedLists(home, exclusions, env));
  const cause = 'Kept out as in the profile that this is a copy of';
  return items.length > 0 ? [ok(`${cause}: ${items.join(', ')} (until you delete ${exclusionRecordFile(home)})`)] : [];
}

/** A clone of a profile has Hermes' settings and the skill, but not the plugin. So has a profile that it was removed from. */
function checkWithoutPlugin({ home, flags }: Profile): Finding[] {
  const settings = hermesSettings(home);
  if (!isEnabled(settings) && listsWithToolset(settings).length === 0) return [];
  const setup = setupCommand('hermes', ...flags);
  return [
    warning(`${home} names node-search in its settings, but does not have the plugin.`, `${setup}, or add --remove`),
  ];
}

function checkProfile(profile: Profile, env: Environment): Finding[] {
  const { home } = profile;
  const plugin = pluginFolder(home);
  const setup = setupCommand('hermes', ...profile.flags);
  if (!BUILT_FILES.every((file) => existsSync(path.join(plugin, file)))) {
    const isClone = existsSync(path.join(plugin, 'asconfig.json'));
    return [problem(`${plugin} is not a built node-search plugin.`, isClone ? 'Run npm ci in that folder.' : setup)];
  }
  const manifest = readYaml(path.join(plugin, 'plugin.yaml'), true);
  const version = isJsonObject(manifest) ? manifest.version : undefined;
  const loaded = profileSettings(home, env);
  // Without setup's skill, the plugin tells the model of the tools itself.
  const hasSkill = [recordInPlugin(home), usageSkillFile(home)].some((file) => existsSync(file));
  return [
    version === VERSION
      ? ok(`${plugin} is version ${version}`)
      : warning(`${plugin} is version ${version}, not ${VERSION}.`, setup),
    ...(isEnabled(hermesSettings(home))
      ? []
      : [problem(`The plugin is not enabled in ${home}.`, enableCommand(profile))]),
    ...checkToolsets(profile),
    ...checkChoice(profile, 'opened', openedPlatforms(home), 'close'),
    ...checkChoice(profile, 'closed', closedByOwner(home), 'open'),
    ...(hasSkill ? checkUsageSkill(home, hermesOffer(loaded.settings.tools), setup) : []),
    ...checkInherited(home, loaded.settings, env),
    ...checkRoots(loaded, `run ${setup} --root DIR`),
  ];
}

export function checkHermes(env: Environment): Finding[] {
  const top = topHome(env);
  if (!isFolder(top)) return [ok(`Not found: there is no ${top}`)];
  const folder = path.join(top, 'profiles');
  const names = ['default', ...(isFolder(folder) ? readdirSync(folder).sort() : [])];
  const profiles = names.filter(isProfileName).map((name) => profileNamed(name, env));
  const hasPlugin = ({ home }: Profile) => isFolder(pluginFolder(home));
  const findings = profiles.flatMap((profile) =>
    checked(() => (hasPlugin(profile) ? checkProfile(profile, env) : checkWithoutPlugin(profile))),
  );
  const active = profileNamed(activeProfileName(env), env);
  if (hasPlugin(active)) return findings;
  const setup = setupCommand('hermes', ...active.flags);
  return profiles.some(hasPlugin)
    ? [...findings, warning(`Hermes uses the profile ${active.name}, which does not have the plugin.`, setup)]
    : [...findings, ok(`Not set up in ${active.home}. To do so: ${setup}`)];
}
