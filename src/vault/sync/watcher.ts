/** With more dirty paths than this, checking everything is as quick. */
export const MAX_DIRTY_PATHS = 1000;

export interface Changes {
  /** Inner paths to look at again. */
  readonly paths: ReadonlySet<string>;
  /** False when the watcher knows that it has missed something, or is not watching. */
  readonly isComplete: boolean;
}

/** Tells an index which paths have changed. Events only mark paths dirty. */
export interface Watcher {
  /** Why changes are found by stat, or undefined while events are trusted. */
  readonly fallbackReason: string | undefined;
  /** Whether a call can overtake the event of an edit. Such an event may also tell of an edit that is long indexed. */
  readonly reportsLate: boolean;
  /** Call before listing the folder, so that no change falls between the two. `onlyNames` ignores the other entries. */
  add(folder: string, onlyNames?: readonly string[]): void;
  /** Stops watching the folders at or under `folder` that `isKept` turns down. */
  prune(folder: string, isKept: (folder: string) => boolean): void;
  /** What changed since the last time. */
  takeChanges(): Promise<Changes>;
  /** Hears how long a walk and a stat of every file took, without the reading of those that had changed. */
  afterWholeCheck?(milliseconds: number): void;
  close(): void;
}
