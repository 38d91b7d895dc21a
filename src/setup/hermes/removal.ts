import { existsSync } from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type Environment, hermesConfigFile } from '../../config/folders.js';
import { PYTHON_PACKAGE, removedCopy } from '../package-copy.js';
import { type Change, changeTo, type Plan, readText } from '../plan/changes.js';
import { shellCommand } from '../shell.js';
import { removedSkill, usageSkillFile } from '../skills.js';
import { moveEditedDefaults } from './edited-defaults.js';
import { recordRemoval } from './exclusion-record.js';
import {
  ENABLED_PLUGINS,
  hermesSettings,
  hermesSettingsFile,
  isEnabled,
  type ListPath,
  listsWithToolset,
  withoutOurName,
} from './hermes-settings.js';
import { asideFolder, lastingRecord, RECORD, readRecord, recordInPlugin, SET_KEYS } from './install-record.js';
import { choiceRecord } from './platforms.js';
import { chosenProfile, isThere, PLUGIN_NAME, type Profile, pluginFolder } from './profile.js';
import { ProfileConfig } from './profile-config.js';

/** Hermes warns of a listed toolset that is gone, and its own commands cannot take the name out by then. */
function unlisting(home: string, lists: readonly ListPath[]): Pick<Plan, 'changes' | 'notes'> {
  const file = hermesSettingsFile(home);
  const notes: string[] = [];
  let text = readText(file);
  if (text === null) return { changes: [], notes };
  for (const list of lists) {
    const edited: string | null = withoutOurName(text, list);
    if (edited === null) notes.push(`Take ${PLUGIN_NAME} out of ${list.join('.')} in ${file} yourself.`);
    else text = edited;
  }
  return { changes: changeTo(file, text, `take ${PLUGIN_NAME} out of Hermes' plugins and toolsets`), notes };
}

/** The lists of Hermes' settings that must not name us, given the plugin that is left, if one is. */
function listsToLeave(home: string, remaining: string | undefined): ListPath[] {
  const toolsets = listsWithToolset(hermesSettings(home));
  if (!remaining) return [ENABLED_PLUGINS, ...toolsets];
  return existsSync(path.join(remaining, PYTHON_PACKAGE)) ? [] : toolsets;
}

/** A clone takes this command with it, so the plugin's own is named wherever Hermes has that. */
function removalByHermes({ home, flags }: Profile): string {
  const hermes = (...words: string[]) => shellCommand(['hermes', ...flags, ...words]);
  const hasCommand = existsSync(path.join(pluginFolder(home), PYTHON_PACKAGE, 'removal.py'));
  return hasCommand && isEnabled(hermesSettings(home))
    ? hermes(PLUGIN_NAME, 'remove')
    : `${hermes('plugins', 'remove', PLUGIN_NAME)}, then this command again.`;
}

const recordsRemoval = (home: string): Change[] => [
  ...changeTo(lastingRecord(home), null, "setup's record"),
  ...changeTo(choiceRecord(home, 'open'), null, 'the platforms that you opened'),
  ...changeTo(choiceRecord(home, 'closed'), null, 'the platforms that you closed'),
  ...recordRemoval(home),
];

/** Undoes setup, whether or not `hermes plugins remove` has deleted the plugin since. */
export function planHermesRemoval(name: string | undefined, env: Environment): Plan {
  const profile = chosenProfile(name, env);
  const { home } = profile;
  const [plugin, aside, skill] = [pluginFolder(home), asideFolder(home), usageSkillFile(home)];
  const installed = readRecord(recordInPlugin(home));
  const record = installed ?? readRecord(lastingRecord(home));
  const isForeign = !installed && isThere(plugin);
  const comesBack = !isForeign && isThere(aside);

  const config = new ProfileConfig(hermesConfigFile(home));
  for (const key of SET_KEYS) {
    const value = record?.[key];
    // A plugin that stays would serve what setup had excluded.
    if (value && !isForeign && isDeepStrictEqual(config.get(key), value.set)) config.restore(key, value.before);
  }
  const moved = installed ? moveEditedDefaults(path.join(plugin, 'plugin.yaml'), installed.defaults, config, env) : [];
  const unlisted = unlisting(home, isForeign ? [] : listsToLeave(home, comesBack ? aside : undefined));
  const changes: Change[] = [
    ...config.changes('what setup set there, as it was before; your other settings stay'),
    ...(installed ? removedCopy(plugin, [RECORD], 'the plugin') : []),
    ...(comesBack ? [{ kind: 'move', path: aside, to: plugin, purpose: 'the earlier plugin' } as const] : []),
    ...(isForeign ? [] : recordsRemoval(home)),
    ...unlisted.changes,
    ...removedSkill(skill),
  ];
  const emptied = [path.dirname(skill), path.join(home, 'skills'), path.dirname(aside), path.dirname(plugin)];
  return {
    changes: [...changes, ...emptied.map((folder): Change => ({ kind: 'prune', path: folder }))],
    notes: [
      ...(isForeign
        ? [`${plugin} was not installed by setup, and stays. To remove it, run ${removalByHermes(profile)}`]
        : []),
      ...(changes.length === 0 && !isForeign ? [`${home} has no such plugin.`] : []),
      ...moved,
      ...unlisted.notes,
    ],
    nextSteps: changes.length > 0 ? ['Restart Hermes.'] : [],
  };
}
