// Inside the product every path has `/` between its segments. An inner path is relative, with no slash at either end.

import nodePath from 'node:path';

/** `path.posix` or `path.win32`. */
export type PathFlavor = typeof nodePath;

export function withSlashes(path: string, flavor: PathFlavor = nodePath): string {
  if (flavor.sep === '/') return path;
  return path.replaceAll('\\', '/').replace(/^[a-z]:/, (drive) => drive.toUpperCase());
}

/** What a caller typed, with either slash, made absolute against `base`. Symlinks are not looked at. */
export function absoluteFrom(base: string, typed: string, flavor: PathFlavor = nodePath): string {
  return withSlashes(flavor.resolve(base, typed.replaceAll('\\', '/')), flavor);
}

export function isAbsolute(typed: string, flavor: PathFlavor = nodePath): boolean {
  return flavor.isAbsolute(typed.replaceAll('\\', '/'));
}

/** `\\server\share` and `\\?\device`. Merely looking at one can reach the network. */
export function isUnc(typed: string): boolean {
  return /^[\\/]{2}[^\\/]/.test(typed);
}

/** The inner path of `path` in `folder`: empty for the folder itself, undefined outside it. Both are absolute. */
export function innerPath(folder: string, path: string, flavor: PathFlavor = nodePath): string | undefined {
  const head = path.slice(0, folder.length);
  if (head !== folder && (flavor.sep === '/' || head.toLowerCase() !== folder.toLowerCase())) return undefined;
  if (path.length === folder.length || folder.endsWith('/')) return path.slice(folder.length);
  return path[folder.length] === '/' ? path.slice(folder.length + 1) : undefined;
}

export function joinPath(folder: string, inner: string): string {
  if (folder === '' || inner === '') return folder + inner;
  return folder.endsWith('/') ? folder + inner : `${folder}/${inner}`;
}

/** Of an inner path; empty at the top. */
export function parentOf(inner: string): string {
  return inner.slice(0, Math.max(0, inner.lastIndexOf('/')));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** Whether one inner path is the other or lies under it. */
export function isWithin(folder: string, inner: string): boolean {
  return (
    folder === '' || (inner.startsWith(folder) && (inner.length === folder.length || inner[folder.length] === '/'))
  );
}
