// Which of Hermes' platforms have the notes while `file` is off. `hermes_plugin/platforms.py` enforces it.

import path from 'node:path';
import type { JsonObject } from '../../support/json.js';
import { readBytes } from '../plan/changes.js';
import { shellCommand } from '../shell.js';
import { disablesFilesEverywhere, listsToolset, platformsWithoutFiles } from './hermes-settings.js';
import type { InstallRecord } from './install-record.js';
import { PLUGIN_NAME, type Profile, profileVariables } from './profile.js';
import { isHermesToolset } from './toolsets.js';

const TERMINAL = 'cli';
/** These front ends take the terminal's toolsets. */
const LIKE_TERMINAL = ['local', 'tui', 'desktop'];
const EVERY_PLATFORM = '*';

/** `hermes node-search open` and `close` write these, one name a line. */
export const choiceRecord = (home: string, choice: 'open' | 'closed'): string =>
  path.join(home, 'node-search', `${choice}-platforms`);

function namesIn(text: string): string[] {
  const names = text.toLowerCase().match(/[^\s,]+/g) ?? [];
  return [...new Set(names.map((name) => (LIKE_TERMINAL.includes(name) ? TERMINAL : name)))];
}

export const closedByOwner = (home: string): string[] => namesIn(`${readBytes(choiceRecord(home, 'closed')) ?? ''}`);

/** Those that the owner has opened, by the command or by the variable, and has not closed. */
export function openedPlatforms(home: string): string[] {
  const byVariable = profileVariables(home).NODE_SEARCH_OPEN_PLATFORMS ?? '';
  const closed = closedByOwner(home);
  const named = namesIn(`${readBytes(choiceRecord(home, 'open')) ?? ''} ${byVariable}`);
  return named.filter((name) => !closed.includes(name));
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

/** Whether the tools may once have been in `file`. `named` is NODE_SEARCH_TOOLSET, which overruled the record then. */
function wasInFile(record: InstallRecord, named: string | undefined): boolean {
  if (named === 'file') return true;
  if (named && !isHermesToolset(named)) return false;
  return record.wasInFile ?? false;
}

/** Whether turning `file` off closes the notes to the platform too. */
export function followsFile(record: InstallRecord, named: string | undefined, platform: string): boolean {
  if (wasInFile(record, named)) return true;
  const closed = record.closedPlatforms ?? [EVERY_PLATFORM];
  return platform !== TERMINAL && (closed.includes(platform) || closed.includes(EVERY_PLATFORM));
}
