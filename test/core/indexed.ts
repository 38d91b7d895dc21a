import { Syntax } from '../../assembly/layout.js';
import { Core, Fact } from '../../src/core/core.js';
import { record } from '../../src/core/file-writer.js';

const STAMP = { size: 0, mtimeMs: 0, ctimeMs: 0 };

/** `records` are those that the host would take from the frontmatter. */
export function put(core, file, path, text, { syntax = Syntax.Markdown, records = '' } = {}) {
  core.writer.loadText(text);
  core.writer.loadCleanRecords(record(Fact.Path, path) + records);
  core.writer.put(file, syntax, STAMP, 0);
}

export function linksOf(core, file) {
  const first = core.reader.firstLink(file);
  return Array.from({ length: core.reader.linkEnd(file) - first }, (_, i) => core.reader.link(first + i));
}

const scratch = new Core();

/** What the core makes of one note. It holds until the next call. */
export function scan(text, syntax = Syntax.Markdown) {
  put(scratch, 0, '_.md', text, { syntax });
  scratch.commit(true);
  const facts = (kind) => scratch.reader.facts(0, kind);
  return {
    core: scratch,
    facts,
    links: linksOf(scratch, 0),
    tags: facts(Fact.Tag).map((tag) => tag.text),
    headings: facts(Fact.Heading),
    holds: (word) => scratch.vocabulary.spellingsOf(word).length > 0,
  };
}

/** Options for `fc.assert`. The long fuzzing run multiplies the runs, and starts from another seed. */
export function runs(count) {
  return { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: count * Number(process.env.FUZZ_FACTOR ?? 1) };
}
