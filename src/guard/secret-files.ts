/** Names of files, and of folders in which everything is secret. */
const SECRET_NAME = new RegExp(
  [
    String.raw`^\.(?:env|credentials)`,
    String.raw`^\.(?:ssh|aws|gnupg|git|npmrc|netrc|pypirc|git-credentials)$`,
    String.raw`^(?:credentials\.json|_netrc)$`,
    String.raw`\.(?:pem|key|p12|pfx|ppk)$`,
    String.raw`^id_(?:rsa|dsa|ecdsa|ed25519|ed448|xmss)(?:$|[._-](?!(?:.*\.)?md$))`,
  ].join('|'),
  'i',
);
const PLUGIN_SETTINGS = /(?:^|\/)\.obsidian\/plugins\/[^/]+\/data\.json$/i;

/** For a file, given that its folder is not secret. `path` has `/` between its segments. */
export function isSecretFile(name: string, path: string): boolean {
  // Most files are notes, and the walk asks about each.
  if (name.endsWith('.md') && !name.startsWith('.')) return false;
  return SECRET_NAME.test(name) || (name.length === 'data.json'.length && PLUGIN_SETTINGS.test(path));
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
