import { createRequire } from 'node:module';
import { toUtf8 } from '../../support/encoding.js';
import { packageFile } from '../../support/package-files.js';
import type * as Guesser from './guess.js';

/**
 * `toUtf8` for a user's files, which may be in any old encoding. `onGuess` hears of one that had to be guessed,
 * which is never so if the file has `declared` one.
 */
export function textAsUtf8(
  bytes: Uint8Array,
  onGuess?: (encoding: string) => void,
  declared?: string,
): Uint8Array | undefined {
  return toUtf8(bytes, (body) => {
    if (declared) return declared;
    const guesser: typeof Guesser = createRequire(import.meta.url)(packageFile('dist', 'guess-encoding.cjs'));
    const { encoding, isPlain } = guesser.guessEncoding(body);
    if (!isPlain) onGuess?.(encoding);
    return encoding;
  });
}
