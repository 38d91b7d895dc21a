import type { Surroundings } from '../../query/evaluation.js';
import { VaultFile } from '../../query/files.js';
import { Meter } from '../../query/meter.js';
import { NodeSearchError } from '../../support/errors.js';
import { readText } from '../../vault/content.js';
import type { FileRef } from '../../vault/file-lookup.js';
import { Scope } from '../../vault/scope.js';
import type { Call } from '../call/call.js';
import type { QueryResults } from './answer.js';
import { type QueryBlock, queryBlocksIn } from './blocks.js';
import { runDataview } from './dataview.js';
import { type Outcome, present } from './present.js';
import type { QueryArguments } from './tool.js';

export async function run(args: QueryArguments, call: Call): Promise<QueryResults | string> {
  const { query, file } = args;
  const open = (name: string) => call.workspace.openFile(name, call, { needs: 'notes' });
  if (query !== undefined && file === undefined) {
    const surroundings = await surroundingsOf(args.this === undefined ? undefined : await open(args.this), call);
    return present([runDataview(withoutFence(query), surroundings, call)], args, call);
  }
  if (query !== undefined || file === undefined) {
    const [either, or] = [call.argument('query'), call.argument('file')];
    throw new NodeSearchError('invalid_argument', `Give either ${either}, such as LIST FROM #tag, or ${or}.`);
  }
  const note = await open(file);
  const surroundings = await surroundingsOf(args.this === undefined ? note : await open(args.this), call);
  const blocks = queryBlocksIn(readText(note.index, note.file));
  if (blocks.length === 0) {
    const repair = `To run one of your own, pass ${call.argument('query')}.`;
    throw new NodeSearchError('not_found', `${note.index.displayPathOf(note.file)} holds no query block. ${repair}`);
  }
  const outcomes = blocks.map((block) => runBlock(block, surroundings, call));
  return present(outcomes, args, call);
}

/** A query sees whole vaults: that of its own note, or else those of the roots. */
async function surroundingsOf(note: FileRef | undefined, call: Call): Promise<Surroundings> {
  const roots = await call.workspace.openAll(undefined, call, { needs: 'notes' });
  const origin = note && VaultFile.in(note.index)(note.file);
  const own = roots.find(({ index }) => index === origin?.index);
  const scopes =
    own && origin
      ? [new Scope(own.index, origin.home, own.root)]
      : roots.map((scope) => new Scope(scope.index, scope.home, scope.root));
  return { scopes, origin, meter: new Meter(), originArgument: call.argument('this') };
}

/** A query is often copied from a note together with its fences. */
function withoutFence(query: string): string {
  return /^\s*(?:```|~~~)/.test(query) ? (queryBlocksIn(query.trim())[0]?.text ?? query) : query;
}

/** One block's failure does not stop the others. */
function runBlock({ line, language, text }: QueryBlock, surroundings: Surroundings, call: Call): Outcome {
  try {
    if (language === 'dataview') return { line, ...runDataview(text, surroundings, call) };
    throw new NodeSearchError(
      'unsupported',
      language === 'tasks'
        ? `The Tasks plugin's queries are not run. Use ${call.toolName('list_tasks')}.`
        : 'JavaScript in a note is never run. Ask the same in a Dataview query.',
    );
  } catch (error) {
    if (!(error instanceof NodeSearchError)) throw error;
    return { line, code: error.code, error: error.message };
  }
}
