import { type Command, InvalidArgumentError, Option } from 'commander';
import { messageOf } from '../src/support/errors.js';
import { SHAPE_NAMES } from './data/vault.js';

export function positiveInteger(text: string): number {
  const value = Number(text.replace(/[,_]/g, ''));
  if (!Number.isSafeInteger(value) || value < 1) throw new InvalidArgumentError('Give a whole number of 1 or more.');
  return value;
}

export const shapeOption = () =>
  new Option('--shape <name>', 'the kind of synthetic vault').choices(SHAPE_NAMES).default('notes');

export const notesOption = () =>
  new Option('--notes <count>', 'notes in a synthetic vault; each shape has its own default').argParser(
    positiveInteger,
  );

/** A failure is one message on stderr and exit code 2. */
export async function runCommand(command: Command): Promise<void> {
  // Exiting, unlike dying of the signal, removes the temporary folder.
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(130));
  try {
    await command.parseAsync();
  } catch (error) {
    console.error(messageOf(error));
    process.exit(2);
  }
}
