import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { type Change, changeTo, readText } from '../plan/changes.js';
import { type JsonPath, JsonText } from '../plan/json-text.js';
import { ALLOW, HOOKS, SERVER } from './entries.js';

export const SERVERS_FILE = '.mcp.json';
export const SKILL_FILE = '.claude/skills/node-search-setup/SKILL.md';
export const settingsName = (shared: boolean): string => `.claude/${shared ? 'settings' : 'settings.local'}.json`;

/** The folders that setup may have to create for its files, innermost first. */
const FOLDERS = ['.claude/node-search', '.claude/skills/node-search-setup', '.claude/skills', '.claude'];
const CONTAINERS: readonly JsonPath[] = [SERVER.slice(0, 1), ALLOW, ALLOW.slice(0, 1), HOOKS, HOOKS.slice(0, 1)];

/** One of the vault's JSON files, which loses the containers that setup made when they are empty again. */
export class HostFile {
  readonly json: JsonText;
  readonly name: string;
  readonly #original: string | null;
  /** Those of `CONTAINERS` that the file had, with nothing in them. */
  readonly #emptyAtFirst: ReadonlySet<string>;

  constructor(vault: string, name: string) {
    const file = path.join(vault, name);
    this.name = name;
    this.#original = readText(file);
    this.json = new JsonText(file, this.#original);
    const containers = this.#original === null ? [] : [...CONTAINERS, []];
    this.#emptyAtFirst = new Set(containers.filter((at) => this.json.isEmpty(at)).map((at) => this.#label(at)));
  }

  /** What was there and empty when the file was read, as it is recorded in the state. */
  foundEmpty(): string[] {
    return [...this.#emptyAtFirst];
  }

  /** `keep` names what must stay though it is empty. */
  changes(keep: readonly string[], purpose: string): Change[] {
    const isSpent = (at: JsonPath) =>
      this.json.isEmpty(at) && !keep.includes(this.#label(at)) && !this.#emptyAtFirst.has(this.#label(at));
    for (const at of CONTAINERS) if (isSpent(at)) this.json.remove(at);
    if (this.json.isEmpty([]) && !this.#original?.trim()) return [];
    return changeTo(this.json.file, isSpent([]) ? null : this.json.text, purpose);
  }

  #label(at: JsonPath): string {
    return `${this.name}#${at.join('.')}`;
  }
}

export function emptyFolders(vault: string): string[] {
  return FOLDERS.filter((name) => existsSync(path.join(vault, name)) && !readdirSync(path.join(vault, name)).length);
}

export function prunedFolders(vault: string, keep: readonly string[]): Change[] {
  return FOLDERS.filter((name) => !keep.includes(name)).map((name) => ({
    kind: 'prune',
    path: path.join(vault, name),
  }));
}
