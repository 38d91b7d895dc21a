import { View } from '../../assembly/layout.js';
import { Instance } from './instance.js';

let scratch: Instance | undefined;

/** The text with each secret token as `[REDACTED]`. It has as many lines as before. */
export function redactText(text: string): string {
  if (!scratch || scratch.failure) scratch = new Instance();
  scratch.writeText(text);
  return scratch.exports.redactArgument() === 0 ? text : scratch.readText(View.Argument);
}
