import { messageOf, NodeSearchError } from '../support/errors.js';
import { isJsonObject, type JsonObject } from '../support/json.js';

/** The object that a drawing or a notebook is saved as. Programs leave a new one empty until something is put in it. */
export function parseJsonFile(json: string): JsonObject {
  if (json.trim() === '') return {};
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch (error) {
    // V8 quotes the text around the fault, which could be part of a token.
    const position = /position \d+/.exec(messageOf(error));
    throw new NodeSearchError('unreadable', `it is damaged (not valid JSON${position ? ` at ${position}` : ''})`);
  }
  if (!isJsonObject(value)) throw new NodeSearchError('unreadable', 'it is damaged (not a JSON object)');
  return value;
}
