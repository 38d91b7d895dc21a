import { closeSync, constants, fstatSync, openSync, readSync, type Stats } from 'node:fs';

/** A symlink or a pipe may have taken the file's place since it was checked: follow none, and wait for none. */
const OPEN_FLAGS = constants.O_RDONLY | (constants.O_NOFOLLOW ?? 0) | (constants.O_NONBLOCK ?? 0);

export interface FileContent {
  readonly stats: Stats;
  /** Undefined when the file is larger than the limit. */
  readonly bytes: Buffer | undefined;
}

/** The one place where a vault's files are opened. `real` has passed the guard or a walk. Throws system errors. */
export function readRegularFile(
  real: string,
  maxBytes: number,
  allocate: (size: number) => Buffer = Buffer.allocUnsafe,
): FileContent {
  const descriptor = openSync(real, OPEN_FLAGS);
  try {
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) throw Object.assign(new Error('it is not a regular file'), { code: 'ENOENT' });
    if (stats.size > maxBytes) return { stats, bytes: undefined };
    const buffer = allocate(stats.size);
    let length = 0;
    while (length < stats.size) {
      const count = readSync(descriptor, buffer, length, stats.size - length, length);
      if (count === 0) return { stats, bytes: buffer.subarray(0, length) };
      length += count;
    }
    return { stats, bytes: buffer };
  } finally {
    closeSync(descriptor);
  }
}
