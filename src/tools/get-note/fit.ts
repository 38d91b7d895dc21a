import type { Heading } from '../../formats/document.js';
import type { JsonObject } from '../../support/json.js';
import type { Note } from '../answers.js';
import type { Call } from '../call/call.js';
import { cutText, fits, largestThatFits } from '../call/fit.js';

export interface Outlink {
  readonly target: string;
  readonly line: number;
  readonly resolved_path?: string;
  readonly best_guess?: string;
}

export interface Mention {
  readonly path: string;
  readonly line: number;
}

export interface Body {
  readonly text: string;
  /** The line on which the text starts. */
  readonly line: number;
  /** Where the text was taken out of another format: the file's own line for each of its lines. */
  readonly sourceLines?: readonly number[];
}

export interface WholeNote {
  readonly path: string;
  readonly title: string;
  readonly frontmatter: JsonObject;
  readonly tags: readonly string[];
  readonly outline: readonly Heading[];
  readonly outlinks: readonly Outlink[];
  readonly backlinks: readonly string[];
  readonly related: readonly string[];
  readonly unlinked_mentions: readonly Mention[];
  readonly body: Body | undefined;
  readonly hints: readonly string[];
}

const LISTS = ['tags', 'outline', 'outlinks', 'backlinks', 'related', 'unlinked_mentions'] as const;
/** About the length of one item of a list. */
const CHARS_PER_ITEM = 60;
const SHORTEST_TITLE = 40;

/**
 * The note within the cap. Every part gets the same share of the room, and one that needs less leaves its share to
 * the others: so a thousand backlinks push out neither the text nor the outline.
 */
export function fitNote(call: Call, bodyChars: number, note: WholeNote): Note {
  const whole = withShare(call, bodyChars, note, Infinity);
  if (fits(call, whole)) return whole;
  const shared = largestThatFits(call, call.maxChars, (share) => withShare(call, bodyChars, note, share));
  if (fits(call, shared)) return shared;
  const hints = [`Cut to fit: raise ${call.argument('max_chars')}.`];
  return { path: note.path, title: cutText(note.title, SHORTEST_TITLE), truncated: true, hints };
}

function withShare(call: Call, bodyChars: number, note: WholeNote, share: number): Note {
  const cuts: string[] = [];
  const count = Math.floor(share / CHARS_PER_ITEM);
  const lists = LISTS.map((name) => {
    if (note[name].length > count) cuts.push(`${count} of ${note[name].length} ${name}`);
    return [name, note[name].slice(0, count)];
  });
  const properties = Object.entries(note.frontmatter);
  const kept = share === Infinity ? properties : within(properties, share);
  if (kept.length < properties.length) cuts.push(`${kept.length} of ${properties.length} frontmatter keys`);
  const title = cutText(note.title, Math.max(SHORTEST_TITLE, share));
  const text = note.body?.text ?? '';
  if (share < Math.min(bodyChars, text.length)) cuts.push('part of the body');
  const body = text.slice(0, Math.min(bodyChars, share)).replace(/[\ud800-\udbff]$/, '');

  const hints = [...note.hints];
  if (cuts.length > 0) {
    const pages =
      note.backlinks.length > count
        ? `; ${call.toolName('search')} with ${call.argument('backlinks')} pages those`
        : '';
    hints.push(`Cut to fit, giving ${cuts.join(', ')}. Raise ${call.argument('max_chars')}${pages}.`);
  }
  if (note.body && body.length < text.length) hints.push(restOfBody(call, note.body, body));
  const truncated = hints.length > note.hints.length || title !== note.title || undefined;
  return {
    path: note.path,
    title,
    frontmatter: Object.fromEntries(kept),
    ...Object.fromEntries(lists),
    body,
    truncated,
    hints,
  };
}

/** One long value does not push out the short ones after it. */
function within<Item>(items: readonly Item[], chars: number): Item[] {
  let left = chars;
  return items.filter((item) => {
    const { length } = JSON.stringify(item);
    if (length > left) return false;
    left -= length;
    return true;
  });
}

function restOfBody(call: Call, { text, line, sourceLines }: Body, shown: string): string {
  const next = line + shown.split('\n').length - 1;
  const readOn = `${call.toolName('get_section')} with ${call.argument('line_start', sourceLines?.[next - 1] ?? next)}`;
  return `The body has ${text.length} characters. Raise ${call.argument('body')}, or read on: ${readOn}.`;
}
