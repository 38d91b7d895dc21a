// A snapshot is the magic, the length of a JSON header, that header, and the core's arrays as they lie in memory.

import { close, closeSync, fstatSync, openSync, readSync, readv, renameSync, rmSync, writeSync } from 'node:fs';
import { Core, type Image } from '../../core/core.js';
import { isJsonObject } from '../../support/json.js';

const MAGIC = Buffer.from('node-search index\n');
const PREAMBLE_BYTES = MAGIC.length + 4;
const MAX_HEADER_BYTES = 1024 * 1024;

export interface SnapshotHeader extends Image {
  readonly root: string;
  /** The program and the settings that shaped it. */
  readonly shape: string;
  readonly builtAt: number;
}

function temporaryNameOf(file: string): string {
  return `${file}.${process.pid}.tmp`;
}

/** Readers see the old file or the new one. There is no fsync: after a power cut the checksum tells what survived. */
export function replaceFile(file: string, chunks: readonly Uint8Array[]): void {
  const temporary = temporaryNameOf(file);
  try {
    rmSync(temporary, { force: true });
    const descriptor = openSync(temporary, 'wx', 0o600);
    try {
      for (const chunk of chunks) {
        for (let written = 0; written < chunk.length; ) written += writeSync(descriptor, chunk, written);
      }
    } finally {
      closeSync(descriptor);
    }
    renameSync(temporary, file);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

export function writeSnapshot(file: string, core: Core, about: Omit<SnapshotHeader, keyof Image>): void {
  const header = Buffer.from(JSON.stringify({ ...about, ...core.image() }));
  const length = Buffer.alloc(4);
  length.writeUInt32LE(header.length);
  replaceFile(file, [MAGIC, length, header, ...core.imageBuffers()]);
}

/** Undefined for a file that is missing or is no snapshot. */
export function readSnapshotHeader(file: string): SnapshotHeader | undefined {
  try {
    const descriptor = openSync(file, 'r');
    try {
      return readHeader(descriptor);
    } finally {
      closeSync(descriptor);
    }
  } catch {
    return undefined;
  }
}

export interface Snapshot {
  readonly core: Core;
  readonly builtAt: number;
}

/**
 * Undefined at once unless the file was written for this root in this shape. Otherwise another thread reads it straight
 * into a new core, and the promise gives that if it turns out whole. It never rejects.
 */
export function readSnapshot(
  file: string,
  root: string,
  shape: string,
  maxMemoryBytes?: number,
): Promise<Snapshot | undefined> | undefined {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, 'r');
    const header = readHeader(descriptor);
    if (header?.root !== root || header.shape !== shape) return undefined;
    const { size } = fstatSync(descriptor);
    const core = new Core(maxMemoryBytes);
    if (!header.lengths.every((length) => length <= size) || !core.allocateImage(header.lengths)) return undefined;
    const reading = readImage(descriptor, core.imageBuffers());
    descriptor = undefined;
    return reading.then((isRead) =>
      isRead && core.image().checksum === header.checksum ? { core, builtAt: header.builtAt } : undefined,
    );
  } catch {
    // Whatever goes wrong with a snapshot, the index is built from the files.
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Closes the file. One call reads at most 2 GB, so a larger image takes several. */
function readImage(descriptor: number, buffers: readonly Buffer[]): Promise<boolean> {
  return new Promise((resolve) => {
    readv(descriptor, buffers, (error, count) => {
      let unassigned = count;
      const unfilled = buffers.flatMap((buffer) => {
        const filled = Math.min(unassigned, buffer.length);
        unassigned -= filled;
        return filled < buffer.length ? [buffer.subarray(filled)] : [];
      });
      if (!error && count > 0 && unfilled.length > 0) return resolve(readImage(descriptor, unfilled));
      close(descriptor, () => resolve(!error && unfilled.length === 0));
    });
  });
}

function fill(descriptor: number, buffer: Buffer): boolean {
  for (let filled = 0; filled < buffer.length; ) {
    const count = readSync(descriptor, buffer, filled, buffer.length - filled, null);
    if (count === 0) return false;
    filled += count;
  }
  return true;
}

function readHeader(descriptor: number): SnapshotHeader | undefined {
  const preamble = Buffer.alloc(PREAMBLE_BYTES);
  if (!fill(descriptor, preamble) || !preamble.subarray(0, MAGIC.length).equals(MAGIC)) return undefined;
  const json = Buffer.alloc(Math.min(preamble.readUInt32LE(MAGIC.length), MAX_HEADER_BYTES));
  const header: unknown = fill(descriptor, json) ? JSON.parse(json.toString()) : undefined;
  if (!isJsonObject(header)) return undefined;
  const { root, shape, builtAt, checksum, lengths } = header;
  const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && Number(value) >= 0;
  if (typeof root !== 'string' || typeof shape !== 'string' || typeof checksum !== 'string') return undefined;
  const isDate = isCount(builtAt) && !Number.isNaN(new Date(builtAt).getTime());
  return isDate && Array.isArray(lengths) && lengths.every(isCount)
    ? { root, shape, builtAt, checksum, lengths }
    : undefined;
}
