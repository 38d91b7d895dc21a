import { existsSync, lstatSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type Environment, hermesConfigFile, hermesHome } from '../../config/folders.js';
import { NodeSearchError } from '../../support/errors.js';
import { isJsonObject, type Json, type JsonObject } from '../../support/json.js';
import { packageFile } from '../../support/package-files.js';
import { isFolder, nearFolderHint } from '../folders.js';
import { newCopy, removedCopy, updatedCopy } from '../package-copy.js';
import { type Change, changeTo, type Plan, readText } from '../plan/changes.js';
import { JsonText } from '../plan/json-text.js';
import { moveEditedDefaults, shippedDefaults } from './edited-defaults.js';
import { ProfileConfig } from './profile-config.js';

/** This record lies in the installed plugin, and shows that setup made the folder. Every later release must read version 1. */
type InstallRecord = {
  readonly version: 1;
  /** The defaults as they were shipped. */
  readonly defaults: JsonObject;
  /** What `--root` set in the profile's file, and the lines that it replaced. */
  readonly roots?: { readonly set: Json; readonly before?: string };
};

const RECORD = 'install.json';
const PURPOSE = 'the built plugin, which needs no node_modules';

export const pluginFolder = (home: string): string => path.join(home, 'plugins', 'node-search');
/** An earlier plugin is kept outside plugins/, since Hermes would otherwise load it too. */
const asideFolder = (home: string): string => path.join(home, 'node-search', 'earlier-plugin');
const isThere = (place: string): boolean => lstatSync(place, { throwIfNoEntry: false }) !== undefined;

/** The home of the default profile, even when HERMES_HOME names another. */
export function topHome(env: Environment): string {
  const home = hermesHome(env);
  return path.basename(path.dirname(home)) === 'profiles' ? path.dirname(path.dirname(home)) : home;
}

export function profileHome(profile: string | undefined, env: Environment): string {
  if (profile === undefined) return hermesHome(env);
  if (!/^[\p{L}\p{N}][\p{L}\p{N}_.-]*$/u.test(profile)) {
    const problem = `--profile ${JSON.stringify(profile)} is not a profile's name. Use letters, digits, - and _.`;
    throw new NodeSearchError('invalid_argument', problem);
  }
  return profile === 'default' ? topHome(env) : path.join(topHome(env), 'profiles', profile);
}

function readRecord(plugin: string): InstallRecord | null {
  const file = path.join(plugin, RECORD);
  if (!existsSync(file)) return null;
  const stored = new JsonText(file, readText(file)).get([]);
  if (isJsonObject(stored) && stored.version === 1 && isJsonObject(stored.defaults)) return stored as InstallRecord;
  throw new NodeSearchError('invalid_config', `${file} is not of version 1. Upgrade node-search, or delete that file.`);
}

function setRoots(config: ProfileConfig, roots: string[], earlier: InstallRecord['roots']): InstallRecord['roots'] {
  if (roots.length === 0) return earlier;
  const isStillOurs = earlier && isDeepStrictEqual(config.get('roots'), earlier.set);
  const before = isStillOurs ? earlier.before : config.sourceOf('roots');
  config.set('roots', roots);
  return { set: roots, before };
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

const profileFlag = (profile: string | undefined): string => (profile ? ` --profile ${profile}` : '');

export function planHermes(profile: string | undefined, roots: string[], env: Environment): Plan {
  const home = profileHome(profile, env);
  const plugin = pluginFolder(home);
  const config = new ProfileConfig(hermesConfigFile(home));
  const earlier = readRecord(plugin);
  // A clone in the plugin's place, or a link to one, is installed as it is.
  const isInPlace = existsSync(plugin) && realpathSync(plugin) === realpathSync(packageFile());
  const manifest = path.join(plugin, 'plugin.yaml');
  const moved = isInPlace ? [] : moveEditedDefaults(manifest, earlier?.defaults ?? shippedDefaults(), config, env);
  const record = { version: 1, defaults: shippedDefaults(), roots: setRoots(config, roots, earlier?.roots) } as const;
  const brain = path.join(home, 'brain');
  const hasRoot = config.get('roots') || config.get('journal.vault') || isFolder(brain);
  return {
    changes: [
      ...config.changes(roots.length > 0 ? `roots: ${roots.join(', ')}` : 'the defaults that you edited'),
      ...(isInPlace ? [] : installation(home, record, earlier !== null)),
    ],
    notes: [
      ...(isFolder(home) ? [] : [`Hermes has no home at ${home} yet.${profile ? nearFolderHint(home) : ''}`]),
      ...(hasRoot ? [] : [`The default root, ${brain}, does not exist. Name your notes with --root DIR.`]),
      ...moved,
      'node_search returns metadata only, but the other tools return note text. To keep to the metadata-only promise ' +
        `of the Python plugin, put NODE_SEARCH_TOOLS=node_search in ${path.join(home, '.env')}.`,
    ],
    nextSteps: [
      'Enable the plugin, then restart Hermes:',
      `  hermes plugins enable node-search${profileFlag(profile)}`,
    ],
  };
}

export function planHermesRemoval(profile: string | undefined, env: Environment): Plan {
  const home = profileHome(profile, env);
  const [plugin, aside] = [pluginFolder(home), asideFolder(home)];
  const record = readRecord(plugin);
  if (!record) {
    const note = isThere(plugin) ? `${plugin} was not installed by setup, and stays.` : `${home} has no such plugin.`;
    return { changes: [], notes: [note], nextSteps: [] };
  }
  const config = new ProfileConfig(hermesConfigFile(home));
  if (record.roots && isDeepStrictEqual(config.get('roots'), record.roots.set)) {
    config.restore('roots', record.roots.before);
  }
  const notes = moveEditedDefaults(path.join(plugin, 'plugin.yaml'), record.defaults, config, env);
  const restored: Change[] = isThere(aside)
    ? [{ kind: 'move', path: aside, to: plugin, purpose: 'the earlier plugin' }]
    : [];
  return {
    changes: [
      ...config.changes('the roots as they were before setup; your other settings stay'),
      ...removedCopy(plugin, [RECORD], 'the plugin'),
      ...restored,
      { kind: 'prune', path: path.dirname(aside) },
      { kind: 'prune', path: path.dirname(plugin) },
    ],
    notes,
    nextSteps:
      restored.length > 0
        ? ['Restart Hermes.']
        : ['Then run:', `  hermes plugins disable node-search${profileFlag(profile)}`],
  };
}
