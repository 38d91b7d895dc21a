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
