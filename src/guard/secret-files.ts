import { existsSync } from 'node:fs';

/** What editors, people and sync services add to the name of a copy: `~`, `.bak`, `-2026-01-05`, ` (conflicted copy)`. */
const COPY_MARKS = String.raw`(?:[-_. ~#\d]|bak|backup|bkp|old|orig|save|sw[op]|tmp|copy|local|\([^()]*\)|sync-conflict.*)*`;

/** Names of files, and of folders in which everything is secret. */
const SECRET_NAME = new RegExp(
  [
    String.raw`^\.(?:env|credentials)`,
    String.raw`^\.(?:ssh|aws|gnupg|git|npmrc|netrc|pypirc|git-credentials)${COPY_MARKS}$`,
    String.raw`^(?:copy of |#)?(?:credentials(?:[-_. (].*)?\.json|_netrc)${COPY_MARKS}$`,
    String.raw`\.(?:pem|key|p12|pfx|ppk|env)${COPY_MARKS}$`,
    String.raw`^(?:copy of |#)?id_(?:rsa|dsa|ecdsa|ed25519|ed448|xmss)(?:$|[-_. ~#(](?!(?:.*\.)?md$))`,
  ].join('|'),
  'i',
);

/** `data.json` and its copies, such as `data.json.bak`, `data 2.json` and `data.sync-conflict-20260101.json`. */
const PLUGIN_DATA = new RegExp(String.raw`(?<![a-z])data(?![a-z])(?:.*\.json|${COPY_MARKS}$)`, 'i');
const PLUGIN_FOLDER = /(?:^|\/)([^/]*)\/plugins\/[^/]+\//gi;

/** Obsidian's settings may lie in a dot-folder of any name. A copy elsewhere is known by its name, or by the manifest. */
function isInPluginFolder(path: string): boolean {
  return [...path.matchAll(PLUGIN_FOLDER)].some(
    ({ 0: folder, 1: settings = '', index }) =>
      /^\.|obsidian/i.test(settings) || existsSync(`${path.slice(0, index)}${folder}manifest.json`),
  );
}

/** For a file, given that its folder is not secret. `path` is absolute, with `/` between its segments. */
export function isSecretFile(name: string, path: string): boolean {
  // Most files are notes, and the walk asks about each.
  if (name.endsWith('.md') && !name.startsWith('.')) return false;
  return SECRET_NAME.test(name) || (PLUGIN_DATA.test(name) && isInPluginFolder(path));
}

/** A folder named `talk.key` or `id_rsa` holds no key by that name. */
export function isSecretFolder(name: string): boolean {
  return name.startsWith('.') && SECRET_NAME.test(name);
}

/** `path` is absolute, with `/` between its segments. */
export function isSecretPath(path: string, isFolder: boolean): boolean {
  const segments = path.split('/');
  const name = isFolder ? undefined : segments.pop();
  return segments.some(isSecretFolder) || (name !== undefined && isSecretFile(name, path));
}
