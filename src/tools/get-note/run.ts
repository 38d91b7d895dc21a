import { LinkState } from '../../core/core.js';
import { bodyLineOf } from '../../core/markdown.js';
import { NodeSearchError } from '../../support/errors.js';
import { foldCase } from '../../support/fold.js';
import type { JsonObject } from '../../support/json.js';
import { documentOf, readLines } from '../../vault/content.js';
import type { FileRef } from '../../vault/file-lookup.js';
import type { Note } from '../answers.js';
import type { Call } from '../call/call.js';
import { listNames } from '../call/name-list.js';
import { quote } from '../call/render.js';
import { type Body, fitNote, type Outlink } from './fit.js';
import type { GetNoteArguments } from './tool.js';

export async function run(args: GetNoteArguments, call: Call): Promise<Note> {
  const note = await call.workspace.openFile(args.note, call, { needs: 'text' });
  const { vault, file } = note;
  const { catalog } = vault;
  const hints: string[] = [];
  if (note.subpath)
    hints.push(`This is the whole note; ${call.toolName('get_section')} reads ${quote(note.subpath)} alone.`);
  const problem = catalog.frontmatterErrorOf(file);
  if (problem) hints.push(`The frontmatter has an error at line ${problem.line}: ${problem.message}.`);

  const neighbours = args.related ? await (await import('./neighbours.js')).neighboursOf(note, call, hints) : undefined;
  return fitNote(call, args.body, {
    path: vault.displayPathOf(file),
    title: catalog.titleOf(file),
    frontmatter: chosenProperties(catalog.frontmatterOf(file), args.frontmatter, hints),
    tags: catalog.tagsOf(file),
    outline: args.outline ? outlineOf(note) : [],
    outlinks: args.outlinks ? outlinksOf(note) : [],
    backlinks: Array.from(vault.graphAround(file).backlinksOf(file), (source) => vault.displayPathOf(source)).sort(),
    related: neighbours?.related ?? [],
    unlinked_mentions: neighbours?.mentions ?? [],
    body: args.body > 0 ? bodyOf(note, hints) : undefined,
    hints,
  });
}

/** Models pass `true`, `false` or `all` here too. Such a word is a key only when the note has that key. */
function chosenProperties(values: JsonObject, keys: readonly string[] | undefined, hints: string[]): JsonObject {
  if (keys === undefined) return values;
  const wanted = new Set(keys.map(foldCase));
  const chosen = Object.entries(values).filter(([key]) => wanted.has(foldCase(key)));
  if (chosen.length === 0 && keys.length === 1) {
    if (['true', 'all', '*'].some((word) => wanted.has(word))) return values;
    if (['false', 'none'].some((word) => wanted.has(word))) return {};
  }
  const missing = keys.filter((key) => !chosen.some(([own]) => foldCase(own) === foldCase(key)));
  const [firstMissing] = missing;
  if (firstMissing !== undefined) {
    const own = Object.keys(values);
    const repair = own.length > 0 ? listNames(firstMissing, 'keys', own) : 'It has no frontmatter.';
    hints.push(`The note has no key ${quote(missing.join(', '))}. ${repair}`);
  }
  return Object.fromEntries(chosen);
}

function outlineOf({ vault, file }: FileRef) {
  const document = documentOf(vault, file);
  const headings = document?.headings ?? vault.catalog.headingsOf(file);
  return headings.map(({ level, title, line }) => ({ level, title, line }));
}

function outlinksOf({ vault, file }: FileRef): Outlink[] {
  const graph = vault.graphAround(file);
  const links = vault.catalog.linksOf(file);
  const sourceLines = documentOf(vault, file)?.sourceLines;
  const frontmatter = links.some((link) => link.line === 0) ? frontmatterLines({ vault, file }) : [];
  return links.map((link) => {
    const target = graph.targetOf(link.id);
    const path = target === undefined ? undefined : vault.displayPathOf(target);
    // The index knows no line for a link in the frontmatter. YAML may have respelt it, so its target is tried too.
    const lineWith = (text: string) => frontmatter.findIndex((line) => line.includes(text)) + 1;
    return {
      target: link.target || `#${link.subpath}`,
      line:
        link.line === 0
          ? lineWith(link.raw) || lineWith(link.target) || 1
          : (sourceLines?.[link.line - 1] ?? link.line),
      ...(graph.stateOf(link.id) === LinkState.Ambiguous ? { best_guess: path } : { resolved_path: path }),
    };
  });
}

function frontmatterLines(note: FileRef): string[] {
  const lines = linesOf(note, []);
  return lines.slice(0, bodyLineOf(lines.join('\n')) - 1);
}

function bodyOf(note: FileRef, hints: string[]): Body {
  const lines = linesOf(note, hints);
  let line = note.vault.catalog.isNote(note.file) ? bodyLineOf(lines.join('\n')) : 1;
  while (lines[line - 1]?.trim() === '') line++;
  return { text: lines.slice(line - 1).join('\n'), line, sourceLines: documentOf(note.vault, note.file)?.sourceLines };
}

/** An image or a damaged file has no text, but it still has a name and backlinks. */
function linesOf({ vault, file }: FileRef, hints: string[]): string[] {
  try {
    return readLines(vault, file);
  } catch (error) {
    if (!(error instanceof NodeSearchError)) throw error;
    hints.push(error.message);
    return [];
  }
}
