// The checks that every host's server entry gets.

import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Environment } from '../../config/folders.js';
import { CONFIG, exclusionsOf, hostEnvironment, serverSettings } from '../access.js';
import { shellCommand } from '../shell.js';
import { usageSkillChanges } from '../skills.js';
import type { Offer } from '../usage.js';
import { type Finding, warning } from './finding.js';

export const setupCommand = (...words: string[]): string => shellCommand(['node-search', 'setup', ...words]);

/** A sentence for each of a command's first two words, Node and the script, that no longer exists. */
export function goneFiles(what: string, words: readonly string[]): string[] {
  const gone = words.slice(0, 2).filter((file) => path.isAbsolute(file) && !existsSync(file));
  return gone.map((file) => `${what} runs ${file}, which is gone.`);
}

/** An entry's variable replaces the list in the user's file, so what was added to the file since has no force. */
export function checkOverruled(
  roots: readonly string[],
  entry: Environment,
  env: Environment,
  repair: string,
): Finding[] {
  const excludedWith = (variables: Environment) => serverSettings(roots, hostEnvironment(env, variables));
  const [inFile, served] = [excludedWith({ [CONFIG]: entry[CONFIG] }), excludedWith(entry)];
  const open = exclusionsOf(inFile.settings).filter((item) => !exclusionsOf(served.settings).includes(item));
  if (open.length === 0) return [];
  return [warning(`${inFile.configFile} excludes ${open.join(', ')}, but the server entry overrules it.`, repair)];
}

export function checkUsageSkill(top: string, offer: Offer, repair: string): Finding[] {
  return usageSkillChanges(top, offer).map(({ path: file, before }) =>
    warning(`${file}, which tells the model of the tools, is ${before ? 'out of date' : 'missing'}.`, repair),
  );
}
