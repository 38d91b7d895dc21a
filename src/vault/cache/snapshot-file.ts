// A snapshot is the magic, the length of a JSON header, that header, and the core's arrays as they lie in memory.

import { closeSync, fstatSync, openSync, readSync, renameSync, rmSync, writeSync } from 'node:fs';
import { Core, type Image } from '../../core/core.js';
import { isJsonObject } from '../../support/json.js';
import type { Steps } from '../../support/steps.js';

const MAGIC = Buffer.from('node-search index\n');
const PREAMBLE_BYTES = MAGIC.length + 4;
const MAX_HEADER_BYTES = 1024 * 1024;
/** This much is read or written between two pauses. */
const STEP_BYTES = 4 * 1024 * 1024;

export interface Snapshot {
  readonly core: Core;
  readonly builtAt: number;
}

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
export function* replaceFile(file: string, chunks: readonly Uint8Array[]): Steps {
  const temporary = temporaryNameOf(file);
  try {
    rmSync(temporary, { force: true });
    const descriptor = openSync(temporary, 'wx', 0o600);
    try {
      for (const chunk of piecesOf(chunks)) {
        for (let written = 0; written < chunk.length; ) written += writeSync(descriptor, chunk, written);
        yield;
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

export function* writeSnapshot(file: string, core: Core, about: Omit<SnapshotHeader, keyof Image>): Steps {
  const header = Buffer.from(JSON.stringify({ ...about, ...core.image() }));
  const length = Buffer.alloc(4);
  length.writeUInt32LE(header.length);
  yield* replaceFile(file, [MAGIC, length, header, ...core.imageBuffers()]);
}

/** Undefined for a file that is missing or is no snapshot. */
export function readSnapshotHeader(file: string): SnapshotHeader | undefined {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, 'r');
    return readHeader(descriptor);
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Undefined unless the file is whole, and was written for this root in this shape. */
export function* readSnapshot(
  file: string,
  root: string,
  shape: string,
  maxMemoryBytes?: number,
): Steps<Snapshot | undefined> {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, 'r');
    const header = readHeader(descriptor);
    if (header?.root !== root || header.shape !== shape) return undefined;
    const { size } = fstatSync(descriptor);
    const core = new Core(maxMemoryBytes);
    if (!header.lengths.every((length) => length <= size) || !core.allocateImage(header.lengths)) return undefined;
    for (const piece of piecesOf(core.imageBuffers())) {
      if (!fill(descriptor, piece)) return undefined;
      yield;
    }
    return core.image().checksum === header.checksum ? { core, builtAt: header.builtAt } : undefined;
  } catch {
    // Whatever goes wrong with a snapshot, the index is built from the files.
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

function* piecesOf(buffers: readonly Uint8Array[]): Generator<Uint8Array> {
  for (const buffer of buffers) {
    for (let at = 0; at < buffer.length; at += STEP_BYTES) yield buffer.subarray(at, at + STEP_BYTES);
  }
}

function fill(descriptor: number, buffer: Uint8Array): boolean {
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
