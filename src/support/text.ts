const NON_ASCII = /[\u0080-\uffff]/;
// Only the accents of Latin, Greek and Cyrillic: Japanese voicing marks and Indic vowel signs make another word.
const ACCENTS = /[\u0300-\u036f]/g;

/** `text` without case or normal form, for comparing. */
export function foldCase(text: string): string {
  return NON_ASCII.test(text) ? text.normalize('NFC').toLowerCase().replaceAll('ς', 'σ') : text.toLowerCase();
}

/** `text` without case, normal form or accents, for comparing. */
export function foldAccents(text: string): string {
  return NON_ASCII.test(text) ? foldCase(text.normalize('NFD').replace(ACCENTS, '')) : text.toLowerCase();
}

/** One UTF-16 unit as JSON would spell it: `\u001b`. */
export function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** The source of a regular expression that matches `text` itself. */
export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** "1 note", "2 notes". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

/** The sentence that offers near names, or `otherwise` when there are none. */
export function didYouMean(near: readonly string[], otherwise: string): string {
  return near.length > 0 ? `Did you mean: ${near.join(', ')}?` : otherwise;
}

/** "a, b, c and 4 more". */
export function someOf(names: readonly string[], most: number): string {
  return names.slice(0, most).join(', ') + (names.length > most ? ` and ${names.length - most} more` : '');
}

/** An inline picture is thousands of characters that tell a reader nothing. Lines keep their numbers. */
export function withShortBase64(text: string): string {
  return text.replace(/;base64,[A-Za-z0-9+/=]{40}[A-Za-z0-9+/=]*/g, ';base64,…');
}
