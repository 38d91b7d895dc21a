import { readFileSync } from 'node:fs';
import path from 'node:path';
import { configFolder, type Environment, homeFolder } from '../config/folders.js';
import { isJsonObject, type Json } from '../support/json.js';
import { truePath } from '../support/true-path.js';
import { isFolder } from './folders.js';

/** Where the packages for Linux that run in a sandbox, Flatpak's and Snap's, keep their settings. */
const SANDBOXES = ['.var/app/md.obsidian.Obsidian/config', 'snap/obsidian/current/.config'];

function listFiles(env: Environment, platform: NodeJS.Platform): string[] {
  const usual = path.dirname(configFolder(platform === 'darwin' ? { ...env, XDG_CONFIG_HOME: '' } : env, platform));
  const sandboxes = SANDBOXES.map((folder) => path.join(homeFolder(env), folder));
  return [usual, ...sandboxes].map((folder) => path.join(folder, 'obsidian', 'obsidian.json'));
}

/** The list is only an offer, so one that cannot be read is no error. */
function entriesIn(file: string): Json[] {
  try {
    return Object.values(JSON.parse(readFileSync(file, 'utf8')).vaults);
  } catch {
    return [];
  }
}

/** The real paths of the vaults that Obsidian knows and that still exist, with the last one opened first. */
export function obsidianVaults(env: Environment, platform = process.platform): string[] {
  const folders = listFiles(env, platform)
    .flatMap(entriesIn)
    .filter(isJsonObject)
    .sort((one, other) => (Number(other.ts) || 0) - (Number(one.ts) || 0))
    .map((vault) => String(vault.path))
    .filter((folder) => path.isAbsolute(folder) && isFolder(folder));
  return [...new Set(folders.map((folder) => truePath(folder)))];
}
