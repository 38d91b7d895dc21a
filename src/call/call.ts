import type { Settings } from '../config/settings.js';
import { hermesToolName } from '../config/tool-names.js';
import { redact } from '../guard/redact.js';
import type { Context, Naming } from '../vault/context.js';
import type { Answer } from './tool.js';

export type Language = Settings['language'];

/** What a tool knows of the one call that it is answering. */
export interface Call extends Context {
  /** Tells conversations apart where one process serves several. */
  readonly conversation: string;
  readonly language: Language;
  /** A command prints the answer for a person, so it needs only the fields that the command shows. */
  readonly isPrinted: boolean;
  /** The server makes this call itself, before any other, and discards the answer. */
  readonly isWarmUp: boolean;
  /** No answer may be longer than this, by `measure`. */
  readonly maxChars: number;
  /** The highest `maxChars` that a call through this host can have. */
  readonly largestCap: number;
  /** The answer's length as it would be sent: translated, redacted and without its empty fields. */
  measure(answer: Answer): number;
}

export const PLAIN_NAMING: Naming = {
  toolName: (name) => name,
  argument: (name, value) =>
    value === undefined ? name : `${name}=${JSON.stringify(typeof value === 'string' ? redact(value) : value)}`,
};

export const HERMES_NAMING: Naming = { ...PLAIN_NAMING, toolName: hermesToolName };
