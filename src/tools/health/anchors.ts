import { foldAccents, foldCase } from '../../support/fold.js';

/** What Obsidian turns into spaces, in a heading and in a link to it, before it compares them. */
const IGNORED_MARKS = /[!"#$%&()*+,.:;<=>?@^`{|}~/[\]\\\s]+/g;
const NOT_IN_EVERY_SLUG = /[^\p{L}\p{N}]+/gu;
/** What a renderer hides: a link's destination, a wikilink's target before its label, tags, entities, `{#id}`. */
const HIDDEN_MARKUP = /(?<=\])\([^()]*\)|(?<=\[\[)[^[\]|]*\||<\/?[a-z][^<>]*>|&\w+;|\{[#:][^{}]*\}/gi;
const TWIN_NUMBER = /^(.*)[-_](\d+)$/s;

function obsidianKey(heading: string): string {
  return foldCase(heading).replace(IGNORED_MARKS, ' ').trim();
}

/** Site generators differ in the punctuation and accents that their slugs keep, so this keeps none. */
function slugKey(heading: string): string {
  return foldAccents(heading).replace(NOT_IN_EVERY_SLUG, '');
}

/** The places in one note that a link may point at. */
export class Anchors {
  private readonly headingKeys: Set<string>;
  private slugCounts: Map<string, number> | undefined;

  constructor(
    readonly headings: readonly string[],
    readonly blocks: readonly string[],
  ) {
    this.headingKeys = new Set(headings.map(obsidianKey));
  }

  hasBlock(id: string): boolean {
    const wanted = id.toLowerCase();
    return this.blocks.some((block) => block.toLowerCase() === wanted);
  }

  /** As Obsidian matches: `Parent#Child` names several headings. Gives the first that the note lacks. */
  missingHeading(subpath: string): string | undefined {
    if (this.headingKeys.has(obsidianKey(subpath))) return undefined;
    return subpath.split('#').find((part) => part.trim() !== '' && !this.headingKeys.has(obsidianKey(part)));
  }

  /** As a site or a forge matches: `my-heading`, and `my-heading-1` for the second of that name. */
  hasSlug(slug: string): boolean {
    this.slugCounts ??= this.countSlugs();
    if (this.slugCounts.has(slugKey(slug))) return true;
    const [, first, twin] = TWIN_NUMBER.exec(slug) ?? [];
    return first !== undefined && (this.slugCounts.get(slugKey(first)) ?? 0) > Number(twin);
  }

  private countSlugs(): Map<string, number> {
    const counts = new Map<string, number>();
    for (const heading of this.headings) {
      const spellings = [heading, heading.replace(HIDDEN_MARKUP, ''), heading.replace(/\|[^[\]]*(?=\]\])/g, '')];
      for (const key of new Set(spellings.map(slugKey))) counts.set(key, (counts.get(key) ?? 0) + 1);
    }
    return counts;
  }
}

/** Whether `text` names this anchor itself, with `id="…"`, `name="…"` or `{#…}`. */
export function declaresAnchor(text: string, anchor: string): boolean {
  for (const [, attribute, braced] of text.matchAll(/\s(?:id|name)=["']?([^\s"'<>]+)|\{:? ?#([^\s{}]+)/g)) {
    if (foldCase(attribute ?? braced ?? '') === foldCase(anchor)) return true;
  }
  return false;
}
