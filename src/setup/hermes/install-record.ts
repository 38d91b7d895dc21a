import { existsSync } from 'node:fs';
import path from 'node:path';
import { NodeSearchError } from '../../support/errors.js';
import { isJsonObject, type Json, type JsonObject } from '../../support/json.js';
import { readText } from '../plan/changes.js';
import { JsonText } from '../plan/json-text.js';
import { pluginFolder } from './profile.js';

/** The keys of the profile's file that setup may set. */
export const SET_KEYS = ['roots', 'excluded_folders', 'excluded_patterns'] as const;
export type SetKey = (typeof SET_KEYS)[number];
/** For each key, what setup set and the lines that this replaced. */
export type SetValues = { [Key in SetKey]?: { readonly set: Json; readonly before?: string } };

/** What setup did in a profile. Every later release must read version 1. */
export type InstallRecord = SetValues & {
  readonly version: 1;
  /** The defaults as they were shipped. */
  readonly defaults: JsonObject;
  /** The toolset that the tools were installed in; `file` when absent. */
  readonly toolset?: string;
  /** Setup moved the tools out of `file`. `hermes_plugin/platforms.py` then keeps them off wherever that is off. */
  readonly wasInFile?: true;
  /** Where `file` was off at the first setup, or `*`. Elsewhere the tools stay when it is turned off, unless `wasInFile`. */
  readonly closedPlatforms?: string[];
};

export const RECORD = 'install.json';

/** In the plugin, the record shows that setup made the folder. */
export const recordInPlugin = (home: string): string => path.join(pluginFolder(home), RECORD);
/** This copy outlasts `hermes plugins remove`, so that the settings can still be put back. */
export const lastingRecord = (home: string): string => path.join(home, 'node-search', RECORD);
/** An earlier plugin is kept outside plugins/, since Hermes would otherwise load it too. */
export const asideFolder = (home: string): string => path.join(home, 'node-search', 'earlier-plugin');

export function readRecord(file: string): InstallRecord | null {
  if (!existsSync(file)) return null;
  const stored = new JsonText(file, readText(file)).get([]);
  if (isJsonObject(stored) && stored.version === 1 && isJsonObject(stored.defaults)) return stored as InstallRecord;
  throw new NodeSearchError('invalid_config', `${file} is not of version 1. Upgrade node-search, or delete that file.`);
}
