import type { Settings } from '../../config/settings.js';
import { Field, Namespace, Role } from '../../core/core.js';
import { maskOf } from '../../core/file-reader.js';
import type { FileScores } from '../../core/ranker.js';
import { type Lexicon, lexiconOf } from '../../vault/query/lexicon.js';
import { type Item, parseWords } from '../../vault/query/parse.js';
import { Ranking } from '../../vault/query/ranking.js';
import type { Scope } from '../../vault/scope.js';
import type { Query, QueryField } from './request.js';

const FIELDS: Record<QueryField, number> = {
  path: maskOf(Field.Name),
  basename: maskOf(Field.Name, Field.Title),
  frontmatter: maskOf(Field.Property, Field.Title, Field.Alias, Field.Tag),
  links: maskOf(Field.Link),
  headings: maskOf(Field.Heading),
  body: maskOf(Field.Body, Field.Heading),
};

/** Escapes, classes, counts, group openers and any other mark: what is left of a pattern is its words. */
const PATTERN_SYNTAX = /\\.|\[[^\]]*\]|\{[\d,]*\}|\(\?(?:P?<\w+>|\w*)|[^\p{L}\p{M}\p{N}]/gu;

/** A query as words, for BM25 over the fields in its `where`. */
export class Words {
  private readonly items: readonly Item[];
  private readonly ranking: Ranking;

  static async of(scope: Scope, query: Query, settings: Settings): Promise<Words> {
    return new Words(scope, query, await lexiconOf(settings));
  }

  private constructor(
    private readonly scope: Scope,
    private readonly query: Query,
    private readonly lexicon: Lexicon,
  ) {
    const { text, where, pattern } = query;
    this.items = parseWords(pattern ? text.replace(PATTERN_SYNTAX, ' ') : text);
    const fields = [...where].reduce((all, place) => all | FIELDS[place], 0);
    const namespaces = [
      ...(where.has('path') ? [Namespace.Folder] : []),
      ...(where.has('frontmatter') ? [Namespace.PropertyKey] : []),
    ];
    this.ranking = new Ranking([scope.vault], this.items, lexicon, { matching: 'inflected', fields, namespaces });
  }

  rank(): FileScores {
    return this.ranking.scoreFiles(this.scope.vault, this.scope.notes);
  }

  rankBodies(needs: 'phrase' | 'any'): FileScores {
    const { vault, notes } = this.scope;
    const { text, where } = this.query;
    const isPhrase = needs === 'phrase' && this.items.length > 1;
    const items: readonly Item[] = isPhrase
      ? [{ text, role: Role.Required, isQuoted: true, isPrefix: false }]
      : this.items;
    // A heading is part of the body, but must not score twice.
    const fields = where.has('headings') ? maskOf(Field.Body) : FIELDS.body;
    return new Ranking([vault], items, this.lexicon, { matching: 'inflected', fields }).scoreFiles(vault, notes);
  }

  occurIn(text: string): boolean {
    return this.ranking.highlight(this.scope.vault, text).length > 0;
  }
}
