import { FileId, SectionId } from '../ids';
import { Table, Vec } from '../memory/vec';
import { atoms, files } from '../store/tables';

@unmanaged
export class Hit {
  section: SectionId;
  file: FileId;
  score: f32;

  @inline copyFrom(other: Hit): void {
    this.section = other.section;
    this.file = other.file;
    this.score = other.score;
  }
}

/** By file, from the host: 0 leaves the file out, and among equal scores a higher number comes first. */
export const fileFilter = new Vec<u32>();

/** A total order that owes nothing to ids: score, the filter's number, path, place in the file. */
export function ranksBefore(a: Hit, b: Hit): bool {
  if (a.score !== b.score) return a.score > b.score;
  if (a.file === b.file) return a.section < b.section;
  if (fileFilter.get(a.file) !== fileFilter.get(b.file)) return fileFilter.get(a.file) > fileFilter.get(b.file);
  return atoms.compare(files.at(a.file).path, files.at(b.file).path) < 0;
}

const moving = changetype<Hit>(memory.data(16, 4));

/** In a heap of `count` hits whose root is the worst, puts `hit` in place of the one at `hole`. */
export function siftDown(heap: Table<Hit>, count: u32, hole: u32, hit: Hit): void {
  moving.copyFrom(hit);
  for (let child = hole * 2 + 1; child < count; child = hole * 2 + 1) {
    if (child + 1 < count && ranksBefore(heap.at(child), heap.at(child + 1))) child++;
    if (!ranksBefore(moving, heap.at(child))) break;
    heap.at(hole).copyFrom(heap.at(child));
    hole = child;
  }
  heap.at(hole).copyFrom(moving);
}

/** Puts `hit` into a heap that has just grown by the place `hole`. */
export function siftUp(heap: Table<Hit>, hole: u32, hit: Hit): void {
  for (; hole > 0 && ranksBefore(heap.at((hole - 1) >> 1), hit); hole = (hole - 1) >> 1) {
    heap.at(hole).copyFrom(heap.at((hole - 1) >> 1));
  }
  heap.at(hole).copyFrom(hit);
}

function heapify(heap: Table<Hit>, count: u32): void {
  for (let parent = count >> 1; parent > 0; parent--) siftDown(heap, count, parent - 1, heap.at(parent - 1));
}

const worst = changetype<Hit>(memory.data(16, 4));

/** Orders the first `count` hits, best first. */
export function sortHits(hits: Table<Hit>, count: u32): void {
  heapify(hits, count);
  for (; count > 1; count--) {
    worst.copyFrom(hits.at(0));
    siftDown(hits, count - 1, 0, hits.at(count - 1));
    hits.at(count - 1).copyFrom(worst);
  }
}
