import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync } from 'node:fs';
import path from 'node:path';

/** Where Linux gives up too. */
const MAX_SYMLINKS = 40;

/**
 * The one name of something that exists: without symlinks or `..`, and spelled as the disk spells it. Throws the system's
 * error otherwise. Use it in place of `realpathSync.native`, which fails on RAM disks and other virtual drives of Windows.
 */
export function truePath(place: string): string {
  try {
    return realpathSync.native(place);
  } catch (error) {
    const found = existsSync(place) ? byListings(path.isAbsolute(place) ? place : path.resolve(place)) : undefined;
    if (found === undefined) throw error;
    return found;
  }
}

/**
 * Node's own `realpathSync` would not do for a guard. It keeps a second name for a folder, such as `PRIVAT~1`, which
 * no exclusion matches, and it applies a `..` before the symlink in front of it. Here each step is an entry of a listing.
 */
function byListings(absolute: string): string | undefined {
  const stepsOf = (way: string) => way.slice(path.parse(way).root.length).split(path.sep === '/' ? '/' : /[\\/]/);
  const steps = stepsOf(absolute);
  let reached = path.resolve(path.parse(absolute).root);
  let symlinks = 0;
  for (let step = steps.shift(); step !== undefined; step = steps.shift()) {
    const name = step === '' || step === '.' || step === '..' ? step : entryNamed(reached, step);
    if (name === undefined) return undefined;
    const next = path.join(reached, name);
    if (!lstatSync(next).isSymbolicLink()) reached = next;
    else if (++symlinks > MAX_SYMLINKS) return undefined;
    else {
      const target = readlinkSync(next);
      steps.unshift(...stepsOf(target));
      reached = path.resolve(reached, path.parse(target).root);
    }
  }
  return reached;
}

function entryNamed(folder: string, name: string): string | undefined {
  const entries = readdirSync(folder);
  if (entries.includes(name)) return name;
  const folded = (text: string) => text.normalize().toLowerCase();
  return entries.find((entry) => folded(entry) === folded(name));
}
