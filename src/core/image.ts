import { View } from '../../assembly/layout.js';
import type { Steps } from '../support/steps.js';
import type { Instance, SnapshotSource } from './instance.js';

/** The arrays that are the whole index, on their way to and from a snapshot. */
export class Image {
  constructor(private readonly core: Instance) {}

  get lengths(): number[] {
    return this.regions.map((region) => this.core.lengthOf(region));
  }

  /** The arrays as they lie in memory. */
  get buffers(): Buffer[] {
    return this.regions.map((region) => this.core.bytesOf(region));
  }

  /** The body of a snapshot. Each piece is valid until the next is asked for, and the index must not change meanwhile. */
  *pack(): Generator<Uint8Array> {
    const { exports } = this.core;
    exports.beginWriting();
    for (let hasMore = true; hasMore; ) {
      hasMore = exports.writeSnapshotStep() !== 0;
      yield this.core.bytesOf(View.Output);
    }
  }

  /**
   * Makes an empty core the index in a snapshot, and reads what every call needs. The rest is read when it is needed.
   * Returns false if these are not the lengths of an image, and throws a `CoreFailure` at a page that is damaged.
   */
  *open(lengths: readonly number[], source: SnapshotSource): Steps<boolean> {
    const { core, regions } = this;
    if (lengths.length !== regions.length) return false;
    for (const [i, region] of regions.entries()) core.resize(region, lengths[i] ?? 0);
    core.source = source;
    core.exports.openSnapshot(source.size);
    while (core.exports.readSome(false) !== 0) yield;
    return true;
  }

  /** After this the source is needed no more. The index may be used, and changed, in the pauses. */
  *readRest(): Steps {
    const { core } = this;
    while (core.source && core.exports.readSome(true) !== 0) yield;
    core.source = undefined;
  }

  private get regions(): number[] {
    const count = this.core.exports.storedRegionCount();
    return Array.from({ length: count }, (_, i) => this.core.regionCount - count + i);
  }
}
