import { loadSettings } from './config/load.js';
import type * as Answers from './library/answers.js';
import type * as Arguments from './library/arguments.js';
import type { CallOptions, Options } from './library/options.js';
import { ToolRunner } from './tools/call/runner.js';
import { TOOLS } from './tools/table.js';

export type * from './library/answers.js';
export type * from './library/arguments.js';
export type { CallOptions, Options } from './library/options.js';
export { type ErrorCode, NodeSearchError } from './support/errors.js';

/**
 * The tools, for code. The first call indexes; later ones see every change on disk. Calls run one at a time.
 * Every failure is a `NodeSearchError`.
 */
export class NodeSearch {
  readonly #runner: ToolRunner;

  /** Options win over the environment and the user's settings file. Reads no note yet. */
  constructor({ config, ...options }: Options = {}) {
    const { settings } = loadSettings({ options, configFile: config });
    this.#runner = new ToolRunner(TOOLS, settings, { waitForDocuments: true });
  }

  /** Any tool by its name, with the very text that an agent would get. */
  call(tool: string, args?: object, options?: CallOptions): Promise<string> {
    return this.#runner.run(tool, args, options);
  }

  /** Chooses notes by name, properties, tags and links. Never returns their text. */
  nodeSearch(args: Arguments.NodeSearchArguments, options?: CallOptions): Promise<Answers.Nodes> {
    return this.#json('node_search', args, options);
  }

  /** Finds passages by their words, best first. */
  search(args: Arguments.SearchArguments, options?: CallOptions): Promise<Answers.List<Answers.SearchHit>> {
    return this.#json('search', { ...args, compact: false }, options);
  }

  /** Finds files by name, alias or glob. */
  find(args: Arguments.FindArguments, options?: CallOptions): Promise<Answers.List<Answers.FoundFile>> {
    return this.#json('find', { ...args, compact: false }, options);
  }

  getSection(args: Arguments.GetSectionArguments, options?: CallOptions): Promise<Answers.Sections> {
    return this.#json('get_section', args, options);
  }

  getNote(args: Arguments.GetNoteArguments, options?: CallOptions): Promise<Answers.Note> {
    return this.#json('get_note', args, options);
  }

  readTable(args: Arguments.ReadTableArguments, options?: CallOptions): Promise<Answers.Table> {
    return this.#json('read_table', args, options);
  }

  listFolders(
    args?: Arguments.ListFoldersArguments,
    options?: CallOptions,
  ): Promise<Answers.List<Answers.FolderEntry>> {
    return this.#json('list_folders', args, options);
  }

  listFiles(args?: Arguments.ListFilesArguments, options?: CallOptions): Promise<Answers.List<Answers.FileEntry>> {
    return this.#json('list_files', args, options);
  }

  listTags(args?: Arguments.ListTagsArguments, options?: CallOptions): Promise<Answers.List<Answers.TagCount>> {
    return this.#json('list_tags', args, options);
  }

  recentNotes(args?: Arguments.RecentNotesArguments, options?: CallOptions): Promise<Answers.List<Answers.RecentNote>> {
    return this.#json('recent_notes', args, options);
  }

  /** Cited excerpts, framed as text for a model. */
  searchJournal(args: Arguments.SearchJournalArguments, options?: CallOptions): Promise<string> {
    return this.call('search_journal', args, options);
  }

  /** An excerpt of the conversation's last `searchJournal`, with the lines around it. */
  readExcerpt(args: Arguments.ReadExcerptArguments, options?: CallOptions): Promise<string> {
    return this.call('read_excerpt', args, options);
  }

  indexStatus(options?: CallOptions): Promise<Answers.IndexStatus> {
    return this.#json('index_status', {}, options);
  }

  refreshIndex(options?: CallOptions): Promise<Answers.IndexStatus> {
    return this.#json('refresh_index', {}, options);
  }

  /** Waits for the calls under way, writes the snapshots and stops the watchers. */
  close(): Promise<void> {
    return this.#runner.close();
  }

  async #json<Answer>(tool: string, args: object | undefined, options: CallOptions | undefined): Promise<Answer> {
    return JSON.parse(await this.#runner.run(tool, args, { ...options, englishKeys: true }));
  }
}
