import type { CoreFailure } from '../../core/exports.js';
import { NodeSearchError } from '../../support/errors.js';

/** The part of the text that is tried again: the postings are built last, and an array that grows needs room twice. */
const BUDGET_AFTER_FAILURE = 0.25;

/** The reason for a skip that is not the file's fault: with fewer files, or in another process, it may fit. */
export class NoRoom extends NodeSearchError {
  constructor() {
    super('too_large', 'the index is out of memory');
  }
}

/** Why earlier cores of one folder failed, so that the next one can leave out the cause. */
export class FailureHistory {
  private readonly files = new Set<string>();
  private textBudget = Number.POSITIVE_INFINITY;

  /** `textBytes` is what the core held, and `path` the file that it was taking in. */
  add(failure: CoreFailure, textBytes: number, path?: string): void {
    if (failure.isOutOfMemory) this.textBudget = Math.min(this.textBudget, textBytes) * BUDGET_AFTER_FAILURE;
    else if (path !== undefined) this.files.add(path);
  }

  /** Throws the reason if this file's text is to stay out of a core that holds `textBytes`. */
  checkRoomFor(path: string, textBytes: number): void {
    if (this.files.has(path)) throw new NodeSearchError('unreadable', 'indexing it made the core fail');
    if (textBytes >= this.textBudget) throw new NoRoom();
  }
}
