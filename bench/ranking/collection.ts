import { createReadStream, existsSync } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { messageOf } from '../../src/support/errors.js';

export interface Document {
  readonly id: string;
  readonly title: string;
  readonly text: string;
}

interface Question {
  readonly id: string;
  /** Its words alone: the quotes and dashes of a sentence are operators to no engine here. */
  readonly words: readonly string[];
  /** By document id. Only those above 0 are here, and there is at least one. */
  readonly gains: ReadonlyMap<string, number>;
}

export interface Collection {
  readonly documents: readonly Document[];
  readonly questions: readonly Question[];
}

export const wordsIn = (text: string): string[] => text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];

export async function readLines<Item>(
  folder: string,
  names: string[],
  parse: (line: string) => Item,
  repair = 'Name a collection in BEIR layout.',
): Promise<Item[]> {
  const file = names.map((name) => path.join(folder, name)).find(existsSync);
  if (!file) throw new Error(`${folder} has no ${names.join(' or ')}. ${repair}`);
  const items: Item[] = [];
  let number = 0;
  for await (const line of createInterface({ input: createReadStream(file), crlfDelay: Number.POSITIVE_INFINITY })) {
    number++;
    try {
      if (line.trim() !== '') items.push(parse(line.trim()));
    } catch (error) {
      throw new Error(`${file}:${number}: ${messageOf(error)}`);
    }
  }
  return items;
}

function parseRecord(line: string): Document {
  const { _id, title, text } = JSON.parse(line);
  if (_id === undefined) throw new Error('the record has no _id.');
  return { id: String(_id), title: String(title ?? ''), text: String(text ?? '') };
}

/** Questions with no relevant document are left out, as no ranking of them is better than another. */
export async function readCollection(folder: string): Promise<Collection> {
  const documents = await readLines(folder, ['corpus.jsonl'], parseRecord);
  const queries = await readLines(folder, ['queries.jsonl'], parseRecord);
  const judgements = await readLines(folder, ['qrels.tsv', 'qrels/test.tsv'], (line) => line.split('\t'));
  const gainsByQuery = new Map<string, Map<string, number>>();
  for (const [query = '', document = '', score] of judgements) {
    // The header's score is no number, so it falls out here too.
    if (Number(score) > 0) gainsByQuery.set(query, (gainsByQuery.get(query) ?? new Map()).set(document, Number(score)));
  }
  const questions = queries.flatMap(({ id, text }) => {
    const gains = gainsByQuery.get(id);
    return gains ? [{ id, words: wordsIn(text), gains }] : [];
  });
  if (questions.length === 0) throw new Error(`No query in ${folder} has a relevant document. Check the ids in qrels.`);
  return { documents, questions };
}
