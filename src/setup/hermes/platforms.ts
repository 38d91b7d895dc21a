// Which of Hermes' platforms have the notes while `file` is off. `hermes_plugin/platforms.py` enforces it.

import path from 'node:path';
import type { JsonObject } from '../../support/json.js';
import { readBytes } from '../plan/changes.js';
import { shellCommand } from '../shell.js';
import { disablesFilesEverywhere, listsToolset, platformsWithoutFiles } from './hermes-settings.js';
import type { InstallRecord } from './install-record.js';
import { PLUGIN_NAME, type Profile, profileVariables } from './profile.js';

const TERMINAL = 'cli';
const EVERY_PLATFORM = '*';

/** `hermes node-search open` writes it, one name a line. */
export const openedRecord = (home: string): string => path.join(home, 'node-search', 'open-platforms');

/** Those that the owner has opened, by the command or by the variable. */
export function openedPlatforms(home: string): string[] {
  const names = `${readBytes(openedRecord(home)) ?? ''} ${profileVariables(home).NODE_SEARCH_OPEN_PLATFORMS ?? ''}`;
  return [...new Set(names.toLowerCase().match(/[^\s,]+/g))];
}

export const platformCommand = ({ flags }: Profile, action: 'open' | 'close'): string =>
  shellCommand(['hermes', ...flags, PLUGIN_NAME, action, 'PLATFORM']);

/**
 * Where `file` was off when setup first ran. Release 1.1.0 did not record that, and promised that the tools stay when
 * `file` is turned off later, so a platform that lists them under that release keeps them.
 */
export function closedPlatforms(settings: JsonObject, toolset: string, earlier: InstallRecord | null): string[] {
  if (earlier?.closedPlatforms) return earlier.closedPlatforms;
  if (disablesFilesEverywhere(settings)) return [EVERY_PLATFORM];
  const keepsTools = (platform: string) => earlier !== null && listsToolset(settings, platform, toolset);
  return platformsWithoutFiles(settings).filter((platform) => !keepsTools(platform));
}

/** Whether turning `file` off closes the notes to the platform too. */
export const followsFile = ({ wasInFile, closedPlatforms: closed = [] }: InstallRecord, platform: string): boolean =>
  wasInFile ?? (platform !== TERMINAL && (closed.includes(platform) || closed.includes(EVERY_PLATFORM)));
