// The manifest lists the snapshots beside it, for people to read. The `cache` setting is its path.

import { lstatSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { isJsonObject } from '../../support/json.js';

const FORMAT = 'node-search';
/** Where the cache lies unless it is set. Whatever has this path is ours, however damaged. */
const USUAL_PLACE = /(?:[cC]aches?|Local|hermes)[\\/]node[-_]search[\\/]index\.json$/;

export function manifestOf(snapshots: Readonly<Record<string, string>>): Buffer {
  return Buffer.from(`${JSON.stringify({ format: FORMAT, snapshots }, null, 2)}\n`);
}

/** Throws unless nothing is lost by replacing the file: it is missing, empty, our manifest or the Python plugin's. */
export function checkReplaceable(file: string): void {
  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (!stats || (stats.isFile() && (USUAL_PLACE.test(file) || isManifest(readFileSync(file, 'utf8'))))) return;
  throw new Error(`${path.basename(file)} is there already and is no cache, so it is left as it is`);
}

function isManifest(text: string): boolean {
  // A power cut can leave ours cut short, or filled with zeros.
  if (!/[^\0]/.test(text) || text.startsWith(`{\n  "format": "${FORMAT}"`)) return true;
  try {
    const value: unknown = JSON.parse(text);
    if (!isJsonObject(value)) return false;
    return value.format === FORMAT || (Number.isInteger(value.version) && isJsonObject(value.nodes));
  } catch {
    return false;
  }
}
