import type {
  FailedRequest,
  IndexStatus,
  NodeLink,
  NodeResult,
  Nodes,
  Note,
  OutlineEntry,
  Section,
} from '../../library/answers.js';
import type { JsonObject } from '../../support/json.js';
import { counted } from '../../support/wording.js';
import { harmless, harmlessLine, paint } from '../terminal.js';
import { localTime, showPath } from './lists.js';

// The answers that are more than a line each.

const LABEL_WIDTH = 12;

/** A label, and its values in a column beside it. Nothing, if there are none. */
function field(label: string, values: readonly (string | undefined | false)[] = [], indent = ''): string[] {
  return values
    .filter((value) => typeof value === 'string')
    .map((value, index) => indent + paint.dim((index === 0 ? label : '').padEnd(LABEL_WIDTH)) + harmlessLine(value));
}

function properties(frontmatter: JsonObject = {}): string[] {
  return Object.entries(frontmatter).map(
    ([key, value]) => `${key}: ${typeof value === 'string' ? value : JSON.stringify(value)}`,
  );
}

function outlineLines(outline: readonly OutlineEntry[] = []): string[] {
  return outline.map(({ level, title, line, line_end: end }) => {
    const lines = end === undefined ? String(line).padEnd(5) : `${line}-${end}`.padEnd(10);
    return `${lines} ${'  '.repeat(Math.max(0, level - 1))}${title}`;
  });
}

/** Alone, the text comes bare, so that it can be piped. */
export function sectionText(section: Section | FailedRequest, isAlone: boolean): string {
  if ('error' in section) return harmless(`${section.code}: ${section.error}`);
  const text = section.content ?? outlineLines(section.outline).map(harmlessLine).join('\n');
  return isAlone
    ? harmless(text)
    : `${showPath(section.path)}:${paint.place(String(section.line_start ?? 1))}\n${harmless(text)}\n`;
}

export function noteText(note: Note): string {
  const links = note.outlinks?.map((link) => link.resolved_path ?? link.best_guess ?? `${link.target} (unresolved)`);
  return [
    `${paint.bold(harmlessLine(note.title))}  ${showPath(note.path)}`,
    ...field('properties', properties(note.frontmatter)),
    ...field('tags', [note.tags?.map((tag) => `#${tag}`).join(' ')]),
    ...field('outline', outlineLines(note.outline)),
    ...field('links to', [...new Set(links)]),
    ...field('linked from', note.backlinks),
    ...field('related', note.related),
    ...field(
      'mentioned',
      note.unlinked_mentions?.map(({ path, line }) => `${path}:${line}`),
    ),
    ...(note.body ? ['', harmless(note.body)] : []),
  ].join('\n');
}

function linkText(link: NodeLink): string {
  if (link.resolved_path) return link.resolved_path;
  if (link.ambiguous) return `${link.target} (ambiguous: ${link.candidates?.join(', ')})`;
  return `${link.target} (unresolved${link.suggestions?.length ? `; did you mean ${link.suggestions[0]}?` : ''})`;
}

export function nodeText(node: NodeResult): string {
  const { links, section } = node;
  const counts = links && [
    `${links.incoming_count} in`,
    `${links.outgoing_count} out`,
    ...(links.unresolved_count > 0 ? [`${links.unresolved_count} unresolved`] : []),
    ...(links.ambiguous_count > 0 ? [`${links.ambiguous_count} ambiguous`] : []),
  ];
  const title = node.path.endsWith(`${node.title}.md`) ? '' : `  ${paint.bold(harmlessLine(node.title))}`;
  const detail = (label: string, values?: readonly (string | undefined)[]) => field(label, values, '  ');
  return [
    `${showPath(node.path)}${title}${counts ? paint.dim(`  (links: ${counts.join(', ')})`) : ''}`,
    ...detail('why', node.why_read),
    ...detail('section', [section && `${section.title} (lines ${section.line_start}-${section.line_end})`]),
    ...detail('properties', [...properties(node.frontmatter ?? node.frontmatter_summary), node.frontmatter_error]),
    ...detail('headings', node.headings),
    ...detail('links to', [...new Set((node.outgoing_links ?? links?.outgoing_samples)?.map(linkText))]),
    ...detail('linked from', node.incoming_links ?? links?.incoming_samples),
  ].join('\n');
}

export function healthRemarks({ graph_health_summary: health }: Nodes): string[] {
  if (!health) return [];
  const counts = [
    counted(health.orphan_count, 'orphan'),
    `${counted(health.unresolved_node_count, 'note')} with unresolved links`,
    counted(health.ambiguous_link_count, 'ambiguous link'),
  ];
  const wanted = health.top_unresolved_targets;
  return [`In this scope: ${counts.join(', ')}.`, ...(wanted.length > 0 ? [`Most wanted: ${wanted.join(', ')}`] : [])];
}

export function statusText(status: IndexStatus): string {
  const { skipped = [], skipped_count: skippedCount } = status;
  const counts = [counted(status.notes, 'note'), counted(status.files, 'file'), counted(status.excerpts, 'excerpt')];
  return [
    ...field('roots', status.roots),
    ...field('indexed', [counts.join(', ')]),
    ...field('built', [localTime(status.built_at)]),
    ...field('skipped', [
      ...skipped.map(({ path, reason }) => `${path}: ${reason}`),
      skippedCount > skipped.length && `and ${skippedCount - skipped.length} more`,
    ]),
    ...field('warning', status.warnings),
  ].join('\n');
}

/** The journal's own text, with its headers painted. Quoted lines start with a bar, so none is taken for one. */
export function journalText(answer: string): string {
  return harmless(answer).replace(/^\[\d+\] .*/gm, paint.path);
}
