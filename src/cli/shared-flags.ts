import type { Command } from 'commander';
import { type LoadedSettings, type LoadRequest, loadSettings } from '../config/load.js';
import type { Settings } from '../config/settings.js';

/** The flags that any command may take, before its name or after it. */
export interface SharedFlags {
  readonly roots: readonly string[];
  readonly json: boolean;
}

export function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

export function withSharedFlags(command: Command): Command {
  return command
    .option('--root <dir>', 'folder to search; repeat it for several', collect)
    .option('--json', 'answer in JSON');
}

export function sharedFlags(command: Command): SharedFlags {
  const own = command.opts<{ root?: string[]; json?: true }>();
  const outer = command.parent ? sharedFlags(command.parent) : { roots: [], json: false };
  return { roots: [...outer.roots, ...(own.root ?? [])], json: outer.json || own.json === true };
}

export function requestForRoots(roots: readonly string[]): LoadRequest {
  return { options: roots.length > 0 ? { roots } : {}, optionsSource: 'command line' };
}

/** The roots are those of `--root`, else the configured ones, else the current folder. */
export function commandSettings(command: Command, request?: LoadRequest): LoadedSettings {
  return loadSettings({ ...requestForRoots(sharedFlags(command).roots), defaultRoot: process.cwd(), ...request });
}

/** The settings of a command that reads notes. In a subfolder of a vault, it follows links through the whole vault. */
export function searchSettings(command: Command): Settings {
  return commandSettings(command, { findsEnclosingVault: true }).settings;
}
