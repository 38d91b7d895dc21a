import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'jsonc-parser';
import { type Environment, homeFolder } from '../../config/folders.js';
import { loadSettings } from '../../config/load.js';
import { readYaml } from '../../config/sources.js';
import { isJsonObject, type Json } from '../../support/json.js';
import { VERSION } from '../../support/version.js';
import { installedHooks, isAllowed, SERVER, serverEnvironment } from '../claude/entries.js';
import { HostFile, SERVERS_FILE, SKILL_FILE, settingsName } from '../claude/files.js';
import { foldersToLookIn, serversOf } from '../claude/running-servers.js';
import { pidFileFolder, serverSettings } from '../claude/server-settings.js';
import { type ClaudeState, readState } from '../claude/state.js';
import { isFolder } from '../folders.js';
import { geminiFile } from '../gemini.js';
import { pluginFolder, profileHome, topHome } from '../hermes/plan.js';
import { readText } from '../plan/changes.js';
import { hasBlock } from '../plan/marked-block.js';
import { shellCommand } from '../shell.js';
import { checked, type Finding, ok, problem, warning } from './finding.js';
import { checkExclusions, checkRoots } from './machine.js';

const setupCommand = (...words: string[]): string => shellCommand(['node-search', 'setup', ...words]);

const valueAt = (value: unknown, key: string): Json | undefined => (isJsonObject(value) ? value[key] : undefined);

/** Hermes gives each profile the variables in its own .env file. Only ours are read. */
function profileVariables(home: string): Environment {
  const lines = (readText(path.join(home, '.env')) ?? '').matchAll(
    /^(?:export +)?(NODE_SEARCH_\w+) *= *(["']?)(.*?)\2\s*$/gm,
  );
  return Object.fromEntries([...lines].map(([, name, , value]) => [name, value]));
}

function checkProfile(profile: string, env: Environment): Finding[] {
  const home = profileHome(profile, env);
  const plugin = pluginFolder(home);
  const flags = profile === 'default' && home === profileHome(undefined, env) ? [] : ['--profile', profile];
  const setup = setupCommand('hermes', ...flags);
  if (!isFolder(plugin)) return [ok(`Not set up in ${home}. To do so: ${setup}`)];
  if (
    !['__init__.py', 'plugin.yaml', 'dist/hermes-worker.js', 'dist/core.wasm'].every((file) =>
      existsSync(path.join(plugin, file)),
    )
  ) {
    const isClone = existsSync(path.join(plugin, 'asconfig.json'));
    return [problem(`${plugin} is not a built node-search plugin.`, isClone ? 'Run npm ci in that folder.' : setup)];
  }
  const version = valueAt(readYaml(path.join(plugin, 'plugin.yaml'), true), 'version');
  const enabled = valueAt(valueAt(readYaml(path.join(home, 'config.yaml'), false), 'plugins'), 'enabled');
  const enable = shellCommand(['hermes', 'plugins', 'enable', 'node-search', ...flags]);
  const loaded = loadSettings({
    env: { ...env, ...profileVariables(home), HERMES_HOME: home },
    cwd: home,
    underHermes: true,
  });
  return [
    version === VERSION
      ? ok(`${plugin} is version ${version}`)
      : warning(`${plugin} is version ${version}, not ${VERSION}.`, setup),
    ...(Array.isArray(enabled) && enabled.includes('node-search')
      ? []
      : [problem(`The plugin is not enabled in ${home}.`, enable)]),
    ...checkRoots(loaded, `run ${setup} --root DIR`),
  ];
}

export function checkHermes(env: Environment): Finding[] {
  const top = topHome(env);
  if (!isFolder(top)) return [ok(`Not found: there is no ${top}`)];
  const folder = path.join(top, 'profiles');
  const named = isFolder(folder)
    ? readdirSync(folder).filter((name) => isFolder(pluginFolder(path.join(folder, name))))
    : [];
  return ['default', ...named.sort()].flatMap((profile) => checked(() => checkProfile(profile, env)));
}

/** Returns those of a command's first two words, Node and the script, that no longer exist. */
function goneFiles(words: readonly string[]): string[] {
  return words.slice(0, 2).filter((file) => path.isAbsolute(file) && !existsSync(file));
}

/** What is wrong with the words of a command that setup wrote. */
function faultsOfCommand(what: string, words: readonly string[], vault: string): string[] {
  const gone = goneFiles(words);
  const servesVault = words.some((folder) => path.normalize(folder) === vault);
  return [
    ...gone.map((file) => `${what} runs ${file}, which is gone.`),
    ...(servesVault ? [] : [`${what} names another folder than ${vault}.`]),
  ];
}

function faultsOfEntries(vault: string, state: ClaudeState, servers: HostFile): string[] {
  const settings = new HostFile(vault, settingsName(state.shared)).json;
  const command = servers.json.get([...SERVER, 'command']);
  const words = [command, servers.json.get([...SERVER, 'args'])].flat().map(String);
  const [hook] = installedHooks(settings);
  return [
    ...(command
      ? faultsOfCommand('The server entry', words, vault)
      : [`${servers.json.file} has no node-search server.`]),
    ...(hook ? faultsOfCommand('The hook', hook.words, vault) : []),
    ...(hook || state.hook === 'off' ? [] : [`${settings.file} has no node-search hook.`]),
    ...(isAllowed(settings) ? [] : [`${settings.file} does not allow the tools.`]),
    ...(existsSync(path.join(vault, SKILL_FILE)) ? [] : [`The skill ${SKILL_FILE} is gone.`]),
  ];
}

export function checkClaude(vault: string, env: Environment): Finding[] {
  const setup = setupCommand('claude', '--root', vault);
  const state = readState(vault);
  if (!state) return [ok(`Not set up in ${vault}. To do so: ${setup}`)];
  const servers = new HostFile(vault, SERVERS_FILE);
  const { settings } = serverSettings(vault, { ...env, ...serverEnvironment(servers.json) });
  const faults = faultsOfEntries(vault, state, servers);
  const folders = foldersToLookIn(state.cacheFolder, env);
  const announced = pidFileFolder(settings, env);
  if (announced && !folders.includes(announced)) {
    faults.push('The cache has moved, so the hook cannot find the server.');
  }
  if (faults.length > 0) return faults.map((fault) => problem(fault, setup));
  if (state.pending) {
    return [
      problem(
        `The guided set-up of ${vault} is not finished, so the tools are hidden.`,
        `Type /node-search-setup in Claude Code, or run ${setup}`,
      ),
    ];
  }
  const server = serversOf(vault, folders).length > 0 ? 'its server is running' : 'no server is running now';
  return [
    ok(`Set up in ${vault}, with hook ${state.hook}; ${server}`),
    ...checkExclusions(settings, `${setup} --exclude FOLDER`),
  ];
}

export function checkGemini(vault: string, env: Environment): Finding[] {
  const file = geminiFile(vault);
  const setup = setupCommand('gemini', '--root', vault);
  if (!hasBlock(file, readText(file))) return [ok(`Not set up in ${vault}. To do so: ${setup}`)];
  const places = [
    path.join(vault, '.gemini/settings.json'),
    ...['settings.json', 'antigravity/mcp_config.json'].map((name) => path.join(homeFolder(env), '.gemini', name)),
  ];
  const entry = places
    .map((place) => valueAt(valueAt(parse(readText(place) ?? ''), 'mcpServers'), 'node-search'))
    .find(Boolean);
  const repair = `Add the entry that this prints: ${setup}`;
  if (!entry)
    return [warning(`${file} has our block, but Gemini's usual settings have no node-search server.`, repair)];
  const gone = goneFiles([valueAt(entry, 'command'), valueAt(entry, 'args')].flat().map(String));
  return gone.length > 0
    ? gone.map((missing) => problem(`The server entry runs ${missing}, which is gone.`, repair))
    : [ok(`Set up in ${vault}`)];
}
