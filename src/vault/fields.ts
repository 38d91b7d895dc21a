// A note's inline fields, as the core found them.

import { FieldShape } from '../../assembly/layout.js';
import { Fact } from '../core/core.js';
import { defineFileView } from './views.js';

export { FieldShape };

export interface InlineField {
  /** As written, but without the emphasis around the key of a whole line. */
  readonly key: string;
  /** As written, and trimmed. It may be empty. */
  readonly value: string;
  readonly line: number;
  readonly shape: FieldShape;
  /** The innermost list item that holds it, by its first line. */
  readonly item?: { readonly line: number; readonly isTask: boolean };
}

const NO_FIELDS: readonly InlineField[] = [];

/** In the order of the note. */
export const fieldsOf = defineFileView((index, file): readonly InlineField[] => {
  const { reader } = index.core;
  const keys = reader.facts(file, Fact.FieldKey);
  if (keys.length === 0) return NO_FIELDS;
  const values = reader.facts(file, Fact.FieldValue);
  const taskLines = new Set(reader.linesOf(file, Fact.Task));
  return keys.map(({ text: key, line, level: shape }, i) => {
    const { text: value = '', line: itemLine = 0 } = values[i] ?? {};
    const item = itemLine === 0 ? undefined : { line: itemLine, isTask: taskLines.has(itemLine) };
    return { key, value, line, shape, item };
  });
});

/** The second name that Dataview gives a key: `**Due Date**` is also `due-date`. */
export function normalizedKey(key: string): string {
  return key
    .replace(/[^\p{L}\p{M}\p{N}\p{Extended_Pictographic}\p{Join_Control}\s_-]/gu, '')
    .replace(/\s+/g, '-')
    .toLowerCase();
}
