import os from 'node:os';
import path from 'node:path';

export type Environment = Readonly<Record<string, string | undefined>>;

const APP = 'node-search';

export function homeFolder(env: Environment): string {
  return (process.platform === 'win32' ? env.USERPROFILE : env.HOME) || os.homedir();
}

function expandTilde(text: string, env: Environment): string {
  return text.replace(/^~(?=$|[\\/])/, () => homeFolder(env));
}

function localAppData(env: Environment): string {
  return env.LOCALAPPDATA || path.join(homeFolder(env), 'AppData', 'Local');
}

export function hermesHome(env: Environment, platform = process.platform): string {
  const usual = platform === 'win32' ? path.join(localAppData(env), 'hermes') : '~/.hermes';
  return path.resolve(expandTilde(env.HERMES_HOME || usual, env));
}

/** An absolute path, with a leading `~`, `$HOME` or `$HERMES_HOME` expanded. */
export function expandPath(text: string, base: string, env: Environment): string {
  const expanded = text.replace(/^\$\{?(HERMES_)?HOME\}?(?=$|[\\/])/, (_, hermes) =>
    hermes ? hermesHome(env) : homeFolder(env),
  );
  return path.resolve(base, expandTilde(expanded, env));
}

/** The XDG rules call a relative value invalid. */
function absolute(folder: string | undefined): string | undefined {
  return folder && path.isAbsolute(folder) ? folder : undefined;
}

/** Our own folder in the platform's place for settings. */
export function configFolder(env: Environment, platform = process.platform): string {
  const home = homeFolder(env);
  if (platform === 'win32') return path.join(env.APPDATA || path.join(home, 'AppData', 'Roaming'), APP);
  const usual = platform === 'darwin' ? path.join(home, 'Library', 'Application Support') : path.join(home, '.config');
  return path.join(absolute(env.XDG_CONFIG_HOME) ?? usual, APP);
}

/** Our own folder in the platform's place for caches. */
export function cacheFolder(env: Environment, platform = process.platform): string {
  const home = homeFolder(env);
  if (platform === 'win32') return path.join(localAppData(env), APP);
  const usual = platform === 'darwin' ? path.join(home, 'Library', 'Caches') : path.join(home, '.cache');
  return path.join(absolute(env.XDG_CACHE_HOME) ?? usual, APP);
}

/** Where the Python plugin kept its cache. */
export function hermesCacheFolder(env: Environment): string {
  return path.join(hermesHome(env), '.cache', 'hermes', 'node_search');
}

/** Our own folder in the platform's place for files that must last. */
export function dataFolder(env: Environment, platform = process.platform): string {
  const home = homeFolder(env);
  if (platform === 'win32') return path.join(localAppData(env), 'Programs', APP);
  const usual = platform === 'darwin' ? ['Library', 'Application Support'] : ['.local', 'share'];
  return path.join(absolute(env.XDG_DATA_HOME) ?? path.join(home, ...usual), APP);
}

/** A Hermes profile keeps its settings in its own home, so that profiles share nothing. */
export function hermesConfigFile(profileHome: string): string {
  return path.join(profileHome, APP, 'config.yaml');
}
