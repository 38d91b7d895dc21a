// The file that Obsidian opens for an ambiguous link: one in or under the source's folder, then the shortest path,
// then the first. It is worked out for every folder at once, so a thousand links to a thousand `index.md` stay linear.

import { FileId, NONE } from '../ids';
import { afterLast, Char, findByte } from '../memory/bytes';
import { Dictionary } from '../memory/dictionary';
import { Vec } from '../memory/vec';
import { atoms, files } from '../store/tables';
import { utf16Length } from '../text/unicode';

/** A place is the number of a set of candidates, and then a folder with its closing slash. */
const places = new Dictionary();
const bestInPlace = new Vec<u32>();
const place = new Vec<u8>();

export function forgetGuesses(): void {
  places.clear();
  bestInPlace.reset(1);
}

function setPlace(set: u32, folder: usize, folderEnd: usize): void {
  place.setLength(sizeof<u32>());
  store<u32>(place.start, set);
  place.append(folder, folderEnd);
}

/** `set` is any number that stands for these candidates until `forgetGuesses`. */
export function prepareGuesses(set: u32, candidates: Vec<u32>): void {
  for (let i: u32 = 0; i < candidates.length; i++) {
    const file = candidates.get(i);
    const path = atoms.startOf(files.at(file).path);
    const end = atoms.endOf(files.at(file).path);
    for (let folderEnd = path; folderEnd < end; folderEnd = findByte(folderEnd, end, Char.Slash) + 1) {
      setPlace(set, path, folderEnd);
      const id = places.intern(place.start, place.end);
      if (id === bestInPlace.length) bestInPlace.push(file);
      else if (comesBefore(file, bestInPlace.get(id))) bestInPlace.set(id, file);
    }
  }
}

function comesBefore(a: FileId, b: FileId): bool {
  const difference = <i32>(pathLength(a) - pathLength(b));
  return (difference !== 0 ? difference : atoms.compare(files.at(a).path, files.at(b).path)) < 0;
}

function pathLength(file: FileId): u32 {
  return utf16Length(atoms.startOf(files.at(file).path), atoms.endOf(files.at(file).path));
}

/** Needs `prepareGuesses` of the set. */
export function bestGuess(set: u32, source: FileId): FileId {
  const path = atoms.startOf(files.at(source).path);
  const near = bestUnder(set, path, afterLast(path, atoms.endOf(files.at(source).path), Char.Slash));
  return near !== NONE ? near : bestUnder(set, path, path);
}

function bestUnder(set: u32, folder: usize, folderEnd: usize): FileId {
  setPlace(set, folder, folderEnd);
  const id = places.find(place.start, place.end);
  return id === NONE ? NONE : bestInPlace.get(id);
}
