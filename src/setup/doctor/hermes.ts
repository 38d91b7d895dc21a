import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import type { Environment } from '../../config/folders.js';
import { readYaml } from '../../config/sources.js';
import { isJsonObject } from '../../support/json.js';
import { VERSION } from '../../support/version.js';
import { isFolder } from '../folders.js';
import { hermesOffer } from '../hermes/plan.js';
import {
  activeProfileName,
  enableCommand,
  isEnabled,
  type Profile,
  pluginFolder,
  profileNamed,
  profileSettings,
  topHome,
} from '../hermes/profile.js';
import { checkUsageSkill, setupCommand } from './entry.js';
import { checked, type Finding, ok, problem, warning } from './finding.js';
import { checkRoots } from './machine.js';

const BUILT_FILES = ['__init__.py', 'plugin.yaml', 'dist/hermes-worker.js', 'dist/core.wasm'];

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
  return [
    version === VERSION
      ? ok(`${plugin} is version ${version}`)
      : warning(`${plugin} is version ${version}, not ${VERSION}.`, setup),
    ...(isEnabled(home) ? [] : [problem(`The plugin is not enabled in ${home}.`, enableCommand(profile))]),
    ...checkUsageSkill(home, hermesOffer(loaded.settings), setup),
    ...checkRoots(loaded, `run ${setup} --root DIR`),
  ];
}

export function checkHermes(env: Environment): Finding[] {
  const top = topHome(env);
  if (!isFolder(top)) return [ok(`Not found: there is no ${top}`)];
  const folder = path.join(top, 'profiles');
  const named = isFolder(folder) ? readdirSync(folder).sort() : [];
  const installed = ['default', ...named].filter((name) =>
    isFolder(pluginFolder(name === 'default' ? top : path.join(folder, name))),
  );
  const findings = installed.flatMap((name) => checked(() => checkProfile(profileNamed(name, env), env)));
  const active = profileNamed(activeProfileName(env), env);
  if (installed.includes(active.name)) return findings;
  const setup = setupCommand('hermes', ...active.flags);
  return installed.length === 0
    ? [ok(`Not set up in ${active.home}. To do so: ${setup}`)]
    : [...findings, warning(`Hermes uses the profile ${active.name}, which does not have the plugin.`, setup)];
}
